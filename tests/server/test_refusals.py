"""Bad requests get a status that names the field, and the server carries on."""

import grpc
import pytest
from google.protobuf.duration_pb2 import Duration

from frogai_server.handlers import HANDLERS, RulesHandler, rules
from tests.server.harness import SERVED, Stub, example, failure, serving, violation


@pytest.mark.parametrize(
    ("search", "field", "cause"),
    [
        ({"time_limit": Duration()}, "time_limit", "above zero"),
        ({"time_limit": Duration(seconds=-1)}, "time_limit", "above zero"),
        ({"time_limit": Duration(seconds=1, nanos=-1)}, "time_limit", "not a valid Duration"),
        ({"time_limit": Duration(seconds=2**62)}, "time_limit", "at most"),
        ({"time_limit": Duration(seconds=601)}, "time_limit", "ceiling of 600"),
        ({"simulations": 0}, "simulations", "above zero"),
        ({"simulations": 10**9}, "simulations", "ceiling of 100000000"),
        ({"depth": -1}, "depth", "above zero"),
        ({"threads": 0}, "threads", "above zero"),
        ({"threads": 3}, "threads", "ceiling of 2"),
        ({"candidates": 0}, "candidates", "from 1 to 1024"),
        ({"level": 0}, "level", "from 1 to 10"),
        ({"level": 5, "bot": "greedy"}, "level", "only with the bot `best`"),
        ({"level": 5, "bot": "best:level=5"}, "level", "in `bot` too"),
        ({"bot": "mtcs"}, "bot", "did you mean 'mcts'"),
        ({"bot": "mcts:seconds=0"}, "bot", "seconds: must be above zero"),
        ({"bot": "mcts:seconds=601"}, "bot", "ceiling of 600"),
        ({"bot": "mcts:simulations=1e9"}, "bot", "ceiling of 100000000"),
        ({"bot": "mcts:THREADS=3"}, "bot", "ceiling of 2"),
        ({"bot": "mcts:memory=257"}, "bot", "ceiling of 256"),
        ({"bot": "best:Weights=absent"}, "bot", "weights: a server reads no files"),
        ({"bot": "python:this.Class"}, "bot", "only in ladders"),
        ({"bot": " Python :this.Class"}, "bot", "only in ladders"),
    ],
)
def test_a_bad_search_names_its_field(stub, search, field, cause):
    for method in (stub.SuggestMove, lambda **fields: list(stub.Analyze(**fields))):
        found = violation(method, position=example(), search=search)
        assert found[0] == f"search.{field}"
        assert cause in found[1]


def test_a_server_does_not_call_a_grpc_bot(server, stub):
    search = {"bot": f"grpc://{server.address}"}
    field, cause = violation(stub.SuggestMove, position=example(), search=search)
    assert field == "search.bot"
    assert "only in ladders" in cause


@pytest.mark.parametrize("game", SERVED)
def test_every_method_names_a_missing_position_or_a_bad_setup(server, game):
    stub = Stub(server.channel, game)
    position = example(game)
    position.setup.players = 99
    for method in (stub.SuggestMove, stub.ListMoves, stub.ApplyMoves, stub.GetView):
        assert violation(method) == ("position", "is required")
        assert violation(method, position={})[0].startswith("position")
        assert violation(method, position=position)[0] == "position.setup.players"
    for method in (stub.NewGame, stub.DescribeRules):
        assert violation(method, setup={"players": 99})[0] == "setup.players"


def test_an_impossible_position_names_its_field(stub):
    position = example()
    position.players[0].frogs += 1
    assert violation(stub.SuggestMove, position=position)[0].startswith("position.players[0]")


def test_a_view_needs_a_seat_whose_secrets_are_there(stub):
    assert violation(stub.GetView, position=example()) == (
        "seat",
        "is required, unless `spectator` is set",
    )
    assert violation(stub.GetView, position=example(), seat=2)[0] == "seat"
    assert violation(stub.GetView, position=example(), seat=1)[0] == "position.players[1].hand"


def test_a_hint_needs_the_movers_secrets(stub):
    rivals = stub.GetView(position=stub.NewGame(seed=1).position, seat=1).position
    assert violation(stub.SuggestMove, position=rivals)[0] == "position.players[0].hand"


def test_an_illegal_move_is_named_by_its_index(stub):
    legal = stub.ListMoves(position=example()).moves[0]
    field, cause = violation(stub.ApplyMoves, position=example(), moves=[legal, {"text": "stpo"}])
    assert field == "moves[1]"
    assert "the nearest legal move is 'stop'" in cause


def test_the_moves_in_one_call_are_limited(stub):
    moves = [{"text": "stop"}] * (rules.MOST_MOVES + 1)
    assert violation(stub.ApplyMoves, position=example(), moves=moves)[0] == "moves"


def test_bytes_that_are_no_request_are_refused(server):
    call = server.channel.unary_unary("/frogai.v1.BullfrogsService/ListMoves")
    assert "is not a BullfrogsServiceListMovesRequest" in violation(call, request=b"\xff\xff")[1]


def test_a_message_past_the_ceiling_is_refused():
    with serving(max_message=2) as server:
        stub = Stub(server.channel)
        error = failure(stub.ApplyMoves, position=example(), moves=[{"text": "x" * 2048}])
        assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert stub.ListMoves(position=example()).moves


def test_a_default_gives_way_to_a_lower_ceiling():
    with serving(max_seconds=0.01, max_memory=4) as server:
        report = Stub(server.channel).SuggestMove(position=example()).report
    assert {"memory=4", "seconds=0.01"} <= set(report.bot.partition(":")[2].split(","))


def test_a_fault_in_the_server_is_logged_and_not_shown(stub, monkeypatch, log):
    def broken(game, request):
        raise RuntimeError("a private detail")

    monkeypatch.setitem(HANDLERS, "ListMoves", RulesHandler(broken))
    error = failure(stub.ListMoves, position=example())
    assert error.code() == grpc.StatusCode.INTERNAL
    assert "private" not in error.details()
    assert "RuntimeError: a private detail" in log[-1]
    assert stub.NewGame().position.to_move.chance
