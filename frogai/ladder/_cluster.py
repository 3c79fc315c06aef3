"""Plays games on a Dask cluster, using only the workers that can start every bot."""

import logging
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from frogai._base.cluster import connected, failures_of, first_line
from frogai._base.errors import FrogaiError
from frogai._base.version import __version__
from frogai.ladder._plan import Fixture, Key, Plan
from frogai.ladder._referee import Outcome, try_to_play
from frogai.ladder._workers import check_bots

_GAMES_A_THREAD = 2  # submitted at once, so that no worker waits for the next
_RECOUNT = 1.0  # seconds between looks at the cluster's workers
_BACKLOG = 100  # tasks, for which an adaptive cluster starts about ten threads
_MOST_ATTEMPTS = 3  # at one game, each of which Dask gave up on as its workers died

_logger = logging.getLogger(__name__)


def play_on_cluster(
    plan: Plan, fixtures: Iterator[Fixture], address: str
) -> Generator[Outcome, None, None]:
    """Yields games as they end. Those of a worker that is lost, or unfit, go to the others."""
    with connected(address) as client, failures_of(address):
        yield from _Cluster(client, plan, fixtures).outcomes()


@dataclass(frozen=True)
class _Task:
    workers: set[str]  # the addresses of those that may run it
    fixture: Fixture | None  # or else it checks a worker


@dataclass(frozen=True)
class _Verdict:
    worker: str
    fault: str


class _Cluster:
    def __init__(self, client: Any, plan: Plan, fixtures: Iterator[Fixture]) -> None:
        self._client = client
        self._plan = plan
        self._fixtures = fixtures
        self._returned: deque[Fixture] = deque()
        self._tasks: dict[Any, _Task] = {}  # by future
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._threads: dict[str, int] = {}  # of each live worker
        self._faults: dict[str, str] = {}  # of each worker checked; empty if it is fit
        self._counted = -_RECOUNT
        self._deaths: Counter[Key] = Counter()
        # Games are sent only to workers that have been checked, so an adaptive cluster would never
        # see work that waits. These tasks, which no worker can take, stand for the games to come.
        self._backlog = client.map(int, range(_BACKLOG), resources={"unmet": 1}, pure=False)

    def outcomes(self) -> Iterator[Outcome]:
        while self._has_unsent() or any(task.fixture for task in self._tasks.values()):
            if time.monotonic() - self._counted >= _RECOUNT:
                self._recount()
            self._send_games()
            try:
                future = self._finished.get(timeout=_RECOUNT)
            except Empty:
                continue
            if future in self._tasks and (outcome := self._take(future)):
                yield outcome

    def _has_unsent(self) -> bool:
        if not self._returned and (fixture := next(self._fixtures, None)):
            self._returned.append(fixture)
        return bool(self._returned)

    def _recount(self) -> None:
        known, self._threads = self._threads, self._client.nthreads()
        self._counted = time.monotonic()
        for worker in self._threads.keys() - known.keys():
            self._faults.pop(worker, None)
            self._submit(_Task({worker}, None), _check, self._plan, __version__)
        for future, task in list(self._tasks.items()):
            if task.workers.isdisjoint(self._threads):
                del self._tasks[future]
                future.cancel()
                if task.fixture:
                    self._returned.append(task.fixture)
        faults = [self._faults.get(worker) for worker in self._threads]
        if faults and all(faults):
            raise FrogaiError(f"no worker can play: {faults[0]}")

    def _send_games(self) -> None:
        fit = {worker for worker in self._threads if self._faults.get(worker) == ""}
        window = sum(self._threads[worker] for worker in fit) * _GAMES_A_THREAD
        while len(self._tasks) < window and self._has_unsent():
            fixture = self._returned.popleft()
            self._submit(_Task(fit, fixture), _play, fixture)

    def _submit(self, task: _Task, *call: Any) -> None:
        future = self._client.submit(*call, workers=list(task.workers), pure=False)
        self._tasks[future] = task
        future.add_done_callback(self._finished.put)

    def _take(self, future: Any) -> Outcome | None:
        from distributed import KilledWorker

        task = self._tasks[future]
        answer: Outcome | _Verdict
        if task.fixture and future.status == "error" and type(future.exception()) is KilledWorker:
            del self._tasks[future]
            self._retry(task.fixture)
            return None
        if not task.fixture and future.status == "error":  # as when it lacks frogai itself
            answer = _Verdict(min(task.workers), first_line(future.exception()))
        else:
            try:
                answer = future.result(timeout=_RECOUNT)
            except TimeoutError:
                # Its worker may have died with the result, which only a recount will show.
                self._finished.put(future)
                return None
        del self._tasks[future]
        if isinstance(answer, Outcome):
            return answer
        if answer.fault and not self._faults.get(answer.worker):
            _logger.warning("Worker %s gets no games: %s", answer.worker, answer.fault)
        self._faults[answer.worker] = answer.fault
        if task.fixture:
            self._returned.append(task.fixture)
        return None

    def _retry(self, fixture: Fixture) -> None:
        """Dask blames a game that it moved from one worker of a dying machine to the next."""
        self._deaths[fixture.key] += 1
        if self._deaths[fixture.key] == _MOST_ATTEMPTS:
            raise FrogaiError(f"workers keep dying in {fixture}")
        self._returned.append(fixture)
        self._recount()


# The rest runs on a worker.


def _verdict(fault: object) -> _Verdict:
    import distributed

    return _Verdict(distributed.get_worker().address, str(fault))


def _check(plan: Plan, version: str) -> _Verdict:
    if __version__ != version:
        return _verdict(f"it has frogai {__version__}, but the ladder has {version}")
    try:
        check_bots(plan)
    except FrogaiError as error:
        return _verdict(error)
    return _verdict("")


def _play(fixture: Fixture) -> Outcome | _Verdict:
    answer = try_to_play(fixture)
    return answer if isinstance(answer, Outcome) else _verdict(answer)
