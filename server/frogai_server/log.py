"""The log: lines of JSON on stderr, which the server never waits for."""

import faulthandler
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from prometheus_client import Counter

dropped_lines = Counter(
    "frogai_dropped_log_lines", "Lines that stderr did not take in time.", registry=None
)

_STDERR = 2
_MOST_WAITING = 4096  # events
_GATHERING = 0.02  # seconds, so that a busy server wakes its writer once for many lines
_WHOLE_WRITE = 4096  # bytes that a pipe takes in one piece, on Linux
_LAST_LINES = 1.0  # seconds that an exit waits for stderr


class Event(NamedTuple):
    time: float
    level: str
    name: str
    facts: dict[str, object]

    def line(self) -> str:
        """One line of JSON, in which whatever a client wrote stays inside its string."""
        when = datetime.fromtimestamp(self.time, UTC).isoformat(timespec="microseconds")
        known = {name: value for name, value in self.facts.items() if value is not None}
        return json.dumps({"time": when, "level": self.level, "event": self.name, **known}) + "\n"


sinks: list[Callable[[Event], None]] = []


def log_event(name: str, level: str = "info", **facts: object) -> None:
    for sink in sinks:
        sink(Event(time.time(), level, name, facts))


class Writer:
    """Writes to a file descriptor from its own thread. It drops and counts what would pile up."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: list[Event] = []
        self._dropped = 0  # since the last of those
        self._is_closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def add(self, event: Event) -> None:
        with self._changed:
            if len(self._waiting) < _MOST_WAITING:
                self._waiting.append(event)
                self._changed.notify()
            else:
                self._dropped += 1
                dropped_lines.inc()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join(_LAST_LINES)

    def _run(self) -> None:
        while events := self._take():
            # No more at once than a pipe takes whole, so that an exit leaves no line half written.
            batch = ""
            for line in map(Event.line, events):
                if len(batch) + len(line) > _WHOLE_WRITE:
                    self._write(batch.encode())
                    batch = ""
                batch += line
            self._write(batch.encode())
            time.sleep(_GATHERING)

    def _take(self) -> list[Event]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            events, self._waiting = self._waiting, []
            if self._dropped:
                events.append(Event(time.time(), "warning", "dropped", {"lines": self._dropped}))
                self._dropped = 0
            return events

    def _write(self, batch: bytes) -> None:
        while batch:
            try:
                batch = batch[os.write(self._descriptor, batch) :]
            except BlockingIOError:
                time.sleep(_GATHERING)
            except OSError:
                dropped_lines.inc(batch.count(b"\n"))
                return


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Takes over stderr. Whatever else writes to it, gRPC's C core included, becomes an event."""
    with ExitStack() as stack:
        if sys.stderr:
            stderr = os.dup(_STDERR)  # never closed, since the writer may be stuck on it for good
            faulthandler.enable(stderr)
            writer = Writer(stderr)
            stack.callback(writer.close)
            sinks.append(writer.add)
            reading, writing = os.pipe()
            relay = threading.Thread(target=_relay, args=[reading], name="stderr", daemon=True)
            relay.start()
            stack.callback(relay.join, _LAST_LINES)
            os.dup2(writing, _STDERR)
            os.close(writing)
            stack.callback(os.dup2, stderr, _STDERR)
        yield


def _relay(descriptor: int) -> None:
    with open(descriptor, encoding="utf-8", errors="replace") as lines:
        for line in lines:
            log_event("stderr", "warning", text=line.rstrip("\n"))
