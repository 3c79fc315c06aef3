import math
from pathlib import Path

import numpy as np
import pytest

import frogai
from _frogai.training.self_play import LONGEST_GAME, SelfPlay
from frogai._model.internals import engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import load_weights
from frogai._training.samples import Samples
from tests.nn.test_network import SETUPS, batch_of

BULLFROGS = frogai.load_game("bullfrogs")
FIRST_NETWORK = load_weights(Path(__file__).parent / "samples/v1-bullfrogs.weights").network
IN_HAND = slice(266, 272)  # among its features


def one_game(seed, network, rival=None):
    engine = engine_of(BULLFROGS)
    samples = Samples.blank(engine, LONGEST_GAME)
    player = SelfPlay(engine, network, seed=seed, breadth=1, curiosity=0, trace=1, rival=rival)
    player.fill(samples, 1)
    return samples.as_batch(player.samples, network.feature_count)


def observers(batch):
    """The seats whose hands are among the features."""
    return set(np.flatnonzero(batch.features[:, IN_HAND].sum(axis=1)) % 2)


@pytest.mark.parametrize("shortlist", [1, 3])
@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_chances_that_self_play_teaches_add_up(setup, shortlist):
    game = frogai.load_game(**setup)
    batch = batch_of(game, shipped_weights(game).network, 2000, shortlist=shortlist)
    assert all(math.isfinite(total) for total in batch.points.sum(axis=1))
    if game.players > 1:
        assert batch.payoffs.sum(axis=1) == pytest.approx(1, abs=1e-3)
    else:
        assert batch.payoffs.mean() > 20


def test_a_game_is_seen_by_one_seat_throughout_and_any_seat_may_be_that_one():
    seen_by = [observers(one_game(seed, FIRST_NETWORK)) for seed in range(10)]
    assert set(map(frozenset, seen_by)) == {frozenset([0]), frozenset([1])}


def test_a_fixed_rival_plays_every_seat_but_the_observers():
    def observers_share(rival):
        games = [one_game(seed, FIRST_NETWORK, rival) for seed in range(40)]
        return np.mean([game.payoffs[-1, observers(game).pop()] for game in games])

    assert 0.25 < observers_share(None) < 0.75
    assert observers_share(shipped_weights(BULLFROGS).network) < 0.1  # the sample is untrained


def test_a_shortlist_adds_side_lines_to_the_samples_of_each_game():
    def per_game(shortlist):
        engine = engine_of(BULLFROGS)
        player = SelfPlay(
            engine, FIRST_NETWORK, seed=1, breadth=3, curiosity=0, trace=0, shortlist=shortlist
        )
        player.fill(Samples.blank(engine, 2 * LONGEST_GAME), LONGEST_GAME)
        return player.samples / player.games

    assert 2 < per_game(3) / per_game(1) < 4
