"""The memory and the threads that one search runs on."""

import mmap
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar

from _frogai.search.clock import Stop
from frogai._base.cores import usable_cores
from frogai._search.budget import LONGEST_SPELL, BudgetSlice

T = TypeVar("T")

# A fresh page costs more than the nodes that fill it, so arenas are kept for the next search.
_spare_arenas: deque[mmap.mmap] = deque(maxlen=usable_cores())
SMALL_ARENA = 1 << 20  # bytes; not worth keeping, nor worth a kept one's place


class Resources:
    def __init__(self, arena: memoryview, threads: int, pool: ThreadPoolExecutor | None) -> None:
        self.threads = threads
        self._arena = arena
        self._pool = pool

    def arenas(self, count: int) -> list[memoryview]:
        """The arena in equal parts, each starting on a cache line."""
        size = len(self._arena) // count // 64 * 64
        return [self._arena[part * size : (part + 1) * size] for part in range(count)]

    def run(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Runs at most `threads` jobs side by side, the first of them on this thread."""
        if not self._pool:
            return [job() for job in jobs]
        others = [self._pool.submit(job) for job in jobs[1:]]
        return [jobs[0](), *(other.result() for other in others)]

    def start_on_others(self, job: Callable[[], None]) -> None:
        """Has every thread but this one run a job that cannot fail, and does not wait for them."""
        for _ in range(self.threads - 1):
            assert self._pool
            self._pool.submit(job)


@contextmanager
def resources(size: int, threads: int, stop: Stop) -> Iterator[Resources]:
    """An arena of `size` bytes, which takes memory only as it is used, and threads."""
    arena = None
    if size > SMALL_ARENA:
        with suppress(IndexError):
            arena = _spare_arenas.pop()
    if arena is None or len(arena) != size:
        arena = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    with ThreadPoolExecutor(threads - 1, "search") if threads > 1 else nullcontext() as pool:
        try:
            yield Resources(memoryview(arena), threads, pool)
        except GeneratorExit:  # a reader has seen enough, and no job is running
            raise
        except BaseException:
            stop.set()
            raise
    if size > SMALL_ARENA:
        _spare_arenas.append(arena)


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
