"""Shares the cores among searches: first come, first served, with a bounded queue."""

import asyncio
from collections import deque

from frogai_server.statuses import BusyError


class Cores:
    """For use on the event loop alone."""

    def __init__(self, count: int, queue: int) -> None:
        self.busy = 0
        self._count = count
        self._longest_queue = queue
        self._queue: deque[tuple[int, asyncio.Future[None]]] = deque()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def take(self, wanted: int, patience: float) -> bool:
        """Takes cores, unless `patience` seconds pass first. Raises BusyError at a full queue."""
        if not self._queue and self.busy + wanted <= self._count:
            self.busy += wanted
            return True
        if self.waiting >= self._longest_queue:
            raise BusyError(f"no core is free and the queue of {self.waiting} is full; try again")
        granted = asyncio.get_running_loop().create_future()
        self._queue.append((wanted, granted))
        try:
            await asyncio.wait([granted], timeout=patience)
        except asyncio.CancelledError:
            if granted.done():
                self.release(wanted)
            raise
        finally:
            if not granted.done():
                self._queue.remove((wanted, granted))
                self._admit()
        return granted.done()

    def release(self, count: int) -> None:
        self.busy -= count
        self._admit()

    def _admit(self) -> None:
        while self._queue and self.busy + self._queue[0][0] <= self._count:
            wanted, granted = self._queue.popleft()
            self.busy += wanted
            granted.set_result(None)
