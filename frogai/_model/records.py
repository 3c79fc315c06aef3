"""Position files and game records: `{version, game, position}`, and for a record `moves`.

Version 2 added `earlier`, `resigned` and `agreed_draw`.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib import resources
from os import PathLike
from typing import Any

from frogai._base.documents import read_document, write_atomically
from frogai._base.errors import IllegalMoveError, InvalidInputError, in_file, quote, require, within
from frogai._base.messages import from_data, respell, to_data, whole_number
from frogai._model import formats, registry
from frogai._model.game import Components, Game
from frogai._model.internals import data_of, find_move
from frogai._model.positions import Amendment, adding, parse_position
from frogai._model.state import Move, Snapshot

MOST_MOVES = 100_000  # in a record, which is more than any turn cap allows
MOST_CORRECTIONS = 100

_FIELDS = ["position", "moves", "earlier", "resigned", "agreed_draw"]


@dataclass
class Record:
    """A position and the moves played from it, chance included. Either may hide secrets.

    If the game's position was corrected, `start` is the last correction, and `earlier` holds the
    parts before it, in order. The rules know nothing of a resignation or an agreed draw, so `end()`
    is then the unfinished position.

    If a rule has been corrected since the game was played, `start` and `replay()` keep the old
    rules, while `game`, `end()` and every view have today's.
    """

    start: Snapshot
    moves: list[Move] = field(default_factory=list)
    earlier: list["Record"] = field(default_factory=list)
    resigned: int | None = None  # the seat
    agreed_draw: bool = False

    @property
    def game(self) -> Game:
        return self.start.game._today

    def replay(self) -> Iterator[tuple[Snapshot, Move]]:
        """Each move with the moment before it."""
        moment = _as_snapshot(self.start, self.start.game)
        for move in self.moves:
            yield moment.copy(), move
            moment.apply(move)

    def end(self) -> Snapshot:
        moment = _as_snapshot(self.start, self.start.game)
        for move in self.moves:
            moment.apply(move)
        return _as_snapshot(moment, self.game)

    def to_position(self) -> Any:
        """The position after the last move."""
        return self.end().to_position()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes JSON, atomically."""
        write_atomically(path, json.dumps(record_document(self), indent=1) + "\n")


def _as_snapshot(moment: Snapshot, game: Game) -> Snapshot:
    return Snapshot(game, data_of(moment))


def plays_alike_today(moment: Snapshot, move: Move) -> bool:
    """Whether today's rules allow a record's move, and make the same of it."""
    if moment.game._today is moment.game:
        return True
    then, today = moment.copy(), _as_snapshot(moment, moment.game._today)
    then.apply(move)
    try:
        today.apply(move)
    except IllegalMoveError:
        return False
    return data_of(today) == data_of(then)


def under_todays_rules(record: Record) -> Record:
    """A record that can be played on from any of its moments. Usually it is the record itself.

    A move that today's rules would not play alike gives way to a correction of the position.
    """
    if record.start.game == record.game:
        return record
    parts = []
    for old in (*record.earlier, record):
        parts.append(Record(_as_snapshot(old.start, record.game)))
        for moment, move in old.replay():
            if plays_alike_today(moment, move):
                parts[-1].moves.append(move)
            else:
                parts.append(Record(Record(moment, [move]).end()))
    *earlier, last = parts
    return replace(record, start=last.start, moves=last.moves, earlier=earlier)


def record_document(record: Record) -> dict[str, Any]:
    document: dict[str, Any] = {"version": formats.RECORD.version, "game": record.game.name}
    document |= _part_document(record)
    if record.earlier:
        document["earlier"] = earlier = [_part_document(part) for part in record.earlier]
        for part in earlier:
            del part["position"]["setup"]
    if record.resigned is not None:
        document["resigned"] = record.resigned
    if record.agreed_draw:
        document["agreed_draw"] = True
    return document


def _part_document(record: Record) -> dict[str, Any]:
    document: dict[str, Any] = {"position": to_data(record.start.to_position())}
    if record.moves:
        document["moves"] = [move.text for move in record.moves]
    return document


def parse_record(
    document: dict[str, Any], *, played: bool = False, amend: Amendment | None = None
) -> Record:
    """`played` says that games were played from this position, with their moves kept elsewhere."""
    fields = formats.RECORD.open(document, _FIELDS)
    name = fields["game"]
    require("position" in fields, "position", "is required")
    texts = _listed(fields, "moves", MOST_MOVES)
    start = parse_position(name, fields["position"], amend, played=played or bool(texts))
    record = _replayed(start, texts)
    for index, part in enumerate(_listed(fields, "earlier", MOST_CORRECTIONS)):
        with within(f"earlier[{index}]"):
            room = MOST_MOVES - sum(len(each.moves) for each in (record, *record.earlier))
            record.earlier.append(_parse_part(start.game, part, room))
    _read_ending(record, fields)
    return record


def _listed(fields: dict[str, Any], name: str, most: int) -> list[Any]:
    items = fields.get(name) or []
    if not isinstance(items, list):
        raise InvalidInputError(name, f"expected a list, not {quote(items)}")
    kind = "moves" if name == "moves" else "parts"
    require(len(items) <= most, name, f"is over the limit of {most} {kind}")
    return items


def _parse_part(game: Game, data: object, most_moves: int) -> Record:
    fields = respell(data, ["position", "moves"])
    require("position" in fields, "position", "is required")
    with within("position"):
        start = game._read(from_data(fields["position"], game._adapter.position_type))
    return _replayed(start, _listed(fields, "moves", most_moves))


def _replayed(start: Snapshot, texts: list[Any]) -> Record:
    record, moment = Record(start), start.copy()
    for index, text in enumerate(texts):
        with within(f"moves[{index}]"):
            require(type(text) in (str, int), "", f"expected a move's text, not {quote(text)}")
            record.moves.append(find_move(moment, str(text)))
        moment.apply(record.moves[-1])
    return record


def _read_ending(record: Record, fields: dict[str, Any]) -> None:
    if "resigned" in fields:
        with within("resigned"):
            record.resigned = whole_number(fields["resigned"], 0, record.game.players - 1)
    drawn = record.agreed_draw = fields.get("agreed_draw", False)
    require(isinstance(drawn, bool), "agreed_draw", f"expected true or false, not {quote(drawn)}")
    if drawn or record.resigned is not None:
        name = "agreed_draw" if drawn else "resigned"
        require(
            not drawn or record.resigned is None, name, "cannot be given together with resigned"
        )
        require(not record.end().is_over, name, "cannot be given for a game that the rules ended")


def load_record(path: str | PathLike[str], *, components: Components | None = None) -> Record:
    """Reads a position file or a game record, in JSON or TOML, and checks every move.

    `components`, as for `load_game`, supplies those that the file leaves out. Where both give a
    value, they must agree.
    """
    return read_record(path, adding(components))


def read_record(path: str | PathLike[str], amend: Amendment | None) -> Record:
    document = read_document(path)
    with in_file(path):
        return parse_record(document, amend=amend)


def load_example(name: str, *, components: Components | None = None) -> Record:
    """The mid-game position that ships with a game. `components` replaces its own."""
    example = resources.files(registry.package_of(registry.canonical_name(name))) / "example.json"
    document = json.loads(example.read_bytes())
    if components is not None:
        document["position"]["setup"].pop("components", None)
    return parse_record(document, amend=adding(components))
