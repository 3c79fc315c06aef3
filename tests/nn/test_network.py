"""The forms of the network agree: portable integers, vectors, and the floats that are fitted."""

from dataclasses import replace

import numpy as np
import pytest

import frogai
from _frogai.nn.network import LEVEL_POINTS, Network, vector_extension
from _frogai.training.self_play import SelfPlay
from frogai._model.internals import data_of, engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import fastest_network, network_types
from frogai._training.model import LEAD_WEIGHT, LEVEL_WEIGHT, WORST_ERROR, Model
from frogai._training.samples import Samples
from tests import kits

SETUPS = [
    {"name": "bullfrogs", "players": 1},
    {"name": "bullfrogs", "players": 2},
    {"name": "bullfrogs", "players": 4},
    {"name": "jumping-frog", "players": 3},
    {"name": "froggy-bottom", "players": 2},
    {"name": "cosmic-frog", "players": 6},
    {"name": "cosmic-frog", "players": 4, "teams": [0, 1, 0, 1]},
]


@pytest.fixture(params=SETUPS, ids=lambda setup: "-".join(map(str, setup.values())))
def game(request):
    return frogai.load_game(**request.param)


def worlds(game):
    return [data_of(state) for state, move in kits.play(game, seed=1) if move][::3][:100]


def batch_of(game, network, count, **settings):
    engine = engine_of(game)
    samples = Samples.blank(engine, count)
    player = SelfPlay(engine, network, seed=1, breadth=1, curiosity=0.2, trace=0.5, **settings)
    player.fill(samples, count)
    return samples.as_batch(count, network.feature_count)


def shipped_model(game, extra_width=0):
    weights = shipped_weights(game)
    shape = replace(weights.shape, width=weights.shape.width + extra_width)
    model = Model.untrained(game, shape, np.random.default_rng(1))
    model.inherit(weights)
    return model


@pytest.mark.needs_processor
@pytest.mark.skipif(not vector_extension(), reason="this processor has neither AVX2 nor NEON")
@pytest.mark.parametrize("weights", ["shipped", "random, so that every sum overflows"])
def test_each_vector_extension_gives_the_same_bits_as_the_portable_code(game, weights):
    layers, shape = shipped_weights(game).layers, shipped_weights(game).shape
    if weights != "shipped":
        noise = np.random.default_rng(1).bytes
        layers = {
            name: np.frombuffer(noise(array.nbytes), array.dtype).reshape(array.shape)
            for name, array in layers.items()
        }
    networks = [kind(layers, shape.features) for kind in network_types().values()]
    assert type(fastest_network(layers, shape)) is type(networks[-1]) is not Network
    for world in worlds(game):
        portable, *fast = (each.prediction_of(engine_of(game), world, 0) for each in networks)
        assert all(each == portable for each in fast)
        engine = engine_of(game)
        siblings = [engine.after(world, move) for move in engine.moves_of(world)[:16]]
        portable, *fast = (each.predictions_of(engine, siblings, 0) for each in networks)
        assert all(each == portable for each in fast)


@pytest.mark.needs_processor
@pytest.mark.skipif(not vector_extension(), reason="this processor has neither AVX2 nor NEON")
@pytest.mark.parametrize("players", [2, 3])
def test_the_vector_extensions_agree_at_every_size_of_layer(players):
    game, random = frogai.load_game("jumping-frog", players), np.random.default_rng(1)
    for step in range(1, 9):
        shape = Shape.latest(game, 64 * step, 8 * step)
        layers = {
            name: random.integers(-999, 999, layer.shape, f"i{layer.size}")
            for name, layer in shape.layers(game).items()
        }
        networks = [kind(layers, shape.features) for kind in network_types().values()]
        for world in worlds(game)[:10]:
            portable, *fast = (each.prediction_of(engine_of(game), world, 0) for each in networks)
            assert fast == [portable]


