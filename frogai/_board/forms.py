"""The form that starts a game, made from the same fields as DescribeRules."""

import functools
from typing import Any

from google.protobuf import json_format

from frogai._base.errors import require
from frogai._board.fields import Fields
from frogai._model import registry
from frogai._model.dealer import Dealer
from frogai._model.game import Components, Game, game_with
from frogai._model.internals import adapter_of
from frogai._model.pictures import draw, edit_forms
from frogai._model.pictures.art import livery
from frogai._model.records import load_example
from frogai._model.settings import GROUPS
from frogai._model.state import CHANCE
from frogai._players.player import notes_on
from frogai._rpc.responses import rules_fields
from frogai.v1.search_pb2 import Setting

_DEEPEST_KEY = 4  # parts


@functools.cache
def catalogue() -> list[dict[str, Any]]:
    """Every game, with a picture of its example. The ones that only serve as tests have none."""
    entries = []
    for name in registry.NAMES:
        example = load_example(name)
        adapter = adapter_of(example.game)
        is_pictured = bool(edit_forms(example.game))
        entries.append(
            {
                "name": name,
                "title": adapter.title,
                "player_counts": sorted(adapter.player_counts),
                "svg": draw(example.end(), narrow=True, moves=()).svg if is_pictured else "",
            }
        )
    return entries


def chosen_game(fields: Fields, components: Components | None = None) -> Game:
    """A page gives options and components as tables by dotted key, and so never as a path."""
    count = fields.get("players", int) if "players" in fields else None
    options = nested(fields.get("options", dict, {}))
    if components is None:
        components = nested(fields.get("components", dict, {}))
    return game_with(fields.get("game", str), count, options, components)


def nested(by_key: dict[str, Any]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in by_key.items():
        *parents, name = key.split(".", _DEEPEST_KEY)
        table = tables
        for parent in parents:
            table = table.setdefault(parent, {})
            require(isinstance(table, dict), key, "is given twice")
        table[name] = value
    return tables


def form(game: Game) -> dict[str, Any]:
    fields = rules_fields(game)
    return {
        "title": adapter_of(game).title,
        "player_counts": sorted(fields["player_counts"]),
        "players": players(game),
        "has_layout": _opens_in_public(game),
        "can_edit": bool(edit_forms(game)),
        "note": " ".join(notes_on(game, ["best"])),
        **{group: [_setting(setting) for setting in fields[group]] for group in GROUPS},
    }


def players(game: Game) -> list[dict[str, str]]:
    return [
        {"name": name, "colour": livery(seat).colour} for seat, name in enumerate(game.seat_names)
    ]


def _setting(setting: Setting) -> dict[str, Any]:
    value: Any = json_format.MessageToDict(setting.value)
    provenance = Setting.Provenance.Name(setting.provenance).removeprefix("PROVENANCE_")
    return {
        "key": setting.key,
        "value": value,
        "provenance": provenance.lower(),
        "allowed": setting.allowed,
        "words": setting.allowed.split(" or ") if isinstance(value, str) else [],
        "description": setting.description,
    }


def _opens_in_public(game: Game) -> bool:
    """Whether a game begins with chance that several people see: a layout that could be copied."""
    state = game.new_state()
    if state.player != CHANCE or game.players == 1:
        return False
    outcome = Dealer(0).draw(state)
    return all(state.observe(outcome, seat) == outcome for seat in range(game.players))
