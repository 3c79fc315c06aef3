"""Answers the calls of every game's service, from any transport."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple, TypeVar

from grpc import StatusCode

from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.encodings import Encoding
from frogai_server.handlers import HANDLERS, RulesHandler, SearchHandler
from frogai_server.scheduling.scheduler import Job, Scheduler
from frogai_server.security import check_token
from frogai_server.statuses import BusyError, FailedCallError
from frogai_server.telemetry import Telemetry

T = TypeVar("T")

_MOST_RULES_CALLS = 512  # waiting for a thread


class _Request(NamedTuple):
    call: Call
    data: bytes
    encoding: Encoding

    def read(self) -> Any:
        return self.encoding.decode(self.data, self.call.method.request_type)

    def reply(self, fields: Fields) -> bytes:
        return self.encoding.encode(self.call.method.response_type(**fields))


class Dispatcher:
    """Searches run on the cores, and the event loop does only what takes about a millisecond.

    All else takes turns on one thread: two busy ones would hand the GIL to each other, and leave
    the loop waiting. Only a large request, which would hold that line up, goes to a second.
    """

    def __init__(self, config: Config, scheduler: Scheduler, telemetry: Telemetry) -> None:
        self._config = config
        self._scheduler = scheduler
        self._telemetry = telemetry
        self._rules_thread = ThreadPoolExecutor(1, "rules")
        self._bulk_thread = ThreadPoolExecutor(1, "bulk")
        self._rules_calls = 0
        self._in_progress: set[asyncio.Future[None]] = set()

    async def answer(self, call: Call, data: bytes, encoding: Encoding) -> bytes:
        """The response of a method that does not stream. Raises FailedCallError."""
        request, handler = _Request(call, data, encoding), HANDLERS[call.method.name]
        with self._admitted(call):
            if isinstance(handler, RulesHandler):
                return await self._do(
                    lambda: request.reply(handler.answer(call.game, request.read())),
                    request,
                    handler.is_brief,
                )
            with self._scheduler.place() as stop:
                job = await self._plan(handler, request)
                return await self._scheduler.answer(job, call, stop, request.reply)

    async def answers(self, call: Call, data: bytes, encoding: Encoding) -> AsyncGenerator[bytes]:
        """Yields each response, or raises FailedCallError. Closing it cancels the call."""
        request, handler = _Request(call, data, encoding), HANDLERS[call.method.name]
        assert isinstance(handler, SearchHandler)
        with self._admitted(call), self._scheduler.place() as stop:
            job = await self._plan(handler, request)
            async with aclosing(self._scheduler.stream(job, call, stop, request.reply)) as stream:
                async for response in stream:
                    yield response

    async def finish_present_calls(self, patience: float) -> None:
        """Waits for the calls that are in progress now, and not for any that follow."""
        if self._in_progress:
            await asyncio.wait(self._in_progress, timeout=patience)

    def close(self) -> None:
        self._rules_thread.shutdown()
        self._bulk_thread.shutdown()

    @contextmanager
    def _admitted(self, call: Call) -> Iterator[None]:
        """Checks the token. However the call then ends, it gets a status and a line in the log."""
        ended = asyncio.get_running_loop().create_future()
        self._in_progress.add(ended)
        code, cause = StatusCode.OK, None
        try:
            check_token(self._config.token, call.headers.get("authorization", ""))
            yield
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

    async def _plan(self, handler: SearchHandler, request: _Request) -> Job:
        return await self._do(
            lambda: handler.plan(request.call, request.read(), self._config),
            request,
            handler.is_brief,
        )

    async def _do(self, work: Callable[[], T], request: _Request, is_brief: bool) -> T:
        is_ordinary = len(request.data) < request.encoding.ordinary_size
        if is_brief and is_ordinary and request.encoding.is_quick:
            return work()
        if self._rules_calls >= _MOST_RULES_CALLS:
            raise BusyError(f"{self._rules_calls} calls are waiting already; try again")
        thread = self._rules_thread if is_ordinary else self._bulk_thread
        self._rules_calls += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work)
        finally:
            self._rules_calls -= 1
