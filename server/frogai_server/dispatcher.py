"""Answers the calls of every game's service, from any transport."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from typing import Any, TypeVar

from grpc import StatusCode

from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.encodings import Encoding
from frogai_server.handlers import HANDLERS, RulesHandler
from frogai_server.scheduling.scheduler import Scheduler
from frogai_server.security import check_token
from frogai_server.statuses import BusyError, FailedCallError
from frogai_server.telemetry import Telemetry

T = TypeVar("T")

_RULES_THREADS = 2  # so that one long call holds up no others; more would only fight for the GIL
_MOST_RULES_CALLS = 512  # waiting for those threads


class Dispatcher:
    """Brief work is done on the event loop, other rules on a few threads, and searches on cores."""

    def __init__(self, config: Config, scheduler: Scheduler, telemetry: Telemetry) -> None:
        self._config = config
        self._scheduler = scheduler
        self._telemetry = telemetry
        self._rules_threads = ThreadPoolExecutor(_RULES_THREADS, thread_name_prefix="rules")
        self._rules_calls = 0
        self._in_progress: set[asyncio.Future[None]] = set()

    async def answer(self, call: Call, data: bytes, encoding: Encoding) -> bytes:
        """The response of a method that does not stream."""
        (response,) = [each async for each in self.answers(call, data, encoding)]
        return response

    async def answers(self, call: Call, data: bytes, encoding: Encoding) -> AsyncGenerator[bytes]:
        """Yields each response, or raises FailedCallError. Closing it cancels the call."""
        ended = asyncio.get_running_loop().create_future()
        self._in_progress.add(ended)
        code, cause = StatusCode.OK, None
        try:
            check_token(self._config.token, call.headers.get("authorization", ""))
            async with aclosing(self._handle(call, data, encoding)) as responses:
                async for response in responses:
                    yield response
        except (asyncio.CancelledError, GeneratorExit):
            is_late = call.deadline is not None and time.monotonic() >= call.deadline
            code = StatusCode.DEADLINE_EXCEEDED if is_late else StatusCode.CANCELLED
            raise
        except Exception as error:
            failure = FailedCallError(error)
            code, cause = failure.code, error
            raise failure from None
        finally:
            self._in_progress.remove(ended)
            ended.set_result(None)
            self._telemetry.record(call, code, cause)

    async def finish_present_calls(self, patience: float) -> None:
        """Waits for the calls that are in progress now, and not for any that follow."""
        if self._in_progress:
            await asyncio.wait(self._in_progress, timeout=patience)

    def close(self) -> None:
        self._rules_threads.shutdown()

    async def _handle(self, call: Call, data: bytes, encoding: Encoding) -> AsyncGenerator[bytes]:
        def read() -> Any:
            return encoding.decode(data, call.method.request_type)

        def write(fields: Fields) -> bytes:
            return encoding.encode(call.method.response_type(**fields))

        handler = HANDLERS[call.method.name]
        is_brief = handler.is_brief and len(data) < encoding.brief_size
        if isinstance(handler, RulesHandler):
            yield await self._do(lambda: write(handler.answer(call.game, read())), is_brief)
            return
        # Before the request is read, so that an excess call costs as little as it can.
        with self._scheduler.place() as stop:
            job = await self._do(lambda: handler.plan(call, read(), self._config), is_brief)
            async with aclosing(self._scheduler.run(job, call, stop, write)) as responses:
                async for response in responses:
                    yield response

    async def _do(self, work: Callable[[], T], is_brief: bool) -> T:
        if is_brief:
            return work()
        if self._rules_calls >= _MOST_RULES_CALLS:
            raise BusyError(f"{self._rules_calls} calls are waiting already; try again")
        self._rules_calls += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._rules_threads, work)
        finally:
            self._rules_calls -= 1
