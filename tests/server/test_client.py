import contextlib
import math
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import frogai
from frogai._base.errors import Fault
from frogai._model import registry
from frogai.client import Client, ServerError, _is_loopback
from frogai.v1 import bullfrogs_pb2, bullfrogs_pb2_grpc
from frogai_server.handlers import HANDLERS, SearchHandler
from tests.kits import example_state
from tests.server.harness import PATIENCE, SERVED, example_view, metric, serving


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


@contextlib.contextmanager
def rival_server(turn):
    """A client of another's server that always answers with `turn`, and the requests it got."""
    requests = []

    class Rival(bullfrogs_pb2_grpc.BullfrogsServiceServicer):
        def SuggestMove(self, request, context):  # noqa: N802
            requests.append(request)
            moves = [{"text": text} for text in turn]
            return bullfrogs_pb2.BullfrogsServiceSuggestMoveResponse(turn=moves)

    with ThreadPoolExecutor(1) as pool:
        rival = grpc.server(pool)
        bullfrogs_pb2_grpc.add_BullfrogsServiceServicer_to_server(Rival(), rival)
        port = rival.add_insecure_port("127.0.0.1:0")
        rival.start()
        try:
            with Client(f"grpc://127.0.0.1:{port}") as client:
                yield client, requests
        finally:
            rival.stop(0).wait()


@pytest.mark.parametrize("game", SERVED)
@pytest.mark.parametrize("bot", ["mcts:simulations=300", "expectimax:depth=1", "greedy"])
def test_a_counted_search_gives_the_same_hint_as_in_process(client, game, bot):
    view = example_view(game)
    remote, local = client.suggest(view, bot, seed=7), frogai.suggest(view, bot, seed=7)
    assert remote.candidates == local.candidates
    for name in ("bot", "simulations", "nodes", "depth", "turns", "seed", "stop_reason"):
        assert getattr(remote.report, name) == getattr(local.report, name)


def test_the_seed_that_the_server_picked_repeats_the_search(client):
    first = client.suggest(example_view(), simulations=50)
    again = client.suggest(example_view(), simulations=50, seed=first.report.seed)
    assert again.candidates == first.candidates


def test_the_servers_refusals_are_frogais_errors(client):
    with pytest.raises(frogai.InvalidInputError) as caught:
        client.suggest(example_view(), "mtcs")
    assert caught.value.field == "search.bot"
    with pytest.raises(frogai.InvalidInputError, match=r"^search\.threads: .* ceiling"):
        list(client.analyze(example_view(), threads=3))


def test_a_hint_needs_the_view_of_the_seat_to_move(client):
    with pytest.raises(frogai.WrongMomentError, match="chance"):
        client.suggest(frogai.load_game("bullfrogs").new_state())
    with pytest.raises(frogai.WrongMomentError, match="seat 1's view"):
        client.suggest(example_state("bullfrogs").view(1))


@pytest.mark.parametrize("game", [game for game in registry.NAMES if game not in SERVED])
def test_a_game_without_a_service_is_refused(client, game):
    with pytest.raises(frogai.InvalidInputError, match="has no gRPC service"):
        client.suggest(example_view(game))


def test_a_server_that_is_not_there_is_a_server_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(address) as client, pytest.raises(ServerError, match=address) as caught:
            client.suggest(example_view())
    assert caught.value.code == "UNAVAILABLE"


def test_another_server_gets_only_the_view_and_need_give_only_a_turn():
    state = example_state("bullfrogs")
    turn = frogai.suggest(state.view(0), "greedy").turn
    with rival_server(map(str, turn)) as (client, requests):
        assert client.suggest(state).turn == turn
    assert requests[0].position == state.view(0).to_position() != state.to_position()


@pytest.mark.parametrize(
    ("extra", "cause"), [(None, "is empty"), ("stop", "comes after the end of the turn")]
)
def test_another_servers_turn_is_checked(extra, cause):
    turn = [*frogai.suggest(example_view(), "greedy").turn, extra] if extra else []
    with (
        rival_server(map(str, turn)) as (client, _),
        pytest.raises(frogai.InvalidInputError, match=rf"^response\.turn.*{cause}"),
    ):
        client.suggest(example_view())


