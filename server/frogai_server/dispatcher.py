"""The one servicer, which answers for every game's service."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError

from frogai._base.errors import InvalidInputError
from frogai._rpc.services import Method, Service
from frogai_server import rules
from frogai_server.config import Config
from frogai_server.search_requests import SearchRequest, read_request
from frogai_server.searches import Searches
from frogai_server.security import check_token
from frogai_server.statuses import BusyError, status_of
from frogai_server.telemetry import Call, Telemetry

T = TypeVar("T")
Context = grpc.aio.ServicerContext[bytes, bytes]
Behaviour = Callable[[Method, bytes, Call, Context], Awaitable[bytes | None]]

_RULES_THREADS = 2  # so that one long call holds up no others; more would only fight for the GIL
_MOST_RULES_CALLS = 512  # waiting for those threads
_LONGEST_REQUEST_ID = 64
_SMALL_REQUEST = 8192  # bytes; any real position, which is read sooner than a thread is woken


class Servicer:
    """Rules run on a few threads and searches on others, which keeps the event loop free."""

    def __init__(self, config: Config, searches: Searches, telemetry: Telemetry) -> None:
        self._config = config
        self._searches = searches
        self._telemetry = telemetry
        self._rules_threads = ThreadPoolExecutor(_RULES_THREADS, thread_name_prefix="rules")
        self._rules_calls = 0

    def handler(self, service: Service) -> grpc.GenericRpcHandler:
        """Messages cross it as bytes, so that one that does not parse is refused like any other."""
        handlers: dict[str, Any] = {}
        for name, method in service.methods.items():
            behaviour = {"SuggestMove": self._suggest, "Analyze": self._analyze}.get(name)
            answer = self._guarded(service.game, method, behaviour or self._apply_rules)
            if name == "Analyze":
                handlers[name] = grpc.unary_stream_rpc_method_handler(answer)
            else:
                handlers[name] = grpc.unary_unary_rpc_method_handler(answer)
        return grpc.method_handlers_generic_handler(service.name, handlers)

    def close(self) -> None:
        self._rules_threads.shutdown()

    def _guarded(self, game: str, method: Method, behaviour: Behaviour) -> Any:
        """Adds what every call gets: the token check, a canonical status and a log line."""

        async def answer(request: bytes, context: Context) -> bytes | None:
            metadata: dict[str, Any] = dict(context.invocation_metadata() or ())
            request_id = metadata.get("x-request-id", "")[:_LONGEST_REQUEST_ID] or None
            call = Call(game, method.name, context.peer(), request_id, context.time_remaining())
            try:
                check_token(self._config.token, metadata.get("authorization", ""))
                return await behaviour(method, request, call, context)
            except asyncio.CancelledError:
                call.code = _why_abandoned(context)
                raise
            except grpc.aio.InternalError:
                # A write to a client that has gone.
                call.code = _why_abandoned(context)
                return None
            except Exception as error:
                status: Any = status_of(error)
                call.fail(status.code, error)
                context.set_code(status.code)
                context.set_details(status.details)
                context.set_trailing_metadata(status.trailing_metadata)
                return None
            finally:
                self._telemetry.record(call)

        return answer

    async def _apply_rules(self, method: Method, data: bytes, call: Call, _: Context) -> bytes:
        rule = rules.METHODS[method.name]
        return await self._off_loop(lambda: _encode(method, rule(call.game, _decode(method, data))))

    async def _suggest(self, method: Method, data: bytes, call: Call, _: Context) -> bytes:
        request = await self._read_request(method, data, call)
        return _encode(method, await self._searches.run(request, call))

    async def _analyze(self, method: Method, data: bytes, call: Call, context: Context) -> None:
        async def send(answer: rules.Fields) -> None:
            await context.write(_encode(method, answer))

        request = await self._read_request(method, data, call)
        await send({**await self._searches.run(request, call, send), "final": True})

    async def _read_request(self, method: Method, data: bytes, call: Call) -> SearchRequest:
        def read() -> SearchRequest:
            return read_request(call.game, _decode(method, data), self._config)

        return read() if len(data) <= _SMALL_REQUEST else await self._off_loop(read)

    async def _off_loop(self, work: Callable[[], T]) -> T:
        if self._rules_calls >= _MOST_RULES_CALLS:
            raise BusyError(f"{self._rules_calls} calls are waiting already; try again")
        self._rules_calls += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._rules_threads, work)
        finally:
            self._rules_calls -= 1


def _decode(method: Method, data: bytes) -> Any:
    try:
        return method.request_type.FromString(data)
    except DecodeError:
        raise InvalidInputError(
            "", f"the request is not a {method.request_type.__name__}"
        ) from None


def _encode(method: Method, fields: rules.Fields) -> bytes:
    data: bytes = method.response_type(**fields).SerializeToString()
    return data


def _why_abandoned(context: Context) -> grpc.StatusCode:
    if context.time_remaining() == 0:
        return grpc.StatusCode.DEADLINE_EXCEEDED
    return grpc.StatusCode.CANCELLED
