"""The log of a run, in JSON Lines: the plan, and then each game as it ended.

A line counts once its newline is written. Whatever follows the last newline is a torn write.
"""

import fcntl
import json
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from io import FileIO
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from frogai._base.errors import FrogaiError, InvalidInputError, in_file, quote, require
from frogai._model import formats
from frogai._model.records import Record, parse_record, record_document
from frogai._players.player import Patience
from frogai.ladder._plan import Key, Plan
from frogai.ladder._referee import Effort, Forfeit, Outcome
from frogai.ladder._sprt import Sprt
from frogai.ladder._sweep import Sweep

LOG_NAME = "log.jsonl"
_FORMAT = "frogai-ladder"
_OPENING = f'{{"format":"{_FORMAT}"'.encode()
_LONGEST_LINE = 16 << 20  # bytes
_SYNC_EVERY = 1.0  # seconds


def _header(plan: Plan) -> dict[str, Any]:
    return {
        "format": _FORMAT,
        "version": formats.LADDER_LOG.version,
        "start": record_document(Record(plan.game.new_state())),
        "names": plan.names,
        "bots": plan.bots,
        "lineups": plan.lineups,
        "seed": plan.seed,
        **asdict(plan.patience),
        "anchor": plan.anchor,
        "sprt": plan.sprt and asdict(plan.sprt),
        "sweep": plan.sweep and asdict(plan.sweep),
    }


def _plan_from(header: dict[str, Any]) -> Plan:
    require(header.get("format") == _FORMAT, "", "is not the start of a ladder's log")
    formats.LADDER_LOG.read_version(header["version"])
    sprt, sweep = header["sprt"], header["sweep"]
    plan = Plan(
        parse_record(header["start"]).game,
        tuple(map(str, header["names"])),
        tuple(map(str, header["bots"])),
        tuple(tuple(map(tuple, rotation)) for rotation in header["lineups"]),
        int(header["seed"]),
        Patience(header["grace"], header["timeout"]),
        header["anchor"],
        sprt and Sprt(**sprt),
        sweep and Sweep(sweep["option"], tuple(sweep["values"])),
    )
    seatings = [seating for rotation in plan.lineups for seating in rotation]
    _insist(plan.anchor in plan.names and len(plan.names) == len(plan.bots))
    _insist({len(seating) for seating in seatings} == {plan.game.players})
    _insist({bot for seating in seatings for bot in seating} == set(range(len(plan.names))))
    return plan


def _entry(plan: Plan, outcome: Outcome) -> dict[str, Any]:
    return {
        **outcome.key._asdict(),
        "seats": [plan.names[bot] for bot in plan.seating(outcome.key)],
        "scores": outcome.scores,
        "payoffs": outcome.payoffs,
        "capped": outcome.capped,
        "forfeit": outcome.forfeit and vars(outcome.forfeit),
        "effort": [vars(effort) for effort in outcome.effort],
        "moves": outcome.moves,
    }


def _outcome_from(plan: Plan, entry: dict[str, Any]) -> Outcome:
    outcome = Outcome(
        Key(entry["lineup"], entry["deal"], entry["rotation"]),
        entry["moves"],
        entry["scores"],
        entry["payoffs"],
        bool(entry["capped"]),
        entry["forfeit"] and Forfeit(**entry["forfeit"]),
        [Effort(**effort) for effort in entry["effort"]],
    )
    seats = plan.game.players
    low, high = plan.game.payoff_range
    _insist(all(type(part) is int and part >= 0 for part in outcome.key))
    _insist(entry["seats"] == [plan.names[bot] for bot in plan.seating(outcome.key)])
    _insist(len(outcome.scores) == len(outcome.payoffs) == len(outcome.effort) == seats)
    _insist(all(low <= payoff <= high for payoff in outcome.payoffs))
    _insist(all(math.isfinite(sum(vars(effort).values())) for effort in outcome.effort))
    _insist(math.isfinite(sum(outcome.scores)) and set(map(type, outcome.moves)) <= {str})
    _insist(not outcome.forfeit or outcome.forfeit.seat in range(seats))
    return outcome


