"""The games' services over gRPC."""

import asyncio
from contextlib import aclosing
from typing import Any

import grpc
from grpc_status import rpc_status

from frogai._rpc.services import Method, services
from frogai_server import ports
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.dispatcher import Dispatcher
from frogai_server.encodings import Binary
from frogai_server.security import credentials_of
from frogai_server.statuses import FailedCallError
from frogai_server.transports.standard import add_health, add_reflection

Context = grpc.aio.ServicerContext[bytes, bytes]

_BINARY = Binary()
_LONGEST_UNREAD = 1  # seconds


class GrpcServer:
    def __init__(
        self, config: Config, addresses: list[str], dispatcher: Dispatcher, draining: asyncio.Event
    ) -> None:
        self._dispatcher = dispatcher
        self._closing = asyncio.Event()
        credentials = credentials_of(config)
        ports.require_free(addresses, config.port)
        self._server = server = grpc.aio.server(
            options=[
                # Or a second server would silently take half of the first one's connections.
                ("grpc.so_reuseport", 0),
                ("grpc.max_receive_message_length", config.max_message << 10),
                # Or a client's keepalive pings would end its connection during a long search.
                ("grpc.http2.max_ping_strikes", 0),
                ("grpc.keepalive_permit_without_calls", 1),
                # A call waits inside gRPC until the event loop asks for it, and no call says how
                # long it did. gRPC itself refuses those that have waited longer than this.
                ("grpc.server_max_unrequested_time_in_server", _LONGEST_UNREAD),
            ]
        )
        for service in services():
            methods = service.methods.values()
            handlers = {each.name: self._handler(service.game, each) for each in methods}
            server.add_generic_rpc_handlers(
                [grpc.method_handlers_generic_handler(service.name, handlers)]
            )
        add_health(server, draining, self._closing)
        add_reflection(server, self._closing)
        self.address = _bind(server, config, credentials)

    async def start(self) -> None:
        await self._server.start()

    async def stop(self, patience: float) -> None:
        self._closing.set()
        await self._server.stop(patience)

    def _handler(self, game: str, method: Method) -> Any:
        """Messages cross it as bytes, so that one that does not parse is refused like any other."""

        async def answer(request: bytes, context: Context) -> bytes | None:
            headers: dict[str, Any] = dict(context.invocation_metadata() or ())
            call = Call(game, method, "grpc", context.peer(), headers, context.time_remaining())
            try:
                if not method.streams:
                    return await self._dispatcher.answer(call, request, _BINARY)
                async with aclosing(self._dispatcher.answers(call, request, _BINARY)) as responses:
                    async for response in responses:
                        await context.write(response)
            except grpc.aio.InternalError:
                pass  # A write to a client that has gone.
            except FailedCallError as failure:
                status = rpc_status.to_status(failure.status)
                context.set_code(status.code)
                context.set_details(status.details)
                context.set_trailing_metadata(status.trailing_metadata)
            return None

        if method.streams:
            return grpc.unary_stream_rpc_method_handler(answer)
        return grpc.unary_unary_rpc_method_handler(answer)


def _bind(
    server: grpc.aio.Server, config: Config, credentials: grpc.ServerCredentials | None
) -> str:
    address = ports.join(config.host, config.port)
    try:
        if credentials:
            return ports.join(config.host, server.add_secure_port(address, credentials))
        return ports.join(config.host, server.add_insecure_port(address))
    except RuntimeError:
        raise ports.cannot_listen("--port", config.host, config.port, "it is taken") from None
