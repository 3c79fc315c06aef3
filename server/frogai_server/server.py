"""Starts the server, and drains it."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from frogai._rpc.services import services
from frogai_server import ports
from frogai_server.config import Config
from frogai_server.searches import Searches
from frogai_server.security import credentials_of, exposure_warning
from frogai_server.servicer import Servicer
from frogai_server.telemetry import Telemetry, log, log_event

_LAST_ANSWERS = 2.0  # seconds after the grace, for the best so far to reach its clients
# A search's thread needs the GIL for moments only, and should not wait the default 5 ms for it.
_SWITCH_INTERVAL = 0.0005


@dataclass(frozen=True)
class Listening:
    address: str
    metrics: str | None  # a URL


def serve(config: Config, announce: Callable[[Listening], None]) -> None:
    """Takes over the process and serves until SIGTERM or SIGINT."""
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    sys.setswitchinterval(_SWITCH_INTERVAL)
    asyncio.run(_serve_until_signalled(config, announce))


async def _serve_until_signalled(config: Config, announce: Callable[[Listening], None]) -> None:
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    async with running(config) as listening:
        # Spares each full collection a walk over everything that was imported.
        gc.freeze()
        announce(listening)
        await signalled.wait()


@asynccontextmanager
async def running(config: Config) -> AsyncIterator[Listening]:
    """A server on the present event loop. Leaving the block drains it."""
    credentials = credentials_of(config)
    addresses = ports.resolve(config.host)
    ports.require_free(addresses, config.port)
    with ExitStack() as stack:
        searches = stack.enter_context(closing(Searches(config)))
        telemetry = Telemetry(searches.cores)
        servicer = stack.enter_context(closing(Servicer(config, searches, telemetry)))
        metrics = stack.enter_context(_metrics_page(config, telemetry))
        server, checks = await _assemble(config, servicer)
        listening = Listening(_bind(server, config, credentials), metrics)
        await server.start()
        log_event("listening", address=listening.address, metrics=metrics, cores=config.cores)
        if warning := exposure_warning(config, addresses):
            log_event("exposed", logging.WARNING, warning=warning)
        try:
            yield listening
        finally:
            log_event("draining", grace=config.grace)
            await checks.enter_graceful_shutdown()
            alarm = asyncio.get_running_loop().call_later(config.grace, searches.wrap_up)
            await server.stop(config.grace + _LAST_ANSWERS)
            alarm.cancel()
            searches.wrap_up()
    log_event("stopped")


async def _assemble(
    config: Config, servicer: Servicer
) -> tuple[grpc.aio.Server, health.aio.HealthServicer]:
    server = grpc.aio.server(
        handlers=[servicer.handler(service) for service in services()],
        options=[
            # Or a second server would silently take half of the first one's connections.
            ("grpc.so_reuseport", 0),
            ("grpc.max_receive_message_length", config.max_message << 10),
        ],
    )
    names = [service.name for service in services()]
    checks = health.aio.HealthServicer()
    for name in ["", *names]:
        await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    standard = [health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection([*names, *standard], server)
    return server, checks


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


@contextmanager
def _metrics_page(config: Config, telemetry: Telemetry) -> Iterator[str | None]:
    if config.metrics_port is None:
        yield None
        return
    try:
        page, _ = start_http_server(config.metrics_port, config.host, telemetry.registry)
    except OSError as error:
        cause = str(error.strerror).lower()
        raise ports.cannot_listen(
            "--metrics-port", config.host, config.metrics_port, cause
        ) from None
    try:
        yield f"http://{ports.join(config.host, page.server_port)}/metrics"
    finally:
        page.shutdown()
        page.server_close()
