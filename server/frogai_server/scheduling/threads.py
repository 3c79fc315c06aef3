"""The threads that searches run on, and the way back from them to the event loop."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue

_SEARCH_NICENESS = 5

_Task = tuple[Callable[[], None], Callable[[BaseException | None], None]]


class SearchThreads:
    """For use on the event loop alone.

    A weak bot's search is so brief that an executor's futures and locks would add a tenth to it.
    The thread that worked last works next, since its caches are warm.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._threads: dict[SimpleQueue[_Task | None], threading.Thread] = {}  # by inbox
        self._idle: list[SimpleQueue[_Task | None]] = []

    def start(self, work: Callable[[], None], then: Callable[[BaseException | None], None]) -> None:
        """`then` is called on the loop, with whatever `work` raised."""
        if not self._idle:
            inbox: SimpleQueue[_Task | None] = SimpleQueue()
            thread = threading.Thread(target=self._serve, args=[inbox], name="search", daemon=True)
            thread.start()
            self._threads[inbox] = thread
            self._idle.append(inbox)
        self._idle.pop().put((work, then))

    def close(self) -> None:
        for inbox, thread in self._threads.items():
            inbox.put(None)
            thread.join()

    def _serve(self, inbox: SimpleQueue[_Task | None]) -> None:
        # Searches fill every core, and must not hold up the threads that read calls and answer
        # them. Elsewhere than on Linux, Python cannot lower the priority of just one thread.
        if sys.platform == "linux":
            os.nice(_SEARCH_NICENESS)
        while task := inbox.get():
            self._do(inbox, *task)
            del task  # or it would keep the last search's memory

    def _do(
        self,
        inbox: SimpleQueue[_Task | None],
        work: Callable[[], None],
        then: Callable[[BaseException | None], None],
    ) -> None:
        def report(error: BaseException | None) -> None:
            self._idle.append(inbox)
            then(error)

        try:
            work()
        except BaseException as error:
            self._loop.call_soon_threadsafe(report, error)
        else:
            self._loop.call_soon_threadsafe(report, None)
