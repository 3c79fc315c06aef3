"""Each game's gRPC service, found from the file that declares its position message."""

import functools
from dataclasses import dataclass
from typing import Any

from google.protobuf import message_factory

from frogai._model import registry


@dataclass(frozen=True)
class Method:
    name: str
    path: str
    request_type: Any
    response_type: Any
    streams: bool  # its responses


@dataclass(frozen=True)
class Service:
    game: str
    name: str  # in full, with its package
    methods: dict[str, Method]


@functools.cache
def service_of(game: str) -> Service | None:
    """The service of a game, by its canonical name. The yardstick games have none."""
    position: Any = registry.adapter_type(game).position_type.DESCRIPTOR
    service = position.file.services_by_name.get(position.name.removesuffix("Position") + "Service")
    if service is None:
        return None
    methods = {
        method.name: Method(
            method.name,
            f"/{service.full_name}/{method.name}",
            message_factory.GetMessageClass(method.input_type),
            message_factory.GetMessageClass(method.output_type),
            method.server_streaming,
        )
        for method in service.methods
    }
    return Service(game, service.full_name, methods)


def services() -> list[Service]:
    return [service for game in registry.NAMES if (service := service_of(game))]
