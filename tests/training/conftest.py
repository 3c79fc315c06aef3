import functools
import json

import numpy as np
import pytest

import frogai
from frogai._nn.choice import shipped_weights
from frogai._training.recipe import Recipe
from frogai._training.self_play import SelfPlay
from tests.nn.test_network import SETUPS


@functools.cache
def played(setup, decisions=400, curiosity=0.2):
    game = frogai.load_game(**json.loads(setup))
    recipe = Recipe((game,), simulations=8, curiosity=curiosity)
    games = SelfPlay(game, shipped_weights(game), recipe, decisions, seed=1)()
    vars(games)["held_out"] = np.zeros(len(games.lengths), bool)  # so few cannot spare one
    return games


@pytest.fixture(params=SETUPS, ids=lambda setup: "-".join(map(str, setup.values())))
def games(request):
    """A few games of self-play."""
    return played(json.dumps(request.param))
