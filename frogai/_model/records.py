"""Position files and game records: `{version, game, position}`, and for a record `moves`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources
from os import PathLike
from typing import Any

from frogai._base.documents import read_document, write_atomically
from frogai._base.errors import InvalidInputError, in_file, quote, require, within
from frogai._base.messages import to_data
from frogai._model import formats, registry
from frogai._model.game import Components, Game, components_message
from frogai._model.internals import data_of, find_move
from frogai._model.positions import parse_position
from frogai._model.state import Move, Snapshot

MOST_MOVES = 100_000  # in a record, which is more than any turn cap allows


@dataclass
class Record:
    """A position and the moves played from it, chance included. Either may hide secrets."""

    start: Snapshot
    moves: list[Move] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.start.game

    def replay(self) -> Iterator[tuple[Snapshot, Move]]:
        """Each move with the moment before it."""
        moment = Snapshot(self.game, data_of(self.start))
        for move in self.moves:
            yield moment.copy(), move
            moment.apply(move)

    def end(self) -> Snapshot:
        moment = Snapshot(self.game, data_of(self.start))
        for move in self.moves:
            moment.apply(move)
        return moment

    def to_position(self) -> Any:
        """The position after the last move."""
        return self.end().to_position()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes JSON, atomically."""
        write_atomically(path, json.dumps(record_document(self), indent=1) + "\n")


def record_document(record: Record) -> dict[str, Any]:
    document = {
        "version": formats.RECORD.version,
        "game": record.game.name,
        "position": to_data(record.start.to_position()),
    }
    if record.moves:
        document["moves"] = [move.text for move in record.moves]
    return document


def parse_record(
    document: dict[str, Any], *, played: bool = False, components: Components | None = None
) -> Record:
    """`played` says that games were played from this position, with their moves kept elsewhere."""
    fields = formats.RECORD.open(document, ["position", "moves"])
    name = fields["game"]
    require("position" in fields, "position", "is required")
    texts = fields.get("moves") or []
    if not isinstance(texts, list):
        raise InvalidInputError("moves", f"expected a list, not {quote(texts)}")
    require(len(texts) <= MOST_MOVES, "moves", f"is over the limit of {MOST_MOVES} moves")
    box = None if components is None else components_message(name, components)
    with within("position"):
        record = Record(parse_position(name, fields["position"], box, played=played or bool(texts)))
    moment = record.start.copy()
    for index, text in enumerate(texts):
        with within(f"moves[{index}]"):
            require(type(text) in (str, int), "", f"expected a move's text, not {quote(text)}")
            record.moves.append(find_move(moment, str(text)))
        moment.apply(record.moves[-1])
    return record


def load_record(path: str | PathLike[str], *, components: Components | None = None) -> Record:
    """Reads a position file or a game record, in JSON or TOML, and checks every move.

    `components`, as for `load_game`, supplies those that the file leaves out. Where both give a
    value, they must agree.
    """
    document = read_document(path)
    with in_file(path):
        return parse_record(document, components=components)


def load_example(name: str, *, components: Components | None = None) -> Record:
    """The mid-game position that ships with a game. `components` replaces its own."""
    example = resources.files(registry.package_of(registry.canonical_name(name))) / "example.json"
    document = json.loads(example.read_bytes())
    if components is not None:
        document["position"]["setup"].pop("components", None)
    return parse_record(document, components=components)
