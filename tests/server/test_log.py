import json
import os

from frogai_server import log
from tests.server.harness import eventually


def dropped():
    return next(iter(log.dropped_lines.collect())).samples[0].value


def test_what_a_stuck_reader_misses_is_dropped_and_counted(monkeypatch):
    monkeypatch.setattr(log, "_MOST_WAITING", 10)
    reading, writing = os.pipe()
    writer, before = log.Writer(writing), dropped()
    for number in range(1000):
        writer.add(log.Event(0, "info", "call", {"number": number, "error": "x" * 10_000}))
    kept, reported = [], 0
    with os.fdopen(reading) as lines:
        while len(kept) + reported < 1000:
            event = json.loads(next(lines))
            reported += event.get("lines", 0)
            kept += [event["number"]] if event["event"] == "call" else []
    writer.close()
    os.close(writing)
    assert kept == sorted(set(kept))
    assert reported == dropped() - before == 1000 - len(kept) > 900


def test_lines_for_a_reader_that_has_gone_are_counted():
    reading, writing = os.pipe()
    os.close(reading)
    writer, before = log.Writer(writing), dropped()
    writer.add(log.Event(0, "info", "stopped", {}))
    writer.close()
    eventually(lambda: dropped() == before + 1)
    os.close(writing)
