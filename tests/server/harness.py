"""Real servers on loopback, inside the tests' own process, and the generated stubs to call them."""

import asyncio
import contextlib
import functools
import importlib
import subprocess
import threading
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import grpc
import pytest
from google.rpc.error_details_pb2 import BadRequest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_status import rpc_status

import frogai
from benchmarks.serving import read_metric
from frogai._rpc.services import services
from frogai_server.config import Config
from frogai_server.server import running

SERVED = [service.game for service in services()]
PATIENCE = 60  # seconds, which only a failing test uses up
PAGE = "https://app.example"  # an origin that the shared server allows
# Limited by the server's ceiling alone, which is beyond the tests' patience.
ENDLESS = {"bot": "mcts:eval=rollout,memory=8", "simulations": 100_000_000}

SETTINGS = {
    "host": "127.0.0.1",
    "port": 0,
    "http_port": None,
    "origins": (),
    "metrics_port": None,
    "cores": 2,
    "queue": 4,
    "max_seconds": 600,
    "max_simulations": 100_000_000,
    "max_threads": 1,
    "max_memory": 256,
    "max_message": 1024,
    "grace": 0,
    "tls_cert": None,
    "tls_key": None,
    "token": None,
}


@functools.cache
def _loop():
    """gRPC wants one event loop in a process."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def on_loop(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result(PATIENCE)


@contextlib.contextmanager
def serving(**settings):
    server = running(Config(**{**SETTINGS, **settings}))
    listening = on_loop(server.__aenter__())
    try:
        with grpc.insecure_channel(listening.address) as channel:
            yield SimpleNamespace(**vars(listening), channel=channel)
    finally:
        on_loop(server.__aexit__(None, None, None))


class Stub:
    """A game's generated stub. `stub.ListMoves(position=...)` builds the request and calls."""

    def __init__(self, channel, game="bullfrogs", metadata=()):
        module = f"frogai.v1.{game.replace('-', '_')}_pb2"
        self._service = game.title().replace("-", "") + "Service"
        self._messages = importlib.import_module(module)
        stubs = importlib.import_module(f"{module}_grpc")
        self._stub = getattr(stubs, f"{self._service}Stub")(channel)
        self._metadata = metadata

    def __getattr__(self, method):
        return functools.partial(self._call, getattr(self._stub, method), method)

    def start_search(self, **fields):
        return self.start("SuggestMove", **fields)

    def start(self, method, **fields):
        return self._call(getattr(self._stub, method).future, method, **fields)

    def _call(self, callable_, method, timeout=PATIENCE, **fields):
        request = getattr(self._messages, f"{self._service}{method}Request")(**fields)
        return callable_(request, timeout=timeout, metadata=self._metadata)


def example(game="bullfrogs"):
    return frogai.load_example(game).to_position()


def example_view(game="bullfrogs"):
    return frogai.load_example(game).game.view_from(example(game))


def failure(method, **fields):
    with pytest.raises(grpc.RpcError) as caught:
        method(**fields)
    return caught.value


def violation(method, **fields):
    """The first field and cause that a call is refused for."""
    error = failure(method, **fields)
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT, error
    details = BadRequest()
    assert rpc_status.from_call(error).details[0].Unpack(details)
    found = details.field_violations[0]
    assert found.field in error.details()
    return found.field, found.description


def metric(server, name, **labels):
    return read_metric(server.metrics, name, labels)


def await_load(server, busy, queued):
    eventually(
        lambda: (
            metric(server, "frogai_busy_cores") == busy
            and metric(server, "frogai_queued_searches") == queued
        )
    )


def health_of(channel, service=""):
    request = health_pb2.HealthCheckRequest(service=service)
    answer = health_pb2_grpc.HealthStub(channel).Check(request, timeout=PATIENCE)
    return answer.ServingStatus.Name(answer.status)


def endpoint(address):
    """The host and the port of an address or a URL."""
    url = urlsplit(address if "//" in address else f"//{address}")
    return url.hostname, url.port


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1, and its key."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        "-subj /CN=frogai -addext subjectAltName=IP:127.0.0.1"
    )
    try:
        subprocess.run(
            [*command.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
        )
    except FileNotFoundError:
        pytest.skip("needs the openssl command")
    return cert, key