def _insist(condition: bool) -> None:
    if not condition:
        raise ValueError


class Reader:
    """Reads a log once, from the top. `plan` is None if not even that was written."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.length = 0  # of the whole lines read so far
        self._path = path
        self._file = file
        self._number = 0
        with self._next_line():
            opening = file.read(len(_OPENING))
            require(_OPENING.startswith(opening), "", "is not the start of a ladder's log")
            file.seek(0)
            header = self._read()
            self.plan = None if header is None else _plan_from(header)

    def outcomes(self) -> Iterator[Outcome]:
        seen: set[Key] = set()
        while self.plan:
            with self._next_line():
                if (entry := self._read()) is None:
                    return
                outcome = _outcome_from(self.plan, entry)
                require(outcome.key not in seen, "", "repeats an earlier game; delete the line")
            seen.add(outcome.key)
            yield outcome

    def _read(self) -> Any:
        line = self._file.readline(_LONGEST_LINE)
        _insist(len(line) < _LONGEST_LINE)
        if not line.endswith(b"\n"):
            return None
        self.length += len(line)
        entry = json.loads(line)
        _insist(isinstance(entry, dict))
        return entry

    @contextmanager
    def _next_line(self) -> Iterator[None]:
        self._number += 1
        with in_file(f"{self._path}, line {self._number}"):
            try:
                yield
            except InvalidInputError:
                raise
            except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
                advice = "; delete the line, and its game is played again" * (self._number > 1)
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
    """The only writer of a log, from when it is made until it is closed."""

    def __init__(self, folder: str | PathLike[str], plan: Plan) -> None:
        self._path = Path(folder, LOG_NAME)
        self._plan = plan
        self._synced = time.monotonic()
        self._has_header = False
        with self._writing():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = FileIO(self._path, "a")
            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise InvalidInputError(str(folder), "another ladder is writing there") from None

    def recover(self) -> Iterator[Outcome]:
        """Yields the games already there, and then cuts off a torn last line."""
        with self._path.open("rb") as file:
            reader = Reader(self._path, file)
            if reader.plan and (difference := _difference(reader.plan, self._plan)):
                raise InvalidInputError(
                    str(self._path.parent),
                    f"holds a ladder with other settings: {difference}; use another folder",
                )
            yield from reader.outcomes()
        self._has_header = reader.plan is not None
        with self._writing():
            self._file.truncate(reader.length)

    def append(self, outcome: Outcome) -> None:
        # The plan waits for the first game, so that a false start does not claim the folder.
        if not self._has_header:
            self._write(_header(self._plan))
            self._has_header = True
        self._write(_entry(self._plan, outcome))

    def close(self) -> None:
        with self._writing(), self._file:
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
            advice = "; once it can, the same command resumes" * self._has_header
            raise FrogaiError(
                f"{self._path}: cannot be written: {error.strerror}{advice}"
            ) from None


def _difference(stored: Plan, wanted: Plan) -> str:
    """The first setting in which two plans differ, in words. The anchor is free to change."""
    return next(_differences("", _settings(stored), _settings(wanted)), "")


def _settings(plan: Plan) -> dict[str, Any]:
    header = _header(plan)
    start = header.pop("start")
    del header["anchor"]
    return {"game": start["game"], **start["position"]["setup"], **header}


def _differences(path: str, stored: Any, wanted: Any) -> Iterator[str]:
    if stored == wanted:
        return
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in {**stored, **wanted}:
            yield from _differences(f"{path}.{key}".lstrip("."), stored.get(key), wanted.get(key))
    elif isinstance(stored, list | tuple) and wanted and len(stored) == len(wanted):
        for index, pair in enumerate(zip(stored, wanted, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    else:
        # Two bot strings may differ only near their ends, so text is not shortened.
        show = repr if isinstance(stored, str) else quote
        yield f"{path} was {show(stored)}, and is now {show(wanted)}"
