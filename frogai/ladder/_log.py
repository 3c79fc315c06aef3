"""The log of a run, in JSON Lines: the plan, and then each game as it ended.

A later plan, which has more bots or line-ups, replaces the earlier and holds for every game. Only
its judge of luck, which an upgrade may have changed, is that of the games after it alone.
A line counts once its newline is written. Whatever follows the last newline is a torn write.
"""

import json
import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from io import FileIO
from itertools import count, islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from frogai._base.errors import FrogaiError, InvalidInputError, in_file, require
from frogai._base.version import __version__
from frogai._model import formats
from frogai._model.records import Record, parse_record, record_document
from frogai._players.player import Patience
from frogai.ladder._plan import Key, Plan
from frogai.ladder._referee import Effort, Forfeit, Outcome, Search
from frogai.ladder._resuming import continuation
from frogai.ladder._sprt import Sprt
from frogai.ladder._sweep import Sweep

LOG_NAME = "log.jsonl"
_LOCK_NAME = ".lock"
_FORMAT = "frogai-ladder"
_OPENING = f'{{"format":"{_FORMAT}"'.encode()
_LONGEST_LINE = 16 << 20  # bytes
_SYNC_EVERY = 1.0  # seconds
# The baselines once spelled these out, and no longer take them.
_DROPPED_OPTIONS = re.compile(r"^((?:mcts|pimc):eval=heuristic\b.*),table=off,finish=off")


def _header(plan: Plan) -> dict[str, Any]:
    return {
        "format": _FORMAT,
        "version": formats.LADDER_LOG.version,
        "frogai": __version__,
        "start": record_document(Record(plan.game.new_state())),
        "names": plan.names,
        "bots": plan.bots,
        "fingerprints": plan.fingerprints,
        "lineups": plan.lineups,
        "seed": plan.seed,
        **asdict(plan.patience),
        "judge": plan.judge,
        "anchor": plan.anchor,
        "sprt": plan.sprt and asdict(plan.sprt),
        "sweep": plan.sweep and asdict(plan.sweep),
    }


def _migrated_header(header: dict[str, Any]) -> dict[str, Any]:
    """Version 2 added the fingerprints, and version 3 the judge."""
    if formats.LADDER_LOG.read_version(header["version"]) < 3:
        header["bots"] = [_DROPPED_OPTIONS.sub(r"\1", bot) for bot in header["bots"]]
    return {"fingerprints": [""] * len(header["bots"]), "judge": ""} | header


def _migrated_entry(entry: dict[str, Any]) -> dict[str, Any]:
    """Version 2 added the searches, and version 3 luck and notes. One log may hold each kind."""
    return {"searches": [], "luck": [0.0] * len(entry["payoffs"]), "notes": {}} | entry


def _plan_from(header: dict[str, Any]) -> Plan:
    require(header.get("format") == _FORMAT, "", "is not the start of a ladder's log")
    header = _migrated_header(header)
    fingerprints, sprt, sweep = header["fingerprints"], header["sprt"], header["sweep"]
    plan = Plan(
        parse_record(header["start"], played=True).start.game,
        tuple(map(str, header["names"])),
        tuple(map(str, header["bots"])),
        tuple(map(str, fingerprints)),
        tuple(tuple(map(tuple, rotation)) for rotation in header["lineups"]),
        int(header["seed"]),
        Patience(header["grace"], header["timeout"]),
        str(header["judge"]),
        header["anchor"],
        sprt and Sprt(**sprt),
        sweep and Sweep(sweep["option"], tuple(sweep["values"])),
    )
    seatings = [seating for rotation in plan.lineups for seating in rotation]
    _insist(plan.anchor in plan.names and len(plan.names) == len(plan.bots) == len(fingerprints))
    _insist({len(seating) for seating in seatings} == {plan.game.players})
    _insist({bot for seating in seatings for bot in seating} == set(range(len(plan.names))))
    return plan


def _entry(plan: Plan, outcome: Outcome) -> dict[str, Any]:
    return {
        **outcome.key._asdict(),
        "seats": [plan.names[bot] for bot in plan.seating(outcome.key)],
        "scores": outcome.scores,
        "payoffs": outcome.payoffs,
        "luck": outcome.luck,
        "capped": outcome.capped,
        "forfeit": outcome.forfeit and vars(outcome.forfeit),
        "effort": [vars(effort) for effort in outcome.effort],
        "searches": outcome.searches,
        "notes": outcome.notes,
        "moves": outcome.moves,
    }


