"""The promises in game.pxd that searches rely on, and the hints that come of them."""

import pytest

import frogai
from frogai._model.internals import code_of, data_of, engine_of, legal_codes
from tests import kits

BOTS = [
    "random",
    "greedy",
    "best:simulations=1,depth=1",
    "best:simulations=300",
    "best:level=1",
    "mcts:simulations=300",
    "graph:eval=heuristic,simulations=200,finish=on",
    "mcts:simulations=20,eval=rollout,threads=2",
    "pimc:simulations=100",
    "expectimax:depth=2,worlds=2,samples=4",
    "expectimax:seconds=1e-9",
    "mcts:seconds=1e-9",
]


def test_search_moves_are_some_of_the_legal_moves(case):
    for state in kits.decisions(*case, 300):
        searched = engine_of(state.game).search_moves_of(data_of(state))
        assert 0 < len(searched) == len(set(searched))
        assert set(searched) <= {code_of(move) for move in state.legal_moves()}


def test_distinct_moves_are_legal_and_all_are_there_while_secrets_remain(case):
    for state in kits.decisions(*case, 100):
        engine, world = engine_of(state.game), data_of(state)
        distinct, legal = engine.distinct_moves_of(world), engine.moves_of(world)
        assert set() < set(distinct) <= set(legal)
        assert distinct == legal or not engine.secrets_remain(world)


def test_quiescing_plays_only_the_movers_own_legal_moves_and_no_secret_ones(case):
    for state in kits.decisions(*case, 100):
        engine, worlds = engine_of(state.game), {data_of(state)}
        quiet = engine.quiesced(data_of(state))
        while worlds and quiet not in worlds:
            worlds = {
                engine.after(world, move)
                for world in worlds
                if engine.player_of(world) == state.player and not engine.is_secret_choice(world)
                for move in engine.moves_of(world)
            }
        assert quiet in worlds
        assert engine.quiesced(quiet) == quiet


def test_a_choice_that_is_said_to_be_open_is_the_same_in_every_world(case):
    for state, _ in kits.moments(*case, 200):
        engine, world = engine_of(state.game), data_of(state)
        if not engine.is_secret_choice(world):
            other = data_of(state.view((state.player + 1) % engine.players).sample(1))
            assert engine.moves_of(other) == engine.moves_of(world)
            assert engine.search_moves_of(other) == engine.search_moves_of(world)
            assert engine.outcomes_of(other) == engine.outcomes_of(world)
            assert all(engine.sight(world, move)[1] == move for move in legal_codes(state))


def test_the_evaluator_stays_in_range_and_mirrors_two_sides(case):
    game = kits.load(*case)
    low, high = game.payoff_range
    for state, _ in kits.moments(*case, 300):
        evaluation = engine_of(game).evaluation_of(data_of(state))
        assert all(low <= payoff <= high and 0 <= margin <= 1 for payoff, margin in evaluation)
        by_side = dict(zip(game.sides, evaluation, strict=True))
        assert evaluation == [by_side[side] for side in game.sides]
        if len(by_side) == 2:
            assert by_side[0][0] + by_side[1][0] == pytest.approx(low + high, abs=1e-4)
            assert by_side[0][1] + by_side[1][1] == pytest.approx(1, abs=1e-4)


def test_a_turn_that_ends_the_game_was_known_to_be_able_to(case):
    for seed in range(3):
        *earlier, (last, _), _ = kits.play(kits.load(*case), seed, greed=0.3 * seed)
        turn = [last]
        while earlier and earlier[-1][0].player == last.player:
            turn.append(earlier.pop()[0])
        assert last.player < 0 or all(
            engine_of(state.game).may_end(data_of(state)) for state in turn
        )


@pytest.mark.parametrize("bot", BOTS)
def test_every_candidate_is_a_whole_legal_turn(case, bot):
    for state in kits.decisions(*case, 3):
        seat = state.player
        low, high = state.game.payoff_range
        hint = frogai.suggest(state.view(seat), bot, seed=3)
        for candidate in hint.candidates:
            assert low <= candidate.value <= high
            after = state.copy()
            for move in candidate.turn:
                assert after.player == seat
                after.apply(move)
            assert after.player != seat
        turns = [candidate.turn for candidate in hint.candidates]
        fork = next((n for n, move in enumerate(hint.turn) if move != turns[-1][n]), 0)
        assert len({turn[fork] for turn in turns}) == len(turns)
