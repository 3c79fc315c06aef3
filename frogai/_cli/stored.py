"""Opens a stored game: a position file, a record, or one game of a ladder's log."""

from pathlib import Path
from typing import NamedTuple

from frogai._base.errors import require
from frogai._cli.components import add_saved_components, named_file
from frogai._model.positions import adding
from frogai._model.records import Record, read_record


class StoredGame(NamedTuple):
    record: Record
    bots: list[str]  # by seat, if a ladder played it


def open_game(
    path: Path, number: int | None, moves: int | None = None, components: Path | None = None
) -> StoredGame:
    """`number` counts a log's games from 1. With `moves`, the game stops after that many."""
    if path.is_dir() or path.suffix.lower() == ".jsonl":
        require(not named_file(components), "--components", "a ladder's games have their own")
        stored = _from_log(path, 1 if number is None else number)
    else:
        require(number is None, "--game", "picks a game from a ladder's folder or log")
        amend = adding(named_file(components)) if components else add_saved_components
        stored = StoredGame(read_record(path, amend), [])
    return stored if moves is None else StoredGame(_cut(stored.record, moves), stored.bots)


def _cut(record: Record, moves: int) -> Record:
    """The first moves of a game, and any correction that follows them at once."""
    parts = [*record.earlier, record]
    played = sum(len(part.moves) for part in parts)
    require(0 <= moves <= played, "--after", f"must be from 0 to {played}, not {moves}")
    while (played := played - len(parts[-1].moves)) > moves:
        parts.pop()
    *earlier, last = parts
    return Record(last.start, last.moves[: moves - played], earlier)


def _from_log(path: Path, number: int) -> StoredGame:
    from frogai.ladder._records import load_numbered_record  # ladders are slow to import

    require(0 < number < 2**31, "--game", f"counts from 1, and cannot be {number}")
    bots, record = load_numbered_record(path, number)
    return StoredGame(record, bots)
