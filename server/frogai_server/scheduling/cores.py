"""Shares the cores among searches: first come, first served, with a bounded queue."""

import asyncio
from collections import deque

from frogai_server.statuses import BusyError, StoppingError


class Cores:
    """For use on the event loop alone."""

    def __init__(self, count: int, queue: int) -> None:
        self.busy = 0
        self._count = count
        self._longest_queue = queue
        self._queue: deque[tuple[int, asyncio.Future[None]]] = deque()
        self._closed = asyncio.get_running_loop().create_future()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def take(self, wanted: int, patience: float) -> None:
        """Raises BusyError at a full queue, or once `patience` seconds have passed in it."""
        self._require_open()
        if not self._queue and self.busy + wanted <= self._count:
            self.busy += wanted
            return
        if self.waiting >= self._longest_queue:
            raise BusyError(f"no core is free and the queue of {self.waiting} is full; try again")
        granted = asyncio.get_running_loop().create_future()
        self._queue.append((wanted, granted))
        try:
            await asyncio.wait(
                [granted, self._closed], timeout=patience, return_when=asyncio.FIRST_COMPLETED
            )
            self._require_open()
            if not granted.done():
                raise BusyError("no core came free in half of the search's time; try again")
        except BaseException:
            if granted.done():
                self.release(wanted)
            else:
                self._queue.remove((wanted, granted))
                self._admit()
            raise

    def release(self, count: int) -> None:
        self.busy -= count
        self._admit()

    def close(self) -> None:
        """Refuses all who wait, and all who come later."""
        if not self._closed.done():
            self._closed.set_result(None)

    def _require_open(self) -> None:
        if self._closed.done():
            raise StoppingError("the server is stopping; try another")

    def _admit(self) -> None:
        while self._queue and self.busy + self._queue[0][0] <= self._count:
            wanted, granted = self._queue.popleft()
            self.busy += wanted
            granted.set_result(None)
