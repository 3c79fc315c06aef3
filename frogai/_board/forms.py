"""The form that starts a game, made from the same fields as DescribeRules."""

import functools
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from google.protobuf import json_format
from pydantic import Field

from frogai._base.documents import write_atomically
from frogai._base.errors import require
from frogai._base.folders import saved_components_path
from frogai._board.library import Library
from frogai._board.viewpoint import Request
from frogai._model import formats, registry
from frogai._model.dealer import Dealer
from frogai._model.game import Game, game_with
from frogai._model.internals import adapter_of
from frogai._model.pictures import draw, edit_forms
from frogai._model.pictures.art import livery
from frogai._model.pictures.painter import painter_type
from frogai._model.records import load_example
from frogai._model.settings import GROUPS
from frogai._model.state import CHANCE
from frogai._players.player import notes_on
from frogai._rpc.responses import rules_fields
from frogai._rpc.spectators import spectators_view
from frogai.v1.search_pb2 import Setting

_DEEPEST_KEY = 4  # parts


@functools.cache
def catalogue() -> list[dict[str, Any]]:
    """Every game, with a picture of its example. The ones that only serve as tests have none."""
    entries = []
    for name in registry.NAMES:
        example = load_example(name)
        adapter = adapter_of(example.game)
        drawing = draw(spectators_view(example.end()), narrow=True, apart=True, moves=())
        entries.append(
            {
                "name": name,
                "title": adapter.title,
                "player_counts": sorted(adapter.player_counts),
                "svg": drawing.svg if edit_forms(example.game) else "",
                "backdrop": drawing.backdrop,
            }
        )
    return entries


class Setup(Request):
    """A page gives options and components as tables by dotted key, and so never as a path."""

    game: str
    players: int | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    components: dict[str, Any] | None = None

    def chosen(self, usual: Path | None = None) -> Game:
        components = usual if self.components is None else _nested(self.components)
        return game_with(self.game, self.players, _nested(self.options), components)


def usual_components(library: Library, game: str) -> Path | None:
    """The file that the command named, or else the last that the owner saved.

    Version 1 of a games' folder had its own.
    """
    name = registry.canonical_name(game)
    saved = (saved_components_path(name), library.folder / "components" / f"{name}.json")
    return library.boxes.get(name, next((path for path in saved if path.exists()), None))


def save_components(library: Library, setup: Setup) -> dict[str, str]:
    name, components = setup.chosen().name, _nested(setup.components or {})
    document = {"version": formats.COMPONENTS.version, "game": name, "components": components}
    path, text = saved_components_path(name), json.dumps(document, indent=1) + "\n"
    with suppress(OSError):  # then the file cannot be written either, and that says why
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    library.boxes.pop(name, None)
    return {"file": str(path), "text": text}


def _nested(by_key: dict[str, Any]) -> dict[str, Any]:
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
        "cards": painter_type(game).cards(game),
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