def test_the_integers_agree_with_the_floats_that_were_fitted(game):
    engine, weights, model = engine_of(game), shipped_weights(game), shipped_model(game)
    for name, array in model.to_integers().items():
        assert np.array_equal(array, weights.layers[name])
    sides = list(game.sides)
    for world in worlds(game):
        temperature, seats = engine.features_of(world, 0, weights.shape.features)
        samples = Samples.blank(engine, 1)
        features = [feature for _, listed in seats for feature in listed]
        samples.starts[:] = np.cumsum([0, *(len(listed) for _, listed in seats)])
        samples.indices[: len(features)], samples.amounts[: len(features)] = np.transpose(features)
        samples.temperatures[:] = temperature
        samples.guesses[0, sides] = [points for points, _ in seats]
        floats = model.run(samples.as_batch(1, weights.network.feature_count), game.sides)
        predicted, draw = weights.network.prediction_of(engine, world, 0)
        points, payoffs = np.transpose(predicted)
        expected = floats.leads[0, sides] * temperature + floats.levels[0]
        assert points == pytest.approx(expected, abs=0.05 * (temperature + LEVEL_POINTS))
        assert draw == pytest.approx(floats.draws[0], abs=0.02)
        shares = floats.shares[0, sides]
        if max(sides) == 1:
            shares += floats.draws[0] * (0.5 - shares)
        if game.players > 1:
            assert payoffs == pytest.approx(shares, abs=0.02)


def test_an_untrained_network_repeats_the_first_guess(game):
    engine, shape = engine_of(game), Shape.latest(game, 128, 8)
    model = Model.untrained(game, shape, np.random.default_rng(1))
    network = fastest_network(model.to_integers(), shape)
    for world in worlds(game):
        guesses = [points for points, _ in engine.features_of(world, 0)[1]]
        found = [points for points, _ in network.prediction_of(engine, world, 0)[0]]
        assert found == pytest.approx(guesses, abs=1e-4)


def test_a_network_that_is_widened_says_what_it_said(game):
    engine, wide = engine_of(game), shipped_model(game, extra_width=64)
    network = fastest_network(wide.to_integers(), wide.shape)
    for world in worlds(game):
        said = shipped_weights(game).network.prediction_of(engine, world, 0)
        assert network.prediction_of(engine, world, 0) == said


def test_the_gradient_is_that_of_the_loss(game):
    random = np.random.default_rng(1)
    shape = Shape.latest(game, 64, 8)
    model = Model.untrained(game, shape, random)
    whole = batch_of(game, fastest_network(model.to_integers(), shape), 100)
    # Noise in double precision, so that no two seats tie and a tiny step can be measured.
    model.layers = {
        name: array + random.normal(0, 0.05, array.shape) for name, array in model.layers.items()
    }
    features = whole.features.astype(float)
    features.data *= random.uniform(0.99, 1.01, features.data.shape)
    batch = whole._replace(features=features, draws=random.uniform(0, 0.1, 100))

    def huber(error):
        size = abs(error)
        return np.where(size < WORST_ERROR, size**2 / 2, WORST_ERROR * (size - WORST_ERROR / 2))

    def loss():
        seen, temperatures = model.run(batch, game.sides), batch.temperatures[:, None]
        error = seen.leads - batch.points / temperatures
        if game.players == 1:
            return LEAD_WEIGHT * huber(error).mean()
        wins = batch.payoffs - batch.draws[:, None] / 2 * (max(game.sides) == 1)
        terms = [
            LEAD_WEIGHT * huber(error - error.mean(axis=1, keepdims=True)),
            LEVEL_WEIGHT * huber(((error * temperatures).mean(1) + seen.levels) / LEVEL_POINTS),
            -wins * np.log(seen.shares),
            -batch.draws * np.log(seen.draws) - (1 - batch.draws) * np.log(1 - seen.draws),
        ]
        return sum(term.sum() for term in terms) / len(error)

    for name, layer in model.layers.items():
        direction = random.normal(0, 1, layer.shape)
        gradient = (model.gradients(batch, game.sides)[0][name] * direction).sum()
        before = loss()
        layer += 1e-8 * direction
        assert (loss() - before) / 1e-8 == pytest.approx(gradient, rel=0.01, abs=1e-5), name


def test_a_network_refuses_another_games_features():
    network = shipped_weights(frogai.load_game("bullfrogs")).network
    pig = engine_of(frogai.load_game("pig"))
    with pytest.raises(ValueError, match="not made for this game"):
        network.prediction_of(pig, pig.initial(), 0)