def _outcome_from(plan: Plan, entry: dict[str, Any]) -> Outcome:
    entry = _migrated_entry(entry)
    outcome = Outcome(
        Key(entry["lineup"], entry["deal"], entry["rotation"]),
        entry["moves"],
        entry["scores"],
        entry["payoffs"],
        entry["luck"],
        bool(entry["capped"]),
        entry["forfeit"] and Forfeit(**entry["forfeit"]),
        [Effort(**effort) for effort in entry["effort"]],
        list(map(Search._make, entry["searches"])),
        dict(entry["notes"]),
    )
    seats, searches = plan.game.players, outcome.searches
    low, high = plan.game.payoff_range
    _insist(all(type(part) is int and part >= 0 for part in outcome.key))
    _insist(entry["seats"] == [plan.names[bot] for bot in plan.seating(outcome.key)])
    _insist(len(outcome.scores) == len(outcome.payoffs) == seats)
    _insist(len(outcome.luck) == len(outcome.effort) == seats)
    _insist(all(abs(luck) <= (high - low) * len(outcome.moves) for luck in outcome.luck))
    _insist(all(low <= payoff <= high for payoff in outcome.payoffs))
    _insist(all(math.isfinite(sum(vars(effort).values())) for effort in outcome.effort))
    _insist(math.isfinite(sum(outcome.scores)) and set(map(type, outcome.moves)) <= {str})
    _insist(not outcome.forfeit or outcome.forfeit.seat in range(seats))
    _insist(all(each.seat in range(seats) and math.isfinite(sum(each)) for each in searches))
    return outcome


def _insist(condition: bool) -> None:
    if not condition:
        raise ValueError


class Reader:
    """Reads the whole lines that a log has now. `plan` is None if not even that was written."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.length = 0  # of the whole lines
        self.plan: Plan | None = None
        self._path = path
        self._file = file
        self._count = 0
        with self._blaming(1):
            opening = file.read(len(_OPENING))
            require(_OPENING.startswith(opening), "", "is not the start of a ladder's log")
        for number, line in self._lines():
            self._count, self.length = number, self.length + len(line)
            if line.startswith(_OPENING):
                with self._blaming(number):
                    self.plan = _plan_from(json.loads(line))

    def outcomes(self) -> Iterator[Outcome]:
        seen: set[Key] = set()
        for number, line in islice(self._lines(), self._count):
            if self.plan and not line.startswith(_OPENING):
                with self._blaming(number, "; delete the line, and its game is played again"):
                    outcome = _outcome_from(self.plan, json.loads(line))
                    require(outcome.key not in seen, "", "repeats an earlier game; delete the line")
                seen.add(outcome.key)
                yield outcome

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        self._file.seek(0)
        for number in count(1):
            line = self._file.readline(_LONGEST_LINE)
            if len(line) == _LONGEST_LINE:
                with self._blaming(number):
                    raise InvalidInputError("", f"is over {_LONGEST_LINE >> 20} MiB")
            if not line.endswith(b"\n"):
                return
            yield number, line

    @contextmanager
    def _blaming(self, number: int, advice: str = "") -> Iterator[None]:
        with in_file(f"{self._path}, line {number}"):
            try:
                yield
            except InvalidInputError:
                raise
            except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
                raise InvalidInputError("", f"is damaged{advice}") from None


@contextmanager
def read_log(path: Path) -> Iterator[tuple[Plan, Iterator[Outcome]]]:
    """The plan and the games of a run, which may still be going on."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be read: {error.strerror}") from None
    with file:
        reader = Reader(path, file)
        if reader.plan is None:
            raise InvalidInputError(str(path), "is empty")
        yield reader.plan, reader.outcomes()


class Writer:
    """The only writer of a log, from when it is made until it is closed.

    `plan` is the one that it was given, fitted to the games already there.
    """

    def __init__(self, folder: str | PathLike[str], plan: Plan) -> None:
        import filelock  # which would slow the start of every worker

        self._path = Path(folder, LOG_NAME)
        self.plan = plan
        self._synced = time.monotonic()
        self._has_header = False
        with self._writing(), ExitStack() as stack:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(filelock.FileLock(Path(folder, _LOCK_NAME), blocking=False))
            except filelock.Timeout:
                raise InvalidInputError(str(folder), "another ladder is writing there") from None
            self._file = stack.enter_context(FileIO(self._path, "a"))
            self._reader = Reader(self._path, stack.enter_context(self._path.open("rb")))
            if stored := self._reader.plan:
                self._go_on_from(stored)
            self._files = stack.pop_all()

    def _go_on_from(self, stored: Plan) -> None:
        try:
            self.plan = continuation(stored, self.plan)
        except InvalidInputError as error:
            cause = f"holds a ladder with other settings: {error}; use another folder"
            raise InvalidInputError(str(self._path.parent), cause) from None
        self._has_header = all(
            getattr(stored, field) == getattr(self.plan, field)
            for field in ("names", "fingerprints", "lineups", "judge")
        )

    def recover(self) -> Iterator[Outcome]:
        """Yields the games already there, and then cuts off a torn last line."""
        yield from self._reader.outcomes()
        with self._writing():
            self._file.truncate(self._reader.length)

    def append(self, outcome: Outcome) -> None:
        # The plan waits for the first game, so that a false start does not claim the folder.
        if not self._has_header:
            self._write(_header(self.plan))
            self._has_header = True
        self._write(_entry(self.plan, outcome))

    def close(self) -> None:
        with self._writing(), self._files:
            os.fsync(self._file.fileno())

    def _write(self, entry: dict[str, Any]) -> None:
        line = json.dumps(entry, separators=(",", ":")).encode() + b"\n"
        with self._writing():
            while line:
                line = line[self._file.write(line) :]
            if time.monotonic() - self._synced >= _SYNC_EVERY:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FrogaiError(f"{self._path}: cannot be written: {error.strerror}") from None
