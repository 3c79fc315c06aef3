"""Runs a ladder: reads what the log holds, plays the rest, and reports."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from os import PathLike
from pathlib import Path

from frogai._base.errors import InvalidInputError, unknown
from frogai.ladder._log import LOG_NAME, Writer, read_log
from frogai.ladder._plan import Fixture, Plan
from frogai.ladder._progress import Meter
from frogai.ladder._referee import Outcome
from frogai.ladder._reports import write_reports
from frogai.ladder._results import Results, results_of
from frogai.ladder._tally import Tally

Progress = Callable[[int, int], None]  # is told the games played, and the most that will be
Venue = Callable[[Plan, Iterator[Fixture]], Generator[Outcome, None, None]]


def run_plan(
    plan: Plan, games: int, venue: Venue, out: str | PathLike[str] | None, progress: Progress
) -> Results:
    meter = progress if isinstance(progress, Meter) else Meter()
    with ExitStack() as stack:
        log = None if out is None else stack.enter_context(closing(Writer(out, plan)))
        plan = log.plan if log else plan
        tally = Tally(plan)
        for outcome in log.recover() if log else ():
            tally.add(outcome)
        missing = 0 if tally.is_decided else sum(key not in tally for key in plan.keys(games))
        total = tally.logged + missing
        progress(tally.logged, total)
        if missing:
            fixtures = (plan.fixture(key) for key in plan.keys(games) if key not in tally)
            with closing(venue(plan, map(meter.begin, fixtures))) as outcomes:
                for outcome in outcomes:
                    if log:
                        log.append(outcome)
                    tally.add(outcome)
                    meter.end(outcome.key)
                    progress(tally.logged, total)
                    if tally.is_decided or (time.monotonic() >= meter.deadline and tally.rates_all):
                        break
        results = results_of(tally, plan.anchor)
        if out is not None:
            write_reports(results, out)
    return results


def load_results(folder: str | PathLike[str], anchor: str | None = None) -> Results:
    """The results of a run, whole or not, worked out afresh from its log."""
    with read_log(Path(folder, LOG_NAME)) as (plan, outcomes):
        if anchor is not None and anchor not in plan.names:
            raise InvalidInputError("anchor", unknown("bot", anchor, plan.names))
        tally = Tally(plan)
        for outcome in outcomes:
            tally.add(outcome)
    return results_of(tally, anchor or plan.anchor)
