"""Ports, TLS, the token, health, reflection, metrics and the log."""

import json
import socket

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from frogai import InvalidInputError
from frogai._rpc.services import services
from frogai.client import Client, ServerError
from frogai_server.config import Config
from frogai_server.handlers import HANDLERS
from frogai_server.security import require_guards
from tests.server.harness import (
    PATIENCE,
    SETTINGS,
    Stub,
    endpoint,
    example,
    example_view,
    failure,
    health_of,
    make_certificate,
    metric,
    serving,
)


def refusal(**settings):
    with pytest.raises(InvalidInputError) as caught, serving(**settings):
        pass
    return str(caught.value)


def test_a_second_server_cannot_have_the_port(server, stub):
    port = int(server.address.rpartition(":")[2])
    clash = f"cannot listen on {server.address}: address already in use"
    assert refusal(port=port) == f"--port: {clash}"
    assert refusal(http_port=port) == f"--http-port: {clash}"
    assert refusal(metrics_port=port) == f"--metrics-port: {clash}"
    assert stub.DescribeRules().player_counts


def test_a_refusal_to_listen_is_in_the_systems_words_even_for_a_code_of_windows(monkeypatch):
    def refuse(address, **_):
        raise OSError(10049, f"Not valid here (while attempting to bind on address {address})")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert refusal(port=0) == "--port: cannot listen on 127.0.0.1:0: not valid here"


def test_the_port_is_not_shared_with_a_socket_that_asks_to(server):
    port = int(server.address.rpartition(":")[2])
    with pytest.raises(OSError, match="in use"):
        socket.create_server(("127.0.0.1", port), reuse_port=True)


def test_health_and_reflection_know_every_service(server):
    database = ProtoReflectionDescriptorDatabase(server.channel)
    pool = DescriptorPool(database)
    assert health_of(server.channel) == "SERVING"
    for service in services():
        assert health_of(server.channel, service.name) == "SERVING"
        assert service.name in database.get_services()
        assert len(pool.FindServiceByName(service.name).methods) == len(HANDLERS)


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_describes_all_that_it_lists(server, version):
    name = f"grpc.reflection.{version}.ServerReflection"
    request, response = (
        reflection_pb2.ServerReflectionRequest,
        reflection_pb2.ServerReflectionResponse,
    )
    ask = server.channel.stream_stream(
        f"/{name}/ServerReflectionInfo", request.SerializeToString, response.FromString
    )
    (listing,) = ask(iter([request(list_services="")]))
    names = [service.name for service in listing.list_services_response.service]
    assert name in names
    answers = list(ask(request(file_containing_symbol=each) for each in names))
    assert [each.WhichOneof("message_response") for each in answers] == [
        "file_descriptor_response"
    ] * len(names)


def test_health_does_not_vouch_for_an_unknown_service(server):
    stub = health_pb2_grpc.HealthStub(server.channel)
    request = health_pb2.HealthCheckRequest(service="frogai.v1.ToadService")
    assert failure(stub.Check, request=request).code() == grpc.StatusCode.NOT_FOUND
    assert next(stub.Watch(request)).status == health_pb2.HealthCheckResponse.SERVICE_UNKNOWN


def test_keepalive_pings_never_end_a_connection(server):
    """In HTTP/2's own frames, since a gRPC client would ping only as time passed."""
    settings, ping, go_away, ack = 4, 6, 7, 1

    def frame(kind, payload=b""):
        return len(payload).to_bytes(3) + bytes([kind, 0, 0, 0, 0, 0]) + payload

    with (
        socket.create_connection(endpoint(server.address), PATIENCE) as connection,
        connection.makefile("rb") as frames,
    ):
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(settings))
        for _ in range(20):
            connection.sendall(frame(ping, bytes(8)))
            while True:
                header = frames.read(9)
                frames.read(int.from_bytes(header[:3]))
                assert header[3] != go_away
                if (header[3], header[4]) == (ping, ack):
                    break


