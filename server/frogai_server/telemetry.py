"""A log line for each call, and Prometheus metrics."""

import functools
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from grpc import StatusCode
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from frogai._base.errors import listening_cause
from frogai_server import ports
from frogai_server.calls import Call
from frogai_server.log import dropped_lines, log_event
from frogai_server.scheduling.cores import Cores
from frogai_server.statuses import summary_of

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Telemetry:
    def __init__(self, cores: Cores) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(dropped_lines)
        calls = Counter(
            "frogai_calls", "Calls ended.", ["game", "method", "code"], registry=registry
        )
        seconds = Histogram(
            "frogai_call_seconds",
            "From a call's arrival to its end.",
            ["game", "method"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._queued = Histogram(
            "frogai_queue_seconds",
            "From a search's arrival to its start.",
            buckets=_BUCKETS,
            registry=registry,
        )
        simulations = Counter("frogai_simulations", "Simulations run.", ["game"], registry=registry)
        busy = Gauge("frogai_busy_cores", "Cores that searches hold.", registry=registry)
        busy.set_function(lambda: cores.busy)
        waiting = Gauge("frogai_queued_searches", "Searches that wait.", registry=registry)
        waiting.set_function(lambda: cores.waiting)
        # Finding a series by its labels costs more than adding to it.
        self._calls = functools.cache(calls.labels)
        self._seconds = functools.cache(seconds.labels)
        self._simulations = functools.cache(simulations.labels)

    def record(self, call: Call, code: StatusCode, error: Exception | None) -> None:
        elapsed = call.elapsed
        self._calls(call.game, call.method.name, code.name).inc()
        self._seconds(call.game, call.method.name).observe(elapsed)
        if call.queued is not None:
            self._queued.observe(call.queued)
            self._simulations(call.game).inc(call.simulations)
        is_fault = code == StatusCode.INTERNAL
        log_event(
            "call",
            "error" if is_fault else "info",
            game=call.game,
            method=call.method.name,
            code=code.name,
            seconds=round(elapsed, 6),
            transport=call.transport,
            peer=call.peer,
            request_id=call.request_id,
            bot=call.bot,
            seed=call.seed,
            queued=call.queued and round(call.queued, 6),
            simulations=None if call.queued is None else call.simulations,
            error=error and summary_of(error),
            traceback="".join(traceback.format_exception(error)) if is_fault else None,
        )

    @contextmanager
    def page(self, host: str, port: int) -> Iterator[str]:
        """Serves the metrics, and gives their URL."""
        try:
            server, _ = start_http_server(port, host, self.registry)
        except OSError as error:
            cause = listening_cause(error)
            raise ports.cannot_listen("--metrics-port", host, port, cause) from None
        server.handle_error = _log_failed_scrape  # type: ignore[method-assign]
        try:
            yield f"http://{ports.join(host, server.server_port)}/metrics"
        finally:
            server.shutdown()
            server.server_close()


def _log_failed_scrape(request: object, client_address: object) -> None:
    log_event("scrape_failed", "warning", error=str(sys.exception()))
