"""One way to make a call, over gRPC or over HTTP, for the clients of the load test."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Protocol

import grpc
import pyqwest
from connectrpc.client import ConnectClient
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.protocol import ProtocolType
from grpc import StatusCode

from benchmarks.serving import Server
from frogai._rpc.services import Method

Outcome = tuple[StatusCode, list[Any]]  # with every response


class Caller(Protocol):
    async def __call__(
        self, method: Method, request: Any, timeout: float, request_id: str
    ) -> Outcome: ...


@asynccontextmanager
async def over_grpc(server: Server) -> AsyncIterator[Caller]:
    async def call(method: Method, request: Any, timeout: float, request_id: str) -> Outcome:
        kind: Any = channel.unary_stream if method.streams else channel.unary_unary
        stub = kind(
            method.path, method.request_type.SerializeToString, method.response_type.FromString
        )
        sent = stub(request, timeout=timeout, metadata=[("x-request-id", request_id)])
        try:
            return StatusCode.OK, [each async for each in sent] if method.streams else [await sent]
        except grpc.aio.AioRpcError as error:
            return error.code(), []

    own_connection = [("grpc.use_local_subchannel_pool", 1)]
    async with grpc.aio.insecure_channel(server.address, own_connection) as channel:
        await asyncio.wait_for(channel.channel_ready(), 10)
        yield call


@asynccontextmanager
async def over_http(server: Server, *, as_json: bool) -> AsyncIterator[Caller]:
    """Connect with JSON, or else gRPC-Web."""

    async def call(method: Method, request: Any, timeout: float, request_id: str) -> Outcome:
        arguments: dict[str, Any] = {
            "request": request,
            "method": _info(method),
            "headers": {"x-request-id": request_id},
            "timeout_ms": round(timeout * 1000),
        }
        try:
            if method.streams:
                stream: AsyncIterator[Any] = client.execute_server_stream(**arguments)
                return StatusCode.OK, [each async for each in stream]
            return StatusCode.OK, [await client.execute_unary(**arguments)]
        except ConnectError as error:
            name = "CANCELLED" if error.code == Code.CANCELED else error.code.name
            return StatusCode[name], []

    async with pyqwest.HTTPTransport() as transport:
        client = ConnectClient(
            f"http://{server.http}",
            codec=google_protobuf_json_codec() if as_json else google_protobuf_binary_codec(),
            protocol=ProtocolType.CONNECT if as_json else ProtocolType.GRPC_WEB,
            http_client=pyqwest.Client(transport),
        )
        yield call


def _info(method: Method) -> MethodInfo[Any, Any]:
    return MethodInfo(
        name=method.name,
        service_name=method.path.split("/")[1],
        input=method.request_type,
        output=method.response_type,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