def test_a_token_guards_the_games_but_not_health(log):
    with serving(token="ribbit") as server:
        assert health_of(server.channel) == "SERVING"
        for header in ("", "ribbit", "Bearer", "Bearer ribbi", "Bearer ribbit2", "Basic ribbit"):
            stub = Stub(server.channel, metadata=[("authorization", header)] if header else [])
            assert failure(stub.DescribeRules).code() == grpc.StatusCode.UNAUTHENTICATED
        assert Stub(server.channel, metadata=[("authorization", "bearer ribbit")]).NewGame()
        with Client(server.address) as client, pytest.raises(ServerError, match="UNAUTHENTICATED"):
            list(client.analyze(example_view()))
    assert "UNAUTHENTICATED" in "".join(log)
    assert "ribbi" not in "".join(log)


def test_tls_serves_only_a_client_that_speaks_it_and_trusts_the_certificate(tmp_path):
    cert, key = make_certificate(tmp_path)
    with serving(tls_cert=cert, tls_key=key, token="ribbit") as server:
        with Client(server.address, tls=cert, token="ribbit") as client:
            assert client.suggest(example_view(), "greedy").turn
        for tls in (False, True):
            with (
                Client(server.address, tls=tls, token="ribbit") as client,
                pytest.raises(ServerError, match="UNAVAILABLE"),
            ):
                client.suggest(example_view(), "greedy")


def test_unusable_tls_files_are_named(tmp_path):
    cert, key = make_certificate(tmp_path)
    assert refusal(tls_cert=key, tls_key=cert).startswith("--tls-cert: must be a PEM certificate")
    assert "lost.pem: cannot be read" in refusal(tls_cert=cert, tls_key=tmp_path / "lost.pem")
    with pytest.raises(InvalidInputError, match="holds no PEM certificate"):
        Client("127.0.0.1:0", tls=key)


@pytest.mark.parametrize(
    ("addresses", "settings", "missing"),
    [
        (["127.0.0.1", "::1"], {}, []),
        (["0.0.0.0"], {}, ["TLS", "token"]),
        (["127.0.0.1", "192.0.2.1"], {"token": "t"}, ["TLS"]),
        (["::"], {"tls_cert": "c", "tls_key": "k"}, ["token"]),
        (["::"], {"tls_cert": "c", "tls_key": "k", "token": "t"}, []),
    ],
)
def test_a_server_beyond_loopback_needs_both_guards_or_a_trusted_network(
    addresses, settings, missing
):
    require_guards(Config(**{**SETTINGS, **settings}, trusted_network=True), addresses)
    try:
        require_guards(Config(**{**SETTINGS, **settings}), addresses)
        cause = ""
    except InvalidInputError as error:
        cause = error.cause
    assert [guard for guard in ("TLS", "token") if guard in cause] == missing
    assert ("--trusted-network" in cause) == bool(missing)


def test_a_server_is_refused_before_it_listens(monkeypatch):
    """The host only seems to be beyond loopback, and no socket is opened for it."""
    monkeypatch.setattr("frogai_server.ports.resolve", lambda _: ["192.0.2.1"])
    monkeypatch.setattr("frogai_server.ports._listener", lambda *_: pytest.fail("it listened"))
    assert refusal(http_port=0).startswith("--host: other machines can reach")


def test_each_call_is_counted_and_is_one_line_of_the_log(log):
    with serving(metrics_port=0) as server:
        stub = Stub(server.channel, metadata=[("x-request-id", '"mine"')])
        report = stub.SuggestMove(position=example(), search={"simulations": 50}).report
        failure(stub.SuggestMove, position=example(), search={"bot": "a\n\x1b[2Jb"})
        assert metric(server, "frogai_calls_total", game="bullfrogs", code="OK") == 1
        assert metric(server, "frogai_calls_total", code="INVALID_ARGUMENT") == 1
        assert metric(server, "frogai_call_seconds_count", method="SuggestMove") == 2
        assert metric(server, "frogai_simulations_total") == report.simulations
    assert all(line.removesuffix("\n").isprintable() for line in log)
    good, bad = (event for event in map(json.loads, log) if event["event"] == "call")
    assert (good["code"], good["request_id"], good["seed"]) == ("OK", '"mine"', report.seed)
    assert bad["error"].startswith("search.bot: unknown bot")
