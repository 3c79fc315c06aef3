"""A commented position file, for a person to edit."""

import json
import random
import textwrap
from collections.abc import Iterator
from typing import Any

from google.protobuf import json_format

from frogai._model import formats
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.internals import adapter_of, data_of
from frogai._model.settings import settings_of
from frogai._model.state import View
from frogai.v1.search_pb2 import Setting

_WIDTH = 100


def template_of(game: Game) -> str:
    """TOML that loads as it stands: the first turn of a game, as the seat to move sees it."""
    adapter = adapter_of(game)
    lines = [
        f"# A position in {adapter.title}. Make it match your table, then run `frogai hint FILE`.",
        "# Whatever follows from the rest may be left out.",
        f"version = {formats.RECORD.version}",
        f'game = "{game.name}"',
        "\n[position]",
    ]
    fields = adapter.short_form(adapter.decode(data_of(first_turn(game))))
    for name in {**adapter.field_notes, **fields}:
        lines += _entry(name, fields.get(name), adapter.field_notes.get(name, ""))
    lines += ["\n[position.setup]", f"players = {game.players}", *_settings(game)]
    return "\n".join(lines)


def toml_value(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {toml_value(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    is_whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if is_whole else value)


def setting_value(setting: Setting) -> Any:
    """As plain data. A protobuf map has no steady order, so the keys are sorted."""
    return json.loads(json_format.MessageToJson(setting.value, sort_keys=True))


def first_turn(game: Game) -> View:
    state, dealer, luck = game.new_state(), Dealer(1), random.Random(1)
    dealer.settle(state)
    while adapter_of(game).is_setting_up(data_of(state)):
        state.apply(luck.choice(state.legal_moves()))
        dealer.settle(state)
    return state.view(state.player)


def _settings(game: Game) -> Iterator[str]:
    """Components are left to a components file, unless they differ from the defaults."""
    settings = settings_of(game.name)
    options = settings.describe(game.setup, "options")
    components = [
        setting
        for setting in settings.describe(game.setup, "components")
        if setting.provenance == Setting.PROVENANCE_OVERRIDDEN
    ]
    for group, listed in (("options", options), ("components", components)):
        if listed:
            yield f"\n[position.setup.{group}]"
        for setting in listed:
            yield from _entry(setting.key, setting_value(setting), setting.description)


def _entry(name: str, value: Any, note: str) -> Iterator[str]:
    """A note without a value tells of a field that this position does not need."""
    if note:
        text = note if value is not None else f"{name}: {note}"
        yield "\n" + textwrap.indent(textwrap.fill(text, _WIDTH - 2, break_on_hyphens=False), "# ")
    if value is None:
        return
    line = f"{name} = {toml_value(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        yield line
    else:
        yield from [f"{name} = [", *(f"    {toml_value(item)}," for item in value), "]"]