def test_calls_go_round_several_servers_and_outlive_one():
    with serving(metrics_port=0) as kept, contextlib.ExitStack() as stack:
        stopped = stack.enter_context(serving(metrics_port=0))
        with Client(f"ipv4:{stopped.address},{kept.address}") as client:
            for _ in range(20):
                client.suggest(example_view(), "random")
            assert all(metric(each, "frogai_calls_total") for each in (kept, stopped))
            before = metric(kept, "frogai_calls_total")
            stack.close()
            for _ in range(10):
                client.suggest(example_view(), "random")
            assert metric(kept, "frogai_calls_total") == before + 10


def test_a_proxy_setting_does_not_capture_loopback_calls(server, monkeypatch):
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        for name in ("no_proxy", "no_grpc_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{dead_proxy.getsockname()[1]}")
        for address in (server.address, f"ipv4:{server.address}"):
            with Client(address) as client:
                assert client.suggest(example_view(), "random").turn


def test_only_a_target_on_this_machine_skips_the_proxy():
    near = "LocalHost:1 a.localhost 127.9.9.9:1 [::1]:1 ::1 0.0.0.0:1 dns:///localhost:1"
    near += " dns:localhost ipv4:127.0.0.1:1,127.0.0.2:2 ipv6:[::1]:1 [::ffff:127.0.0.1]:1"
    near += " unix:/run/frogai unix-abstract:frogai"
    far = "frogs.example:1 localhost.example:1 ipv4:127.0.0.1:1,192.0.2.1:2 [2001:db8::1]:1"
    far += " dns://127.0.0.1/frogs.example:1"
    assert [each for each in f"{near} {far}".split() if _is_loopback(each)] == near.split()


@pytest.mark.parametrize("address", ["frogs.example:1", "ipv4:127.0.0.1:1,192.0.2.1:2"])
def test_a_token_leaves_this_machine_only_by_tls_or_on_a_trusted_network(address, monkeypatch):
    opened = []
    for kind in ("insecure_channel", "secure_channel"):
        monkeypatch.setattr(grpc, kind, lambda *_, kind=kind: opened.append(kind))
    with pytest.raises(frogai.InvalidInputError, match=r"^token: would travel .* in plain text"):
        Client(address, token="ribbit")
    assert not opened
    Client(address, token="ribbit", tls=True)
    Client(address, token="ribbit", trusted_network=True)
    Client(address)
    Client("localhost:1", token="ribbit")
    assert opened == ["secure_channel", *["insecure_channel"] * 3]


def test_the_client_keeps_trying_a_server_that_is_down():
    """With gRPC's own backoff, the twelfth try would come after some minutes."""
    with socket.create_server(("127.0.0.1", 0)) as down:
        down.settimeout(PATIENCE / 2)
        with Client(f"127.0.0.1:{down.getsockname()[1]}", timeout=0.01) as client:
            with pytest.raises(ServerError):
                client.suggest(example_view())
            for _ in range(12):
                down.accept()[0].close()


@pytest.mark.parametrize("timeout", [math.inf, 1e300, 10**10, pytest.param(10**400, id="10**400")])
def test_a_huge_timeout_has_not_expired(server, timeout):
    with Client(server.address, timeout=timeout) as client:
        assert client.suggest(example_view(), simulations=20).report.simulations > 10


def test_a_closed_client_says_so(client):
    client.close()
    for call in (client.suggest, lambda view: list(client.analyze(view))):
        with pytest.raises(ServerError, match="the client is closed"):
            call(example_view())


@pytest.mark.parametrize(
    ("cause", "all_fit"), [("is wrong", True), ("x" * 900, False)], ids=["short", "long"]
)
def test_as_many_faults_as_fit_in_a_status_reach_the_client(client, monkeypatch, cause, all_fit):
    faults = tuple(Fault(f"position.pads[{index}]", cause) for index in range(20))

    def refuse(*_):
        raise frogai.InvalidInputError(*faults[0], faults[1:])

    monkeypatch.setitem(HANDLERS, "SuggestMove", SearchHandler(refuse))
    with pytest.raises(frogai.InvalidInputError) as caught:
        client.suggest(example_view())
    assert caught.value.faults[:2] == faults[:2]
    assert (caught.value.faults == faults) == all_fit
