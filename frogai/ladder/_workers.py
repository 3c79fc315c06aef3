"""Plays games in processes on this machine."""

from collections import Counter
from collections.abc import Generator, Iterator
from multiprocessing.connection import wait
from typing import Any

from frogai._base.child import Child, ChildDiedError
from frogai._base.cores import usable_cores
from frogai._base.errors import FrogaiError
from frogai._players.hosting import dismiss_hosts
from frogai._players.player import check_bot, read_bot
from frogai._search.budget import Limits
from frogai.ladder._plan import Fixture, Key, Plan
from frogai.ladder._referee import Outcome, require_same_engines, try_to_play

_MOST_ATTEMPTS = 3


def default_workers(plan: Plan) -> int:
    """As many as leave a core for each thread of each search."""
    threads = max(read_bot(plan.game, bot, Limits()).limits.threads or 1 for bot in plan.bots)
    return max(usable_cores() // threads, 1)


def check_bots(plan: Plan) -> None:
    """Refuses a bot that cannot start here."""
    try:
        for bot in plan.bots:
            check_bot(plan.game, bot, plan.patience)
        require_same_engines(plan)
    finally:
        dismiss_hosts()


def play_locally(
    plan: Plan, fixtures: Iterator[Fixture], workers: int
) -> Generator[Outcome, None, None]:
    """Yields games as they end. One whose worker is killed is played again by a new worker."""
    check_bots(plan)
    busy: dict[Any, tuple[Child, Fixture]] = {}  # by the worker's connection
    deaths: Counter[Key] = Counter()

    def assign(worker: Child, fixture: Fixture) -> None:
        busy[worker.connection] = worker, fixture
        worker.send(try_to_play, fixture)

    try:
        for _, fixture in zip(range(workers), fixtures, strict=False):
            assign(Child(), fixture)
        while busy:
            connection = wait(list(busy))[0]
            worker, fixture = busy[connection]
            try:
                outcome = worker.receive()
            except ChildDiedError as error:
                deaths[fixture.key] += 1
                if deaths[fixture.key] == _MOST_ATTEMPTS:
                    raise FrogaiError(
                        f"{_MOST_ATTEMPTS} workers in a row ended with {error} in {fixture}"
                    ) from None
                del busy[connection]
                assign(Child(), fixture)
                continue
            if isinstance(outcome, FrogaiError):
                raise outcome
            # The worker gets its next game first, so that it plays while this one is stored. It
            # also goes to the back of the queue, so that no other worker starves.
            del busy[connection]
            if following := next(fixtures, None):
                assign(worker, following)
            else:
                worker.kill()
            yield outcome
    finally:
        for worker, _ in busy.values():
            worker.kill()
