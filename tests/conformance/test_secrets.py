import pickle

import pytest

import frogai
from frogai._model.internals import data_of, engine_of
from tests import kits


def test_a_view_that_follows_the_observed_moves_equals_the_states_own(case):
    steps = kits.history(*case)[:1500]
    for seat in range(steps[0][0].game.players):
        view = steps[0][0].view(seat)
        for state, move in steps:
            assert view == state.view(seat)
            assert view.player == state.player
            if move:
                view.apply(state.observe(move, seat))


def test_the_mover_sees_exactly_the_legal_moves(case):
    for state in kits.decisions(*case, 60):
        view = state.view(state.player)
        assert view.legal_moves() == state.legal_moves()
        searched = engine_of(state.game).search_moves_of
        assert searched(data_of(view.sample(1))) == searched(data_of(state))


def test_a_view_is_a_position_too(case):
    for step, (state, _) in enumerate(kits.moments(*case, 50)):
        view = state.view(step % state.game.players)
        assert state.game.view_from(view.to_position(), view.seat) == view
        assert pickle.loads(pickle.dumps(view)) == view


def test_samples_fit_the_view(case):
    pieces = kits.kit(case[0]).pieces
    for step, (state, _) in enumerate(kits.moments(*case, 40)):
        view = state.view(step % state.game.players)
        world = view.sample(step)
        assert world == view.sample(step)
        assert world.view(view.seat) == view
        assert world.player == state.player
        assert state.game.state_from(world.to_position()) == world
        assert pieces(world.to_position()) == pieces(state.to_position())


def test_samples_vary_exactly_when_the_game_has_secrets(case):
    states = [state for state, _ in kits.moments(*case, 30)]
    varied = [
        len({data_of(state.view(0).sample(seed)) for seed in range(12)}) > 1 for state in states
    ]
    secret = [engine_of(state.game).secrets_remain(data_of(state)) for state in states]
    assert any(varied) == any(secret)
    assert not any(varies and not hides for varies, hides in zip(varied, secret, strict=True))


def test_the_true_state_is_not_favoured_among_samples(case):
    """A sampler that could see the truth would give different worlds for look-alike states."""
    for state in kits.decisions(*case, 10):
        view = state.view(state.player)
        assert view.sample(7).view(view.seat).sample(3) == view.sample(3)


@pytest.mark.parametrize(
    "bot",
    [
        "greedy",
        "best:simulations=60,depth=1",
        "best:level=2",
        "mcts:simulations=60",
        "pimc:simulations=60",
        "expectimax:depth=1",
    ],
)
def test_secrets_cannot_change_a_hint(case, bot):
    for state in kits.decisions(*case, 3):
        seat = state.player
        twin = state.view(seat).sample(5)
        hints = [
            frogai.suggest(state.game.view_from(world.to_position(), seat), bot, seed=1)
            for world in (state, twin)
        ]
        assert hints[0].candidates == hints[1].candidates
