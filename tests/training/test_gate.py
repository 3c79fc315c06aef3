import numpy as np
import pytest

import frogai
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import load_weights
from frogai._training.gate import Duel, judged
from tests.nn.test_weights import SAMPLES

pytestmark = pytest.mark.training


def deals(lead, count=200, seed=0):
    random = np.random.default_rng(seed)
    luck = random.normal(0, 0.5, count)
    return np.column_stack([lead + luck + random.normal(0, 0.3, count), luck])


@pytest.mark.parametrize("players", [2, 3])
def test_the_stronger_weights_win_from_either_side(players):
    game = frogai.load_game("bullfrogs", players)
    strong, weak = shipped_weights(game), load_weights(SAMPLES / "v1-bullfrogs.weights")

    def result(new, old):
        return judged([np.array(Duel(game, new, old, frogai.Limits(simulations=4), range(20))())])

    assert result(strong, weak).won
    assert result(weak, strong).lead < -0.3


def test_equal_weights_win_about_one_match_in_twenty():
    assert 10 <= sum(judged([deals(0, seed=seed)]).won for seed in range(400)) <= 32


def test_a_lead_that_luck_would_hide_is_seen():
    assert sum(judged([deals(0.06, seed=seed)]).won for seed in range(100)) > 75
    assert sum(judged([deals(0.06, seed=seed) * [1, 0]]).won for seed in range(100)) < 55


def test_a_gain_at_one_table_does_not_excuse_a_loss_at_another():
    assert judged([deals(0.4), deals(0, seed=1)]).won
    result = judged([deals(0.6), deals(-0.2, seed=1)])
    assert (result.lead > 0.1, result.won) == (True, False)
