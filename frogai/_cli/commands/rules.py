"""`frogai rules`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from frogai._base.documents import write_atomically
from frogai._base.errors import require
from frogai._cli.options import (
    ComponentsOption,
    GameArgument,
    JsonOption,
    PlayersOption,
    RulesOption,
    game_from_flags,
    print_json,
)
from frogai._model import guide
from frogai._model.internals import adapter_of
from frogai._model.settings import GROUPS
from frogai._model.template import setting_value, template_of, toml_value
from frogai._rpc.responses import fields_data, rules_fields
from frogai._terminal.screen import Screen
from frogai.v1.search_pb2 import Setting

_WIDTH = 100
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>How to play {title}</title>
<style>
body {{ font: 17px/1.5 system-ui, sans-serif; max-width: 50em; margin: auto; padding: 1em }}
figure {{ margin: 1em 0 }}
figcaption {{ font-style: italic }}
svg {{ width: 100%; height: auto }}
td, th {{ padding: 0.2em 1em 0.2em 0; text-align: left; vertical-align: top }}
</style>
<main>
{body}</main>
</html>
"""


def command(
    name: GameArgument,
    players: PlayersOption = None,
    options: RulesOption = None,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
    template: Annotated[
        bool, typer.Option("--template", help="Print a commented position file to edit instead.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Write how to play, with pictures, instead."),
    ] = None,
) -> None:
    """Explain how to play a game, and list its options and components."""
    game = game_from_flags(name, players, options, components)
    if html:
        require(not (as_json or template), "--html", "cannot go with --json or --template")
        title = adapter_of(game).title
        write_atomically(html, _PAGE.format(title=title, body=guide.page(game)))
        return
    if template:
        require(not as_json, "--template", "prints TOML, so it cannot go with --json")
        print(template_of(game))
        return
    fields = rules_fields(game)
    if as_json:
        print_json(fields_data(fields), sort_keys=True)  # a protobuf map has no steady order
        return
    counts = ", ".join(map(str, sorted(fields["player_counts"])))
    Screen().page(game.how_to_play)
    print(f"\nPlayers: {game.players} (may be {counts})")
    for group, flag in zip(GROUPS, ("--option KEY=VALUE", "--components FILE"), strict=True):
        if fields[group]:
            print(f"\n{group.title()}, which {flag} overrides")
        for setting in fields[group]:
            _print_setting(setting)
    assumed = [
        setting.key
        for group in GROUPS
        for setting in fields[group]
        if setting.provenance == Setting.PROVENANCE_ASSUMED
    ]
    if assumed:
        print()
        _print_wrapped(
            f"frogai's guesses, and not the publisher's values: {', '.join(assumed)}.", 0
        )


def _print_setting(setting: Setting) -> None:
    provenance = Setting.Provenance.Name(setting.provenance).removeprefix("PROVENANCE_").lower()
    note = "" if provenance == "unspecified" else f"  # {provenance}"
    value = setting_value(setting)
    print()
    line = f"  {setting.key} = {toml_value(value)}{note}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        print(line)
    else:
        # TOML lets a list run over several lines, but not a table.
        print(f"  {setting.key} = [{note}")
        items = [f"{toml_value(item)}," for item in value]
        if isinstance(value[0], dict):
            print(textwrap.indent("\n".join(items), "    "))
        else:
            _print_wrapped(" ".join(items), 4)
        print("  ]")
    _print_wrapped(setting.description, 6)
    if setting.allowed:
        _print_wrapped(f"Allowed: {setting.allowed}.", 6)


def _print_wrapped(text: str, indent: int) -> None:
    lines = textwrap.fill(text, _WIDTH - indent, break_on_hyphens=False)
    print(textwrap.indent(lines, " " * indent))
