"""Play through a real server, with nothing but the generated stubs."""

import random

import grpc
import pytest

import frogai
from tests.server.harness import SERVED, Stub, example, failure


def texts(moves):
    return [move.text for move in moves]


@pytest.mark.parametrize(
    ("game", "setup"), [*((game, {}) for game in SERVED), ("bullfrogs", {"players": 1})]
)
def test_a_whole_game_is_played_from_hints(server, game, setup):
    stub = Stub(server.channel, game)
    position = stub.NewGame(setup=setup, seed=1).position
    for seed in range(10_000):
        if seed % 16 == 0:
            view = stub.GetView(position=position, seat=position.to_move.seat).position
            search = {"simulations": 20, "depth": 1, "seed": seed}
            turn = stub.SuggestMove(position=view, search=search).turn
            assert turn[0] in stub.ListMoves(position=view).moves
        else:
            search = {"bot": "greedy", "seed": seed, "candidates": 1}
            turn = stub.SuggestMove(position=position, search=search).turn
        applied = stub.ApplyMoves(position=position, moves=turn, seed=seed)
        assert [event.move for event in applied.events[: len(turn)]] == list(turn)
        position = applied.position
        if applied.HasField("result"):
            break
    assert position.to_move.nobody
    assert len(applied.result.scores) == len(applied.result.payoffs) == position.setup.players
    assert applied.result.description
    assert not stub.ListMoves(position=position).moves
    refusal = failure(stub.SuggestMove, position=position)
    assert refusal.code() == grpc.StatusCode.FAILED_PRECONDITION
    assert "over" in refusal.details()


@pytest.mark.parametrize("game", SERVED)
def test_a_move_may_be_sent_as_text_or_as_typed_fields(server, game):
    stub = Stub(server.channel, game)
    position = example(game)
    move = random.Random(1).choice(stub.ListMoves(position=position).moves)
    assert move.description
    by_text = stub.ApplyMoves(position=position, moves=[{"text": f" {move.text.upper()} "}])
    move.ClearField("text")
    assert stub.ApplyMoves(position=position, moves=[move]) == by_text


@pytest.mark.parametrize("game", SERVED)
def test_the_rules_come_with_a_setup_that_starts_the_default_game(server, game):
    stub = Stub(server.channel, game)
    rules = stub.DescribeRules()
    assert rules.frogai_version == frogai.__version__
    assert rules.how_to_play == frogai.load_game(game).how_to_play
    assert tuple(rules.seat_names) == frogai.load_game(game).seat_names
    assert rules.setup == stub.NewGame().position.setup
    assert rules.setup.players == rules.player_counts[0]
    assert all(setting.description and setting.provenance for setting in rules.components)


def test_an_overridden_component_is_marked(stub):
    rules = stub.DescribeRules(setup={"components": {"frogs": 9}})
    (frogs,) = (setting for setting in rules.components if setting.key == "frogs")
    assert (frogs.value.number_value, frogs.provenance) == (9, frogs.PROVENANCE_OVERRIDDEN)


def test_without_a_seed_chance_is_left_to_the_client(stub):
    start = stub.NewGame()
    assert start.position.to_move.chance
    assert not start.events
    outcomes = stub.ListMoves(position=start.position).moves
    assert sorted(move.probability for move in outcomes) == [0.3, 0.3, 0.4]
    assert stub.ApplyMoves(position=start.position, moves=outcomes[:1]).position.to_move.chance
    refusal = failure(stub.SuggestMove, position=start.position)
    assert refusal.code() == grpc.StatusCode.FAILED_PRECONDITION


def test_a_decision_has_no_probability(stub):
    moves = stub.ListMoves(position=example()).moves
    assert moves
    assert not any(move.HasField("probability") for move in moves)


def test_a_seed_rolls_the_chance_that_the_moves_leave_open(stub):
    start = stub.NewGame().position
    first = {"text": "draw 2/5"}
    dealt = stub.ApplyMoves(position=start, moves=[first], seed=3)
    assert len(dealt.events) == 6
    assert dealt.events[0].move.text == "draw 2/5"
    played = stub.ApplyMoves(position=start, moves=[first, {"text": "play 2/5 1,1"}], seed=3)
    assert played.events[:6] == dealt.events[:]
    assert played.events[6].by.WhichOneof("who") == "seat"


def test_one_seed_repeats_in_one_position_and_not_in_another(stub):
    assert stub.NewGame(seed=0) == stub.NewGame(seed=0)
    deals = [stub.NewGame(setup={"components": {"frogs": n}}, seed=0) for n in range(8, 14)]
    assert len({tuple(event.move.text for event in deal.events) for deal in deals}) > 1


def test_a_client_that_follows_what_its_seat_saw_has_that_seats_view(stub):
    dealt = stub.NewGame(seed=5)
    assert [list(event.seen_by) for event in dealt.events] == [[0]] * 3 + [[1]] * 3
    seen = [event.move if 1 in event.seen_by else event.masked for event in dealt.events]
    assert texts(seen[:3]) == ["draw ?"] * 3
    followed = stub.ApplyMoves(position=stub.NewGame().position, moves=seen).position
    assert followed == stub.GetView(position=dealt.position, seat=1).position != dealt.position


def test_a_move_that_all_saw_has_no_mask(stub):
    move = stub.ListMoves(position=example()).moves[0]
    (event,) = stub.ApplyMoves(position=example(), moves=[move]).events
    assert list(event.seen_by) == [0, 1]
    assert not event.HasField("masked")


def test_a_hint_is_the_same_with_or_without_the_rivals_secrets(stub):
    state = stub.NewGame(seed=5).position
    view = stub.GetView(position=state, seat=0).position
    search = {"simulations": 200, "seed": 1}
    hints = [stub.SuggestMove(position=position, search=search) for position in (state, view)]
    assert hints[0].candidates == hints[1].candidates
    assert hints[0].turn == hints[0].candidates[0].turn
