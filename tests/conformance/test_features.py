"""What the learned evaluator is told of every game that has one."""

import pytest

from frogai._model.internals import data_of, engine_of
from frogai._nn.choice import shipped_weights
from tests import kits

MOST_FEATURES = 256  # that the core has room for
LEARNED = [case for case in kits.setups() if kits.is_trainable(kits.load(*case))]
pytestmark = pytest.mark.parametrize("case", LEARNED, ids=lambda case: f"{case[0]}-{case[1]}")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_features_are_in_range_and_none_is_dropped(case, version):
    for state, _ in kits.moments(*case, 200):
        engine = engine_of(state.game)
        temperature, seats = engine.features_of(data_of(state), 0, version)
        assert temperature > 0
        for _, features in seats:
            assert len(features) < MOST_FEATURES - 1
            assert all(0 <= index < engine.feature_counts[version - 1] for index, _ in features)


def test_features_hold_nothing_that_the_viewer_cannot_know(case):
    for state, _ in kits.moments(*case, 100):
        engine = engine_of(state.game)
        for viewer in range(engine.players):
            other_world = engine.world_of(engine.view_of(data_of(state), viewer), 1)
            described = engine.features_of(data_of(state), viewer)
            assert engine.features_of(other_world, viewer) == described


def test_the_policy_reads_nothing_that_the_mover_cannot_know(case):
    for state, _ in kits.moments(*case, 100):
        engine, network = engine_of(state.game), shipped_weights(state.game).network
        other_world = engine.world_of(engine.view_of(data_of(state), max(state.player, 0)), 1)
        assert network.policy_of(engine, other_world) == network.policy_of(engine, data_of(state))


def test_no_seat_ends_with_more_points_than_a_winner(case):
    end, _ = kits.history(*case)[-1]
    _, seats = engine_of(end.game).features_of(data_of(end), 0)
    points = [points for points, _ in seats]
    if end.game.players == 1:
        assert points == pytest.approx(end.payoffs())
    elif max(end.payoffs()) == 1:
        assert points[list(end.payoffs()).index(1)] == pytest.approx(max(points))
