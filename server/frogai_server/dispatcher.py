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

_RULES_THREADS = 2  # so that one long call holds up no others; more would only fight for the GIL
_MOST_RULES_CALLS = 512  # waiting for those threads


class _Request(NamedTuple):
    call: Call
    data: bytes
    encoding: Encoding

    @property
    def is_small(self) -> bool:
        return len(self.data) < self.encoding.brief_size

    def read(self) -> Any:
        return self.encoding.decode(self.data, self.call.method.request_type)

    def reply(self, fields: Fields) -> bytes:
        return self.encoding.encode(self.call.method.response_type(**fields))


class Dispatcher:
    """Every search runs on the cores, and longer rules calls on a few threads.

    The event loop does only work of about a millisecond, so that it reads each call as it comes.
    """

    def __init__(self, config: Config, scheduler: Scheduler, telemetry: Telemetry) -> None:
        self._config = config
        self._scheduler = scheduler
        self._telemetry = telemetry
        self._rules_threads = ThreadPoolExecutor(_RULES_THREADS, thread_name_prefix="rules")
        self._rules_calls = 0
        self._in_progress: set[asyncio.Future[None]] = set()

    async def answer(self, call: Call, data: bytes, encoding: Encoding) -> bytes:
        """The response of a method that does not stream. Raises FailedCallError."""
        request, handler = _Request(call, data, encoding), HANDLERS[call.method.name]
        with self._admitted(call):
            if isinstance(handler, RulesHandler):
                return await self._do(
                    lambda: request.reply(handler.answer(call.game, request.read())),
                    handler.is_brief and request.is_small,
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
        self._rules_threads.shutdown()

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
            handler.is_brief and request.is_small,
        )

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
