"""The portable network and the vector kernels give the same bits."""

import numpy as np
import pytest

import frogai
from _frogai.nn.network import Network, vector_extension
from frogai._model.internals import data_of, engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import fastest_network, network_types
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


def test_a_network_refuses_another_games_features():
    network = shipped_weights(frogai.load_game("bullfrogs")).network
    pig = engine_of(frogai.load_game("pig"))
    with pytest.raises(ValueError, match="not made for this game"):
        network.prediction_of(pig, pig.initial(), 0)
