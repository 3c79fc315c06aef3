"""Runs a ladder: reads what the log holds, plays the rest, and reports."""

import logging
import shutil
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path

from frogai._base.errors import InvalidInputError, unknown
from frogai._base.folders import home_folder
from frogai.ladder._log import LOG_NAME, Writer, read_log
from frogai.ladder._plan import Fixture, Plan
from frogai.ladder._progress import Meter
from frogai.ladder._referee import Outcome
from frogai.ladder._reports import write_reports
from frogai.ladder._results import Results, results_of
from frogai.ladder._tally import Tally

Progress = Callable[[int, int], None]  # is told the games played, and the most that will be
Venue = Callable[[Plan, Iterator[Fixture]], Generator[Outcome, None, None]]

_logger = logging.getLogger(__name__)


@contextmanager
def run_folder(out: str | PathLike[str] | None, name: str) -> Iterator[Path]:
    """`out`, or else a new folder that is kept only if the run stops short with games in it.

    A new run never takes such a folder up unasked: its bots may have been edited since.
    """
    if out is not None:
        yield Path(out)
        return
    prefix, runs = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-", home_folder() / "runs"
    try:
        runs.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=runs))
    except OSError:  # a container's user may have no home
        folder = Path(tempfile.mkdtemp(prefix=f"frogai-{prefix}"))
    try:
        yield folder
    except BaseException:
        if any(log.stat().st_size for log in folder.rglob(LOG_NAME)):
            _logger.warning("The games so far are kept. To go on, add: --out '%s'", folder)
        else:
            shutil.rmtree(folder)
        raise
    shutil.rmtree(folder)


def run_plan(
    plan: Plan, games: int, venue: Venue, out: str | PathLike[str] | None, progress: Progress
) -> Results:
    with run_folder(out, plan.game.name) as folder, closing(Writer(folder, plan)) as log:
        plan = log.plan
        results = results_of(play_missing(log, games, venue, progress), plan.anchor)
        if out is not None:
            write_reports(results, out)
    return results


def play_missing(
    log: Writer, games: int, venue: Venue, progress: Progress, before: int = 0, after: int = 0
) -> Tally:
    """`progress` also counts the games of other logs, which are played `before` and `after`."""
    meter = progress if isinstance(progress, Meter) else Meter()
    plan, tally = log.plan, Tally(log.plan)
    for outcome in log.recover():
        tally.add(outcome)
    missing = 0 if tally.is_decided else sum(key not in tally for key in plan.keys(games))
    total = before + tally.logged + missing + after
    progress(before + tally.logged, total)
    if missing:
        fixtures = (plan.fixture(key) for key in plan.keys(games) if key not in tally)
        with closing(venue(plan, map(meter.begin, fixtures))) as outcomes:
            for outcome in outcomes:
                log.append(outcome)
                tally.add(outcome)
                meter.end(outcome.key)
                progress(before + tally.logged, total)
                if tally.is_decided or (time.monotonic() >= meter.deadline and tally.rates_all):
                    break
    return tally


def load_results(folder: str | PathLike[str], anchor: str | None = None) -> Results:
    """The results of a run, whole or not, worked out afresh from its log."""
    with read_log(Path(folder, LOG_NAME)) as (plan, outcomes):
        if anchor is not None and anchor not in plan.names:
            raise InvalidInputError("anchor", unknown("bot", anchor, plan.names))
        tally = Tally(plan)
        for outcome in outcomes:
            tally.add(outcome)
    return results_of(tally, anchor or plan.anchor)
