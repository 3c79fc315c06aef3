"""Runs searches on their own threads, and ties each to its call's deadline and cancellation."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from frogai import Hint, Stop
from frogai._rpc.responses import hint_fields
from frogai_server.config import Config
from frogai_server.cores import Cores
from frogai_server.rounds import search_in_rounds
from frogai_server.rules import Fields
from frogai_server.search_requests import SearchRequest
from frogai_server.telemetry import Call

# An answer needs time to reach the client: this share of its deadline, within these seconds.
_MARGIN_SHARE = 0.2
_LEAST_MARGIN = 0.025
_MOST_MARGIN = 0.25

Send = Callable[[Fields], Awaitable[None]]


def cutoff_of(request: SearchRequest, call: Call) -> float:
    """When a search must end, on the monotonic clock. Its time runs from the call's arrival."""
    if call.timeout is None:
        return call.arrival + request.seconds
    margin = min(max(call.timeout * _MARGIN_SHARE, _LEAST_MARGIN), _MOST_MARGIN)
    return call.arrival + min(request.seconds, call.timeout - margin)


class Searches:
    def __init__(self, config: Config) -> None:
        self.cores = Cores(config.cores, config.queue)
        self._threads = ThreadPoolExecutor(config.cores, thread_name_prefix="search")
        # For calls whose time ran out in the queue, which get the evaluator's turn at once.
        self._spare_thread = ThreadPoolExecutor(1, thread_name_prefix="out-of-time")
        self._stops: set[Stop] = set()

    async def run(self, request: SearchRequest, call: Call, send: Send | None = None) -> Fields:
        """Gives the final answer. With `send`, earlier ones go there first."""
        stop = Stop()
        self._stops.add(stop)
        try:
            return await self._run(request, call, stop, send)
        finally:
            self._stops.remove(stop)

    def wrap_up(self) -> None:
        """Makes every search, running or queued, answer with its best so far."""
        for stop in self._stops:
            stop.set()

    def close(self) -> None:
        self._threads.shutdown()
        self._spare_thread.shutdown()

    async def _run(
        self, request: SearchRequest, call: Call, stop: Stop, send: Send | None
    ) -> Fields:
        loop = asyncio.get_running_loop()
        cutoff = cutoff_of(request, call)
        # Answers wait here, so that a client who reads slowly holds no core.
        early: asyncio.Queue[Fields | None] = asyncio.Queue()

        def work() -> Fields:
            for hint, final in search_in_rounds(request, cutoff, stop, in_rounds=send is not None):
                answer = _answer(request, hint, call)
                if not final:
                    loop.call_soon_threadsafe(early.put_nowait, answer)
            return answer

        def finish(_: object) -> None:
            self.cores.release(request.threads if has_cores else 0)
            early.put_nowait(None)

        call.bot = str(request.bot)
        has_cores = await self.cores.take(request.threads, cutoff - time.monotonic())
        call.queued = call.elapsed
        job = loop.run_in_executor(self._threads if has_cores else self._spare_thread, work)
        job.add_done_callback(finish)
        try:
            while send and (answer := await early.get()):
                await send(answer)
            return await asyncio.shield(job)
        finally:
            if not job.done():
                # gRPC cancels only this coroutine. The thread must be told, and waited for.
                stop.set()
                await asyncio.wait([job])


def _answer(request: SearchRequest, hint: Hint, call: Call) -> Fields:
    call.simulations += hint.report.simulations
    call.seed = request.seed
    return hint_fields(
        request.view, replace(hint, report=replace(hint.report, seconds=call.elapsed))
    )
