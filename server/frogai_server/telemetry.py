"""A log line for each call, and Prometheus metrics."""

import json
import logging
import time
import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime

import grpc
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from frogai_server.cores import Cores

log = logging.getLogger("frogai.server")

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


@dataclass
class Call:
    """What is known of one call, filled in as it goes."""

    game: str
    method: str
    peer: str
    request_id: str | None
    timeout: float | None  # seconds from its arrival to its deadline
    arrival: float = field(default_factory=time.monotonic)
    code: grpc.StatusCode = grpc.StatusCode.OK
    error: str | None = None
    traceback: str | None = None
    bot: str | None = None
    seed: int | None = None
    queued: float | None = None  # seconds until its search began
    simulations: int = 0

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.arrival

    def fail(self, code: grpc.StatusCode, error: Exception) -> None:
        self.code = code
        self.error = str(error)
        if code == grpc.StatusCode.INTERNAL:
            self.traceback = "".join(traceback.format_exception(error))


def log_event(event: str, level: int = logging.INFO, **facts: object) -> None:
    """Writes one line of JSON, in which whatever a client wrote stays inside its string."""
    line = {
        "time": datetime.now(UTC).isoformat(timespec="microseconds"),
        "level": logging.getLevelName(level).lower(),
        "event": event,
        **{name: value for name, value in facts.items() if value is not None},
    }
    log.log(level, json.dumps(line))


class Telemetry:
    def __init__(self, cores: Cores) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._calls = Counter(
            "frogai_calls", "Calls ended.", ["game", "method", "code"], registry=registry
        )
        self._seconds = Histogram(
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
        self._simulations = Counter(
            "frogai_simulations", "Simulations run.", ["game"], registry=registry
        )
        busy = Gauge("frogai_busy_cores", "Cores that searches hold.", registry=registry)
        busy.set_function(lambda: cores.busy)
        waiting = Gauge("frogai_queued_searches", "Searches that wait.", registry=registry)
        waiting.set_function(lambda: cores.waiting)

    def record(self, call: Call) -> None:
        elapsed = call.elapsed
        self._calls.labels(call.game, call.method, call.code.name).inc()
        self._seconds.labels(call.game, call.method).observe(elapsed)
        if call.queued is not None:
            self._queued.observe(call.queued)
            self._simulations.labels(call.game).inc(call.simulations)
        log_event(
            "call",
            logging.ERROR if call.traceback else logging.INFO,
            game=call.game,
            method=call.method,
            code=call.code.name,
            seconds=round(elapsed, 6),
            peer=call.peer,
            request_id=call.request_id,
            bot=call.bot,
            seed=call.seed,
            queued=call.queued and round(call.queued, 6),
            simulations=None if call.queued is None else call.simulations,
            error=call.error,
            traceback=call.traceback,
        )
