"""Runs jobs on the cores, and ties each to its call's deadline and cancellation."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from frogai import Stop
from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.scheduling.cores import Cores
from frogai_server.statuses import BusyError

# An answer needs time to reach the client: this share of its deadline, within these seconds.
_MARGIN_SHARE = 0.2
_LEAST_MARGIN = 0.025
_MOST_MARGIN = 0.25
_TOLERATED_WAIT = 0.25  # seconds unread, for a job whose own time is shorter
# Searches fill every core, and must give way to the thread that reads calls and sends answers.
_SEARCH_NICENESS = 5


@dataclass(frozen=True)
class Job:
    """Work that holds cores.

    `answers` takes a cutoff on the monotonic clock and a stop, and yields the fields of each
    response: just one, unless the method streams. It must end promptly at the cutoff or the stop,
    either of which may have come before it starts.
    """

    answers: Callable[[float, Stop], Iterator[Fields]]
    seconds: float  # the most that the call may take, in the queue and on its cores
    threads: int = 1
    is_brief: bool = False  # over in about a millisecond, and so not worth waking a thread for


def cutoff_of(job: Job, call: Call) -> float:
    """When a job must end. Its time runs from the call's arrival."""
    if call.deadline is None:
        return call.arrival + job.seconds
    margin = min(max((call.deadline - call.arrival) * _MARGIN_SHARE, _LEAST_MARGIN), _MOST_MARGIN)
    return min(call.arrival + job.seconds, call.deadline - margin)


class Scheduler:
    def __init__(self, config: Config) -> None:
        self.cores = Cores(config.cores, config.queue)
        self._room = config.cores + config.queue
        self._threads = ThreadPoolExecutor(
            config.cores, "search", initializer=os.nice, initargs=(_SEARCH_NICENESS,)
        )
        # For calls whose time ran out in the queue, which get the evaluator's turn at once.
        self._spare_thread = ThreadPoolExecutor(1, thread_name_prefix="out-of-time")
        self._stops: set[Stop] = set()
        self._is_wrapping_up = False

    @contextmanager
    def place(self) -> Iterator[Stop]:
        """Room for one job, from the reading of its request to its end, and the stop for it."""
        if len(self._stops) >= self._room:
            raise BusyError("no core is free and the queue is full; try again")
        stop = Stop()
        if self._is_wrapping_up:
            stop.set()
        self._stops.add(stop)
        try:
            yield stop
        finally:
            self._stops.discard(stop)

    async def run(
        self, job: Job, call: Call, stop: Stop, encode: Callable[[Fields], bytes]
    ) -> AsyncGenerator[bytes]:
        """Yields the job's answers. Closing the generator ends the job."""
        if call.unread > max(job.seconds, _TOLERATED_WAIT):
            raise BusyError(f"the server was too busy to read this for {call.unread:.2f} s")
        # Answers wait here, so that a client who reads slowly holds no core and no place.
        ready: asyncio.Queue[bytes | None] = asyncio.Queue()
        working = await self._start(job, call, stop, encode, ready.put_nowait)
        try:
            while (answer := await ready.get()) is not None:
                yield answer
            if working:
                working.result()
        finally:
            if working and not working.done():
                # Only this coroutine was cancelled. The thread must be told, and waited for.
                stop.set()
                await asyncio.wait([working])

    def wrap_up(self) -> None:
        """Makes every job, running, queued or yet to come, answer with its best so far."""
        self._is_wrapping_up = True
        for stop in self._stops:
            stop.set()

    def close(self) -> None:
        self.wrap_up()
        self._threads.shutdown()
        self._spare_thread.shutdown()

    async def _start(
        self,
        job: Job,
        call: Call,
        stop: Stop,
        encode: Callable[[Fields], bytes],
        deliver: Callable[[bytes | None], None],
    ) -> asyncio.Future[None] | None:
        """Delivers each answer and then None. Gives the work of a thread, if it takes one."""
        loop = asyncio.get_running_loop()
        cutoff = cutoff_of(job, call)

        def work() -> None:
            for fields in job.answers(cutoff, stop):
                loop.call_soon_threadsafe(deliver, encode(fields))

        with ExitStack() as held:
            held.callback(deliver, None)
            held.callback(self._stops.discard, stop)
            if has_cores := await self.cores.take(job.threads, cutoff - time.monotonic()):
                held.callback(self.cores.release, job.threads)
            call.queued = call.elapsed
            if job.is_brief:
                for fields in job.answers(cutoff, stop):
                    deliver(encode(fields))
                return None
            working = loop.run_in_executor(self._threads if has_cores else self._spare_thread, work)
            held_by_thread = held.pop_all()
            working.add_done_callback(lambda _: held_by_thread.close())
            return working
