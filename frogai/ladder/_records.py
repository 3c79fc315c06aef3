"""The games of a ladder's log, as records."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from frogai._base.errors import InvalidInputError, in_file, within
from frogai._model.internals import find_move
from frogai._model.records import Record
from frogai.ladder._log import LOG_NAME, read_log
from frogai.ladder._plan import Plan
from frogai.ladder._referee import Outcome


def load_records(folder: str | PathLike[str]) -> Iterator[tuple[list[str], Record]]:
    """Each game in a run's log: the names of the bots by seat, and its record."""
    with read_log(Path(folder, LOG_NAME)) as (plan, outcomes):
        for outcome in outcomes:
            yield _replayed(plan, outcome)


def load_numbered_record(path: Path, number: int) -> tuple[list[str], Record]:
    """One game, counted from 1, of a log or the folder that holds it."""
    path = path / LOG_NAME if path.is_dir() else path
    with read_log(path) as (plan, outcomes):
        earlier = sum(1 for _ in islice(outcomes, number - 1))
        outcome = next(outcomes, None)
    if outcome is None:
        raise InvalidInputError(str(path), f"has no game {number}: it holds {earlier}")
    with in_file(f"{path}, game {number}"):
        return _replayed(plan, outcome)


def _replayed(plan: Plan, outcome: Outcome) -> tuple[list[str], Record]:
    record, state = Record(plan.game.new_state()), plan.game.new_state()
    for index, text in enumerate(outcome.moves):
        with within(f"moves[{index}]"):
            record.moves.append(find_move(state, text))
        state.apply(record.moves[-1])
    return [plan.names[bot] for bot in plan.seating(outcome.key)], record
