"""The games' services as an ASGI application that speaks Connect and gRPC-Web."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from protobuf import wkt

from frogai._rpc.services import Method, Service, services
from frogai_server.calls import Call
from frogai_server.dispatcher import Dispatcher
from frogai_server.encodings import Binary, Encoding, Json
from frogai_server.statuses import FailedCallError

_ENCODINGS: list[Encoding] = [Json(), Binary()]


class _Request(NamedTuple):
    data: bytes
    encoding: Encoding


@dataclass(frozen=True)
class _Codec:
    """Leaves messages as bytes, so that one that does not parse is refused like any other."""

    encoding: Encoding

    def name(self) -> str:
        return self.encoding.name

    def decode(self, data: bytes | bytearray, message_class: Any) -> _Request:
        return _Request(bytes(data), self.encoding)

    def encode(self, message: bytes) -> bytes:
        return message


class ConnectApplication(ConnectASGIApplication[Dispatcher]):
    def __init__(self, dispatcher: Dispatcher, largest_request: int) -> None:
        super().__init__(
            service=dispatcher,
            endpoints=_endpoints,
            read_max_bytes=largest_request,
            codecs=[_Codec(encoding) for encoding in _ENCODINGS],
        )

    @property
    def path(self) -> str:
        return "/"


def content_types(method: Method) -> list[str]:
    """Those in which a method may be called, the plainest first."""
    prefixes = ["connect+" if method.streams else "", "grpc-web+"]
    types = [f"application/{prefix}{each.name}" for prefix in prefixes for each in _ENCODINGS]
    return [*types, "application/grpc-web"]


def _endpoints(dispatcher: Dispatcher) -> dict[str, Any]:
    return {
        method.path: _endpoint(dispatcher, service, method)
        for service in services()
        for method in service.methods.values()
    }


def _endpoint(dispatcher: Dispatcher, service: Service, method: Method) -> Any:
    def begin(context: RequestContext[Any, Any]) -> Call:
        time_left = context.timeout_ms and context.timeout_ms / 1000
        peer = context.client_address or ""
        return Call(service.game, method, "http", peer, context.request_headers, time_left)

    async def answer(request: _Request, context: RequestContext[Any, Any]) -> bytes:
        with _connect_errors():
            return await dispatcher.answer(begin(context), *request)

    async def stream(request: _Request, context: RequestContext[Any, Any]) -> AsyncIterator[bytes]:
        # Or nginx would hold the answers back until its buffer was full.
        context.response_headers["x-accel-buffering"] = "no"
        with _connect_errors():
            async with aclosing(dispatcher.answers(begin(context), *request)) as responses:
                async for response in responses:
                    yield response

    info = MethodInfo(
        name=method.name,
        service_name=service.name,
        input=_Request,
        output=bytes,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    return Endpoint.server_stream(info, stream) if method.streams else Endpoint.unary(info, answer)


@contextmanager
def _connect_errors() -> Iterator[None]:
    try:
        yield
    except FailedCallError as failure:
        status = failure.status
        details = [wkt.Any(type_url=each.type_url, value=each.value) for each in status.details]
        raise ConnectError(Code[failure.code.name], status.message, details) from None
