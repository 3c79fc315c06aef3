"""Starts the server, and drains it."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import asdict, dataclass
from typing import Protocol

from frogai._base.errors import InvalidInputError
from frogai_server import ports
from frogai_server.config import Config
from frogai_server.dispatcher import Dispatcher
from frogai_server.log import log_event, logging_to_stderr
from frogai_server.scheduling.scheduler import Scheduler
from frogai_server.security import require_guards
from frogai_server.telemetry import Telemetry
from frogai_server.transports.grpc_server import GrpcServer

_LAST_ANSWERS = 2.0  # seconds after the grace, for the best so far to reach its clients
# A search's thread needs the GIL for moments only, and should not wait the default 5 ms for it.
_SWITCH_INTERVAL = 0.0005


@dataclass(frozen=True)
class Listening:
    address: str
    http: str | None
    metrics: str | None  # a URL


class Transport(Protocol):
    address: str

    async def start(self) -> None: ...

    async def stop(self, patience: float) -> None:
        """Takes no more calls, and gives those in progress `patience` seconds."""


def serve(config: Config, announce: Callable[[Listening], None]) -> None:
    """Takes over the process and serves until SIGTERM or SIGINT."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    with logging_to_stderr():
        asyncio.run(_serve_until_signalled(config, announce))


async def _serve_until_signalled(config: Config, announce: Callable[[Listening], None]) -> None:
    loop, signalled, hurry = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    def on_signal(number: int, _: object) -> None:
        if number == signal.SIGINT:
            loop.call_soon_threadsafe(hurry.set)
        loop.call_soon_threadsafe(signalled.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    async with running(config, hurry) as listening:
        # Spares each full collection a walk over everything that was imported.
        gc.freeze()
        announce(listening)
        await signalled.wait()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)  # the loop is about to close


@asynccontextmanager
async def running(config: Config, hurry: asyncio.Event | None = None) -> AsyncIterator[Listening]:
    """A server on the present event loop. Leaving the block drains it, with no grace in a hurry."""
    addresses = ports.resolve(config.host)
    require_guards(config, addresses)
    draining = asyncio.Event()
    with ExitStack() as stack:
        scheduler = stack.enter_context(closing(Scheduler(config)))
        telemetry = Telemetry(scheduler.cores)
        dispatcher = stack.enter_context(closing(Dispatcher(config, scheduler, telemetry)))
        http = metrics = None
        if config.metrics_port is not None:
            metrics = stack.enter_context(telemetry.page(config.host, config.metrics_port))
        if config.http_port is not None:
            listeners = ports.listen("--http-port", addresses, config.http_port)
            listeners = [stack.enter_context(listener) for listener in listeners]
            http = _http_server_type()(config, listeners, dispatcher, draining)
        grpc = GrpcServer(config, addresses, dispatcher, draining)
        transports: list[Transport] = [grpc, http] if http else [grpc]
        for transport in transports:
            await transport.start()
        listening = Listening(grpc.address, http.address if http else None, metrics)
        log_event("listening", **asdict(listening), cores=config.cores)
        try:
            yield listening
        finally:
            draining.set()
            grace = 0 if hurry and hurry.is_set() else config.grace
            await _drain(grace, scheduler, dispatcher, transports)
    log_event("stopped")


async def _drain(
    grace: float, scheduler: Scheduler, dispatcher: Dispatcher, transports: list[Transport]
) -> None:
    """The ports stay open while the present calls go on, so that health can say NOT_SERVING.

    A call that still comes is answered, since its retry might well be sent here again.
    """
    log_event("draining", grace=grace)
    loop = asyncio.get_running_loop()
    alarm = loop.call_later(grace, scheduler.wrap_up)
    await dispatcher.finish_present_calls(grace)
    patience = max(alarm.when() - loop.time(), 0) + _LAST_ANSWERS
    await asyncio.gather(*(transport.stop(patience) for transport in transports))
    alarm.cancel()


def _http_server_type() -> Callable[..., Transport]:
    try:
        from frogai_server.transports.http_server import HttpServer
    except ModuleNotFoundError as error:
        cause = f"needs {error.name}: pip install 'frogai[web]'"
        raise InvalidInputError("--http-port", cause) from None
    return HttpServer
