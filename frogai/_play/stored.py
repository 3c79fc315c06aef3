"""Opens a stored game: a position file, a record, or one game of a ladder's log."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from frogai._errors import InvalidInputError, in_file, require, within
from frogai._records import Record, load_record


class StoredGame(NamedTuple):
    record: Record
    bots: list[str]  # by seat, if a ladder played it


def open_game(path: Path, number: int | None, moves: int | None = None) -> StoredGame:
    """`number` counts a log's games from 1. With `moves`, the game stops after that many."""
    if path.is_dir() or path.suffix.lower() == ".jsonl":
        stored = _from_log(path, 1 if number is None else number)
    else:
        require(number is None, "--game", "picks a game from a ladder's folder or log")
        stored = StoredGame(load_record(path), [])
    if moves is not None:
        played = len(stored.record.moves)
        require(0 <= moves <= played, "--after", f"must be from 0 to {played}, not {moves}")
        del stored.record.moves[moves:]
    return stored


def _from_log(path: Path, number: int) -> StoredGame:
    from frogai.ladder._log import LOG_NAME, Reader  # ladders are slow to import

    require(0 < number < 2**31, "--game", f"counts from 1, and cannot be {number}")
    path = path / LOG_NAME if path.is_dir() else path
    try:
        with path.open("rb") as file:
            reader = Reader(path, file)
            outcomes = reader.outcomes()
            earlier = sum(1 for _ in islice(outcomes, number - 1))
            outcome = next(outcomes, None)
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be read: {error.strerror}") from None
    if reader.plan is None or outcome is None:
        raise InvalidInputError(str(path), f"has no game {number}: it holds {earlier}")
    plan = reader.plan
    record, state = Record(plan.game.new_state()), plan.game.new_state()
    for index, text in enumerate(outcome.moves):
        with in_file(f"{path}, game {number}"), within(f"moves[{index}]"):
            record.moves.append(state._find(text))
        state.apply(record.moves[-1])
    return StoredGame(record, [plan.names[bot] for bot in plan.seating(outcome.key)])
