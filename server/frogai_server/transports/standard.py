"""gRPC's standard services, health and reflection. Their streams never hold up a shutdown."""

import asyncio
import functools
from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf import descriptor_pool, text_format
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_health.v1 import health, health_pb2_grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha import reflection, reflection_pb2

from frogai._rpc.services import services

_REFLECTION_V1 = reflection.SERVICE_NAME.replace("v1alpha", "v1")


class Health(health_pb2_grpc.HealthServicer):  # type: ignore[misc]
    def __init__(self, draining: asyncio.Event, closing: asyncio.Event) -> None:
        self._names = {"", *(service.name for service in services())}
        self._draining = draining
        self._closing = closing

    async def Check(self, request: Any, context: Any) -> Any:  # noqa: N802
        if request.service not in self._names:
            await context.abort(grpc.StatusCode.NOT_FOUND)
        return self._status()

    async def Watch(self, request: Any, context: Any) -> None:  # noqa: N802
        if request.service in self._names:
            await context.write(first := self._status())
            if first.status == first.SERVING:
                await self._draining.wait()
                await context.write(self._status())
        else:
            await context.write(HealthCheckResponse(status="SERVICE_UNKNOWN"))
        await self._closing.wait()

    def _status(self) -> Any:
        return HealthCheckResponse(status="NOT_SERVING" if self._draining.is_set() else "SERVING")


def add_health(server: grpc.aio.Server, draining: asyncio.Event, closing: asyncio.Event) -> None:
    health_pb2_grpc.add_HealthServicer_to_server(Health(draining, closing), server)


def add_reflection(server: grpc.aio.Server, closing: asyncio.Event) -> None:
    """Both versions, which differ only in name. grpcio-reflection has just v1alpha."""
    _declare_reflection_v1()
    versions = [_REFLECTION_V1, reflection.SERVICE_NAME]
    names = [*(service.name for service in services()), health.SERVICE_NAME, *versions]
    servicer = reflection.aio.ReflectionServicer(names)

    async def converse(requests: AsyncIterator[Any], context: Any) -> None:
        async for response in servicer.ServerReflectionInfo(requests, context):
            await context.write(response)

    async def converse_until_closing(requests: AsyncIterator[Any], context: Any) -> None:
        tasks = [
            asyncio.create_task(each) for each in (converse(requests, context), closing.wait())
        ]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()

    handler = grpc.stream_stream_rpc_method_handler(
        converse_until_closing,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    methods = {"ServerReflectionInfo": handler}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, methods) for name in versions]
    )


@functools.cache
def _declare_reflection_v1() -> None:
    """A client may ask for the description of any service that is listed."""
    alpha = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    renamed = text_format.MessageToString(alpha).replace("v1alpha", "v1")
    descriptor_pool.Default().Add(text_format.Parse(renamed, FileDescriptorProto()))
