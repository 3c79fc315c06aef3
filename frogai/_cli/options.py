"""The arguments and options that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from frogai._base.errors import quote, require
from frogai._cli.components import components_for
from frogai._model import registry
from frogai._model.game import Game, game_with

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(registry.NAMES))]
PlayersOption = Annotated[int | None, typer.Option("--players", help="The number of seats.")]
RulesOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="A rules option. May be repeated."),
]
ComponentsOption = Annotated[
    Path | None,
    typer.Option(
        "--components",
        metavar="FILE",
        help="Corrections, in TOML or JSON, or `default`. Without it, any saved on the board.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def parse_options(settings: list[str] | None) -> dict[str, Any]:
    """Reads KEY=VALUE. A value with commas, as in teams=0,1,0,1, is a list."""
    options: dict[str, Any] = {}
    for setting in settings or []:
        key, equals, value = (part.strip() for part in setting.partition("="))
        require(equals and value, "--option", f"expected KEY=VALUE, not {quote(setting)}")
        require(key not in options, "--option", f"{quote(key)} is given twice")
        options[key] = value.strip("[]").split(",") if "," in value or "[" in value else value
    return options


def game_from_flags(
    name: str, players: int | None, options: list[str] | None, components: Path | None
) -> Game:
    return game_with(name, players, parse_options(options), components_for(name, components))


def print_json(data: object, *, sort_keys: bool = False) -> None:
    print(json.dumps(data, indent=2, allow_nan=False, sort_keys=sort_keys))
