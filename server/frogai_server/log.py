"""The log: lines of JSON on stderr, which the server never waits for."""

import faulthandler
import json
import logging
import os
import select
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

from prometheus_client import Counter

log = logging.getLogger("frogai.server")
dropped_lines = Counter(
    "frogai_dropped_log_lines", "Lines that stderr did not take in time.", registry=None
)

_STDERR = 2
_MOST_WAITING = 4096  # lines
_GATHERING = 0.01  # seconds, so that a busy server wakes its writer once for many lines
_LAST_LINES = 1.0  # seconds that an exit waits for stderr


def log_event(event: str, level: int = logging.INFO, **facts: object) -> None:
    log.log(level, _line(event, level, **facts))


def _line(event: str, level: int, **facts: object) -> str:
    """One line of JSON, in which whatever a client wrote stays inside its string."""
    line = {
        "time": datetime.now(UTC).isoformat(timespec="microseconds"),
        "level": logging.getLevelName(level).lower(),
        "event": event,
        **{name: value for name, value in facts.items() if value is not None},
    }
    return json.dumps(line)


class Writer(logging.Handler):
    """Writes to a file descriptor from its own thread. It drops and counts what would pile up."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._waiting: deque[str] = deque()
        self._unreported = 0  # lines dropped since the last that was kept
        self._has_news = threading.Event()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            self._unreported += 1
            dropped_lines.inc()
            return
        self._report_drops()
        self._waiting.append(record.getMessage())
        self._has_news.set()

    def close(self) -> None:
        if not self._is_closed:
            self._report_drops()
            self._is_closed = True
            self._has_news.set()
            self._thread.join(_LAST_LINES)
        super().close()

    def _report_drops(self) -> None:
        if self._unreported:
            self._waiting.append(_line("dropped", logging.WARNING, lines=self._unreported))
            self._unreported = 0

    def _run(self) -> None:
        while self._waiting or not self._is_closed:
            if not self._waiting:
                self._has_news.wait()
                time.sleep(_GATHERING)
                self._has_news.clear()
            self._write(self._take_batch())

    def _take_batch(self) -> bytes:
        """As many lines as a pipe takes all at once, so that an exit leaves none half written."""
        batch = ""
        while self._waiting and (not batch or len(batch) + len(self._waiting[0]) < select.PIPE_BUF):
            batch += self._waiting.popleft() + "\n"
        return batch.encode()

    def _write(self, batch: bytes) -> None:
        while batch:
            try:
                batch = batch[os.write(self._descriptor, batch) :]
            except BlockingIOError:
                select.select([], [self._descriptor], [])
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
            log.addHandler(writer)
            log.setLevel(logging.INFO)
            log.propagate = False
            reading, writing = os.pipe()
            relay = threading.Thread(target=_relay, args=[reading], name="stderr", daemon=True)
            relay.start()
            stack.callback(relay.join, _LAST_LINES)
            os.dup2(writing, _STDERR)
            os.close(writing)
            stack.callback(os.dup2, stderr, _STDERR)
        yield


def _relay(descriptor: int) -> None:
    with open(descriptor, errors="replace") as lines:
        for line in lines:
            log_event("stderr", logging.WARNING, text=line.rstrip("\n"))
