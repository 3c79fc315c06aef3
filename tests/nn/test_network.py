"""The three forms of the network agree: portable integers, AVX2, and the floats that are fitted."""

import math

import numpy as np
import pytest

import frogai
from _frogai.nn.network import Network, has_avx2
from _frogai.training.self_play import SelfPlay
from frogai._model.internals import data_of, engine_of
from frogai._nn.weights import fastest_network, layers_for, shipped_weights
from frogai._training.model import _POINTS_WEIGHT, Model
from frogai._training.samples import Samples
from tests import kits

SETUPS = [
    ("bullfrogs", 1),
    ("bullfrogs", 2),
    ("bullfrogs", 4),
    ("jumping-frog", 3),
    ("froggy-bottom", 2),
    ("cosmic-frog", 6),
]


@pytest.fixture(params=SETUPS, ids=str)
def game(request):
    return frogai.load_game(*request.param)


def worlds(game):
    return [data_of(state) for state, move in kits.play(game, seed=1) if move][::3][:200]


def batch_of(game, network, count):
    samples = Samples.blank(engine_of(game), count)
    SelfPlay(engine_of(game), network, seed=1, breadth=1, curiosity=0.2, trace=0.5).fill(samples)
    return samples.as_batch()


@pytest.mark.needs_processor
@pytest.mark.skipif(not has_avx2(), reason="this processor has no AVX2")
@pytest.mark.parametrize("weights", ["shipped", "random, so that every sum overflows"])
def test_avx2_gives_the_same_bits_as_the_portable_code(game, weights):
    layers = shipped_weights(game).layers
    if weights != "shipped":
        layers = {name: np.random.default_rng(1).bytes(len(data)) for name, data in layers.items()}
    fast, portable = fastest_network(layers), Network(**layers)
    assert type(fast) is not type(portable)
    for world in worlds(game):
        assert fast.prediction_of(engine_of(game), world, 0) == portable.prediction_of(
            engine_of(game), world, 0
        )


def test_the_integers_agree_with_the_floats_that_were_fitted(game):
    engine, weights = engine_of(game), shipped_weights(game)
    model = Model.from_integers(engine.feature_count, weights.layers)
    assert model.to_integers() == weights.layers
    for world in worlds(game):
        temperature, seats = engine.features_of(world, 0)
        samples = Samples.blank(engine, 1)
        features = [feature for _, listed in seats for feature in listed]
        samples.starts[:] = np.cumsum([0, *(len(listed) for _, listed in seats)])
        samples.indices[: len(features)], samples.amounts[: len(features)] = np.transpose(features)
        samples.temperatures[:], samples.guesses[0] = temperature, [points for points, _ in seats]
        samples.points[:] = 0
        floats = model.run(samples.as_batch())
        points, payoffs = np.transpose(weights.network.prediction_of(engine, world, 0))
        assert points / temperature == pytest.approx(floats.points[0], abs=0.05)
        if game.players > 1:
            assert payoffs == pytest.approx(floats.chances[0], abs=0.02)


def test_an_untrained_network_repeats_the_first_guess(game):
    engine = engine_of(game)
    model = Model.untrained(engine.feature_count, np.random.default_rng(1))
    network = fastest_network(model.to_integers())
    for world in worlds(game):
        guesses = [points for points, _ in engine.features_of(world, 0)[1]]
        found = [points for points, _ in network.prediction_of(engine, world, 0)]
        assert found == pytest.approx(guesses, abs=1e-4)


@pytest.mark.parametrize("layer", layers_for(1))
def test_the_gradient_is_the_slope_of_the_loss(game, layer):
    weights = shipped_weights(game)
    random = np.random.default_rng(1)
    model = Model.from_integers(engine_of(game).feature_count, weights.layers)
    # Noise in double precision, so that no two seats tie and a tiny step can be measured.
    model.layers = {
        name: array + random.normal(0, 0.01, array.shape) for name, array in model.layers.items()
    }
    whole = batch_of(game, weights.network, 150)
    features = whole.features.astype(float)
    features.data *= random.uniform(0.99, 1.01, features.data.shape)
    batch = whole._replace(features=features)

    def loss():
        activity = model.run(batch)
        error = activity.points - batch.points
        if game.players > 1:
            error -= error.mean(axis=1, keepdims=True)
        huber = np.where(abs(error) < 3, error**2 / 2, 3 * abs(error) - 4.5)
        entropy = -(batch.payoffs * np.log(activity.chances))
        return (_POINTS_WEIGHT * huber + entropy).sum() / len(error)

    direction = random.normal(0, 1, model.layers[layer].shape)
    gradient = (model.gradients(batch)[0][layer] * direction).sum()
    before = loss()
    model.layers[layer] += 1e-8 * direction
    assert (loss() - before) / 1e-8 == pytest.approx(gradient, rel=0.01, abs=1e-5)


def test_the_chances_that_self_play_teaches_add_up(game):
    batch = batch_of(game, shipped_weights(game).network, 2000)
    assert all(math.isfinite(total) for total in batch.points.sum(axis=1))
    if game.players > 1:
        assert batch.payoffs.sum(axis=1) == pytest.approx(1, abs=1e-3)
    else:
        assert batch.payoffs.mean() > 20


def test_a_network_refuses_another_games_features():
    network = shipped_weights(frogai.load_game("bullfrogs")).network
    pig = engine_of(frogai.load_game("pig"))
    with pytest.raises(ValueError, match="not made for this game"):
        network.prediction_of(pig, pig.initial(), 0)
