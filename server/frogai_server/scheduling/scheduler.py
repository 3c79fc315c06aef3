"""Runs jobs on the cores, and ties each to its call's deadline and cancellation."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from frogai import Stop
from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.scheduling.cores import Cores
from frogai_server.scheduling.threads import SearchThreads
from frogai_server.statuses import BusyError

Encode = Callable[[Fields], bytes]

# An answer needs time to reach the client: this share of its deadline, within these seconds.
_MARGIN_SHARE = 0.2
_LEAST_MARGIN = 0.06
_MOST_MARGIN = 0.25


@dataclass(frozen=True)
class Job:
    """Work that holds cores.

    `answers` takes a cutoff on the monotonic clock and a stop, and yields the fields of each
    response: just one, unless the method streams. It must end promptly at the cutoff or the stop,
    and need yield nothing once the call is abandoned.
    """

    answers: Callable[[float, Stop], Iterator[Fields]]
    seconds: float  # the most that the call may take, in the queue and on its cores
    threads: int = 1


def time_to_answer(call: Call) -> float:
    """Seconds from a call's arrival until its answer must leave, if it is to meet the deadline."""
    if call.time_left is None:
        return math.inf
    margin = min(max(call.time_left * _MARGIN_SHARE, _LEAST_MARGIN), _MOST_MARGIN)
    return max(call.time_left - margin, call.time_left / 2)


class Scheduler:
    """A job waits for at most half of its time, and so searches for at least the other half."""

    def __init__(self, config: Config) -> None:
        self.cores = Cores(config.cores, config.queue)
        self._room = config.cores + config.queue
        self._threads = SearchThreads()
        self._stops: set[Stop] = set()

    @contextmanager
    def place(self) -> Iterator[Stop]:
        """Room for one job, from the reading of its request to its end, and the stop for it."""
        if len(self._stops) >= self._room:
            raise BusyError("no core is free and the queue is full; try again")
        self._stops.add(stop := Stop())
        try:
            yield stop
        finally:
            self._stops.discard(stop)

    async def answer(self, job: Job, call: Call, stop: Stop, encode: Encode) -> bytes:
        """The job's one answer."""
        answers: list[bytes] = []
        await self._run(job, call, stop, lambda fields: answers.append(encode(fields)))
        return b"".join(answers)

    async def stream(
        self, job: Job, call: Call, stop: Stop, encode: Encode
    ) -> AsyncGenerator[bytes]:
        """Yields the job's answers. Closing the generator ends the job."""
        loop = asyncio.get_running_loop()
        # Answers wait here, so that a client who reads slowly holds no core and no place.
        ready: asyncio.Queue[bytes | None] = asyncio.Queue()

        def hand_over(fields: Fields) -> None:
            loop.call_soon_threadsafe(ready.put_nowait, encode(fields))

        running = asyncio.create_task(self._run(job, call, stop, hand_over))
        running.add_done_callback(lambda _: ready.put_nowait(None))
        try:
            while (answer := await ready.get()) is not None:
                yield answer
            await running
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    def wrap_up(self) -> None:
        """Makes every running job answer with its best so far, and refuses all others."""
        self.cores.close()
        for stop in self._stops:
            stop.set()

    def close(self) -> None:
        self.wrap_up()
        self._threads.close()

    async def _run(
        self, job: Job, call: Call, stop: Stop, deliver: Callable[[Fields], None]
    ) -> None:
        """Has a thread deliver the job's answers. However it ends, the cores are free by then."""
        latest = time_to_answer(call)
        allowed = min(job.seconds, latest)
        if call.elapsed + allowed / 2 > latest:
            raise BusyError("too little time is left before the deadline for a search; try again")
        await self.cores.take(job.threads, allowed / 2 - call.elapsed)
        ended, failure = asyncio.Event(), None

        def work() -> None:
            call.queued = call.elapsed
            cutoff = max(call.arrival + allowed, time.monotonic() + allowed / 2)
            for fields in job.answers(cutoff, stop):
                deliver(fields)

        def release(error: BaseException | None) -> None:
            nonlocal failure
            failure = error
            self.cores.release(job.threads)
            self._stops.discard(stop)
            ended.set()

        self._threads.start(work, release)
        try:
            await ended.wait()
        except asyncio.CancelledError:
            # Only this coroutine was cancelled. The thread must be told, and waited for.
            call.is_abandoned = True
            stop.set()
            await ended.wait()
            raise
        if failure:
            raise failure
