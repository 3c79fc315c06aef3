import contextlib
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import frogai
from frogai._model import registry
from frogai.client import Client, ServerError
from frogai.v1 import bullfrogs_pb2, bullfrogs_pb2_grpc
from tests.kits import example_state
from tests.server.harness import SERVED, example_view, metric, serving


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
