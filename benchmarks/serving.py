"""A real `frogai serve` on a free loopback port, for the service's benchmarks and tests."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prometheus_client.parser import text_string_to_metric_families

_PATIENCE = 60  # seconds


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    address: str
    http: str | None
    metrics: str
    log_file: Path

    def log(self) -> list[dict[str, Any]]:
        """The events so far."""
        lines = self.log_file.read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines]

    def metric(self, name: str, **labels: str) -> float:
        return read_metric(self.metrics, name, labels)


def read_metric(url: str, name: str, labels: Mapping[str, str]) -> float:
    """The sum of a metric's samples that have these labels."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=_PATIENCE) as page:
        families = text_string_to_metric_families(page.read().decode())
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


@contextmanager
def server_process(*flags: str, **variables: str) -> Iterator[Server]:
    """The server's only FROGAI_ settings are `variables`."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("FROGAI_")}
    command = [sys.executable, "-m", "frogai", "serve", "--port=0", "--metrics-port=0", "--json"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Path(folder, "log").open("wb") as log,
        subprocess.Popen(
            [*command, *flags],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env={**inherited, **variables},
        ) as process,
    ):
        try:
            assert process.stdout
            if not (announcement := process.stdout.readline()):
                raise RuntimeError(f"the server did not start: {Path(log.name).read_text()}")
            yield Server(process, log_file=Path(log.name), **json.loads(announcement))
        finally:
            process.terminate()
            try:
                process.wait(_PATIENCE)
            finally:
                process.kill()


def percentile(values: Sequence[float], percent: int) -> float:
    """The least value that `percent` in a hundred do not exceed."""
    return sorted(values)[(len(values) * percent + 99) // 100 - 1]


def describe_times(seconds: Sequence[float]) -> str:
    if not seconds:
        return "none measured"
    median, p99, worst = (percentile(seconds, percent) * 1000 for percent in (50, 99, 100))
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms, of {len(seconds)}"


def verdict(passed: bool, claim: str, measured: str) -> bool:
    print(f"{'ok  ' if passed else 'FAIL'}  {claim}: {measured}", flush=True)
    return passed
