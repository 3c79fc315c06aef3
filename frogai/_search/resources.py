"""The memory and the threads that searches run on."""

import mmap
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator
from _frogai.search.graph.search import SMALLEST_ARENA, Graph
from frogai._base.cores import usable_cores
from frogai._search.budget import LONGEST_SPELL, BudgetSlice
from frogai._search.params import SearchParams

T = TypeVar("T")

SMALL_ARENA = 1 << 20  # bytes; not worth keeping, nor worth a kept one's place

# A fresh page costs more than the nodes that fill it, so the arena of a brief search is kept for
# the next. That of a longer one holds too much to keep.
_BRIEF = 0.15  # seconds
_spare_arenas: deque[mmap.mmap] = deque(maxlen=usable_cores())


class Resources:
    """An arena of `size` bytes, which takes memory only as it is used, and threads."""

    def __init__(self, size: int, threads: int, arena: mmap.mmap | None = None) -> None:
        self.threads = threads
        self.arena = arena or mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        self._size = size  # a spare arena may be larger
        self.latest: object = None  # the search that last used a graph
        self._pool: ThreadPoolExecutor | None = None
        self._graphs: dict[int, Graph] = {}  # by the part of the arena that each has
        self._seats: dict[int, int] = {}  # whose each part is
        self._parts = 1
        self._terms: object = None  # under which the graphs were grown

    def arenas(self, count: int) -> list[memoryview]:
        """The arena in equal parts, each starting on a cache line."""
        size = self._size // count // 64 * 64
        return [memoryview(self.arena)[part * size : (part + 1) * size] for part in range(count)]

    def graph(self, evaluator: Evaluator, params: SearchParams) -> Graph:
        """The graph of the evaluator's seat.

        One seat has the whole arena. Once another asks, each has a part of its own, so that not
        even what is forgotten depends on another seat's secrets.
        """
        engine, seat = evaluator.engine, evaluator.seat
        terms = engine, evaluator.identity, params
        if terms != self._terms:
            self._terms, self._parts, self._seats = terms, 1, {}
        if self._parts == 1 and self._seats.get(0, seat) != seat:
            self._parts = min(engine.players, self._size // SMALLEST_ARENA)
            self._seats = {}
        part = seat % self._parts
        if self._seats.get(part) != seat:
            self._seats[part] = seat
            arena = self.arenas(self._parts)[part]
            self._graphs[part] = Graph(engine, arena, vars(params), self.threads)
        return self._graphs[part]

    def run(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Runs at most `threads` jobs side by side, the first of them on this thread."""
        if self.threads == 1:
            return [job() for job in jobs]
        self._pool = self._pool or ThreadPoolExecutor(self.threads - 1, "search")
        others = [self._pool.submit(job) for job in jobs[1:]]
        return [jobs[0](), *(other.result() for other in others)]

    def end_threads(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    @contextmanager
    def guarded(self, stop: Stop) -> Iterator["Resources"]:
        """After an error, such as Ctrl-C, no thread is left searching."""
        try:
            yield self
        except GeneratorExit:  # a reader has seen enough, and no job is running
            raise
        except BaseException:
            stop.set()
            self.end_threads()
            raise


@contextmanager
def resources(size: int, threads: int, stop: Stop) -> Iterator[Resources]:
    """For one search."""
    spare = None
    if size > SMALL_ARENA:
        with suppress(IndexError):
            spare = _spare_arenas.pop()
    means = Resources(size, threads, spare if spare and len(spare) >= size else None)
    began = time.monotonic()
    try:
        with means.guarded(stop):
            yield means
    finally:
        means.end_threads()
    if time.monotonic() - began > _BRIEF:
        # Giving memory back takes milliseconds, so another thread is the last to let go of it.
        threading.Thread(target=_hold_briefly, args=[means.arena], daemon=True).start()
    elif size > SMALL_ARENA:
        _spare_arenas.append(means.arena)


def _hold_briefly(arena: mmap.mmap) -> None:
    time.sleep(0.01)


def interruptibly(job: Callable[[], T], allowed: BudgetSlice) -> T:
    """Runs a job that cannot pause. The main thread only waits for it, and so hears Ctrl-C."""
    if allowed.seconds <= LONGEST_SPELL or threading.current_thread() != threading.main_thread():
        return job()
    with ThreadPoolExecutor(1, "search") as pool:
        try:
            return pool.submit(job).result()
        except BaseException:
            allowed.stop.set()
            raise
