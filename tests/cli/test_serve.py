import json
import signal
import socket
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.serving import server_process
from frogai._cli import run
from frogai._rpc.responses import to_duration
from tests.server.harness import (
    ENDLESS,
    PATIENCE,
    Stub,
    endpoint,
    eventually,
    example,
    failure,
    serving,
)
from tests.server.web import JSON, connect, path_of

# Imported by the server's interpreter as it starts. It makes any new process an error.
NO_FORKS = """
import sys

def forbid(event, arguments):
    if event in ("os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"):
        raise RuntimeError(event)

sys.addaudithook(forbid)
print("forks are forbidden", file=sys.stderr)
"""


def test_sigterm_drains_the_server_and_it_exits_with_0():
    with (
        server_process("--cores=2", FROGAI_GRACE="0.5", FROGAI_CORES="1") as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        stub = Stub(channel)
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        calls = [stub.start_search(position=example(), search=ENDLESS) for _ in range(3)]
        eventually(lambda: server.metric("frogai_queued_searches") == 1)
        server.process.send_signal(signal.SIGTERM)
        assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
        watch.cancel()
        # The one that never had a core is refused, so that its client tries another server.
        refused, *answered = sorted(calls, key=lambda call: call.code() == grpc.StatusCode.OK)
        assert refused.code() == grpc.StatusCode.UNAVAILABLE
        for report in (call.result().report for call in answered):
            assert report.simulations
            assert report.stop_reason == report.STOP_REASON_CANCELLED
        assert server.process.wait(PATIENCE) == 0
        assert failure(stub.DescribeRules).code() == grpc.StatusCode.UNAVAILABLE
        log = server.log()
    assert [line["event"] for line in log] == ["listening", "draining", *["call"] * 3, "stopped"]
    assert (log[0]["cores"], log[1]["grace"]) == (2, 0.5)


def test_a_server_whose_log_is_not_read_answers_and_stops():
    command = [sys.executable, "-m", "frogai", "serve", "--port=0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            address = json.loads(process.stdout.readline())["address"]
            with grpc.insecure_channel(address) as channel:
                stub = Stub(channel)
                for _ in range(600):  # twice what a pipe holds
                    assert failure(stub.ListMoves).code() == grpc.StatusCode.INVALID_ARGUMENT
            process.terminate()
            assert process.wait(PATIENCE) == 0
            assert 0 < len([json.loads(line) for line in process.stderr]) < 600
        finally:
            process.kill()


def test_the_log_is_all_json_whatever_else_writes_to_stderr():
    with server_process("--http-port=0") as server:
        with socket.create_connection(endpoint(server.metrics)) as reset:
            reset.sendall(b"GET /metr")
            reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        with socket.create_connection(endpoint(server.http)) as garbled:
            garbled.sendall(b"croak\r\n\r\n")
            eventually(lambda: {"scrape_failed", "stderr"} <= {e["event"] for e in server.log()})


def test_the_server_never_forks_and_ctrl_c_stops_it(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_FORKS)
    with (
        server_process("--cores=2", PYTHONPATH=str(tmp_path)) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        for bot in ("mcts", "pimc", "expectimax"):
            search = {"bot": bot, "threads": 2, "time_limit": to_duration(0.02)}
            assert Stub(channel).SuggestMove(position=example(), search=search).turn
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert "forks are forbidden" in server.log_file.read_text()


def test_ctrl_c_waits_neither_for_a_search_nor_for_a_request_that_is_half_sent():
    with (
        server_process("--http-port=0", "--grace=3600", "--max-seconds=3600") as server,
        grpc.insecure_channel(server.address) as channel,
        closing(connect(server)) as slow,
    ):
        slow.request("POST", path_of("NewGame"), "{", {**JSON, "content-length": "2"})
        search = Stub(channel).start_search(position=example(), search=ENDLESS, timeout=None)
        eventually(lambda: server.metric("frogai_busy_cores") == 1)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert search.result().turn


def test_a_port_clash_is_one_clear_line():
    with serving() as server:
        port = server.address.rpartition(":")[2]
        command = [sys.executable, "-m", "frogai", "serve", "--port", port]
        second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert second.returncode == 2
    clash = f"cannot listen on {server.address}: address already in use"
    assert second.stderr == f"frogai: --port: {clash}\n"


@pytest.mark.parametrize(
    "flag",
    [
        "--port=70000",
        "--http-port=70000",
        "--allow-origin=https://app.example",
        "--allow-origin=app.example",
        "--host= ",
        "--cores=0",
        "--queue=-1",
        "--max-seconds=0",
        "--max-seconds=nan",
        "--max-simulations=0",
        "--max-threads=5000",
        "--max-memory=0",
        "--max-message=0",
        "--grace=-1",
        "--tls-cert=cert.pem",
        "--tls-key=key.pem",
        "--token=",
    ],
)
def test_a_bad_flag_is_named(flag, capsys, monkeypatch):
    monkeypatch.setattr("frogai_server.server.serve", lambda *_: None)
    assert run(["serve", flag]) == 2
    assert capsys.readouterr().err.startswith(f"frogai: {flag.partition('=')[0]}: ")


def test_the_default_is_loopback_and_the_environment_sets_flags(monkeypatch):
    configs = []
    monkeypatch.setattr("frogai_server.server.serve", lambda config, _: configs.append(config))
    monkeypatch.setenv("FROGAI_MAX_SECONDS", "2.5")
    monkeypatch.setenv("FROGAI_TOKEN", "ribbit\n")
    assert run(["serve"]) == 0
    assert (configs[0].host, configs[0].port) == ("127.0.0.1", 50051)
    assert (configs[0].max_seconds, configs[0].token) == (2.5, "ribbit")


def test_origins_are_read_as_a_browser_sends_them(monkeypatch):
    configs = []
    monkeypatch.setattr("frogai_server.server.serve", lambda config, _: configs.append(config))
    monkeypatch.setenv("FROGAI_ALLOW_ORIGIN", "HTTPS://App.Example:443/, http://[::1]:3000 *")
    assert run(["serve", "--http-port=0"]) == 0
    assert configs[0].origins == ("https://app.example", "http://[::1]:3000", "*")


def test_the_demo_prints_a_hint_from_a_server():
    demo = Path(__file__).parents[2] / "examples" / "demo.py"
    output = subprocess.check_output([sys.executable, demo], text=True, timeout=PATIENCE)
    assert "--server 127.0.0.1:" in output
    assert "LOG" in output
    assert "\n1. " in output


def test_weights_that_cannot_be_read_are_refused_at_the_start(capsys, tmp_path):
    def refusal():
        assert run(["serve", "--port", "0", "--weights", str(tmp_path)]) == 2
        return capsys.readouterr().err

    assert "holds no .weights file" in refusal()
    (tmp_path / "mine.weights").write_text("ribbit")
    assert "mine.weights" in refusal()


@pytest.mark.parametrize("command", [["hint"], ["evaluate"], ["grade", "--turn", "play 2/5 0,2"]])
def test_a_command_sends_no_token_in_plain_text_unless_the_network_is_trusted(
    command, capsys, monkeypatch
):
    """The server is on loopback, and only seems to be on another machine."""
    monkeypatch.setattr("frogai.client._is_loopback", lambda _: False)
    monkeypatch.setattr("frogai.client._OPTIONS", [("grpc.enable_http_proxy", 0)])
    monkeypatch.setenv("FROGAI_TOKEN", "ribbit")
    with serving(token="ribbit") as server:
        asking = [*command, "--example=bullfrogs", "--simulations=20", "--server", server.address]
        assert run(asking) == 2
        assert "plain text" in capsys.readouterr().err
        assert run([*asking, "--trusted-network"]) == 0
