"""Blur, and the low levels that it makes."""

import math
from statistics import fmean

import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from benchmarks.levels import length_and_score
from frogai._model.internals import data_of, engine_of
from tests import kits


def test_blur_is_bounded_and_steady_and_leaves_payoffs_honest():
    def log_odds(utility):
        return math.log(utility / (1 - utility))

    errors = []
    for state in kits.decisions("bullfrogs", 0, 60):
        engine = engine_of(state.game)
        utility, payoff = Evaluator(engine, 0).value_of(data_of(state))
        blurred = Evaluator(engine, 0, blur=2, seed=1)
        assert blurred.value_of(data_of(state)) == blurred.value_of(data_of(state))
        assert blurred.value_of(data_of(state))[1] == payoff
        errors.append(log_odds(blurred.value_of(data_of(state))[0]) - log_odds(utility))
    assert 1 < max(map(abs, errors)) <= 2
    assert abs(fmean(errors)) < 0.4


@pytest.mark.parametrize("name", ["jumping-frog", "froggy-bottom"])
def test_the_lowest_level_heads_for_the_goal(name):
    games = [length_and_score(frogai.load_game(name), "best:level=1", seed) for seed in range(5)]
    assert fmean(turns for turns, _ in games) < 100


def test_a_low_level_loses_to_a_middling_one_and_beats_random():
    def mean_score(bot):
        scores = []
        for seed in range(30):
            state, dealer = frogai.load_game("bullfrogs", 1).new_state(), frogai.Dealer(seed)
            dealer.settle(state)
            while not state.is_over:
                for move in frogai.suggest(state.view(0), bot, seed=seed, candidates=1).turn:
                    state.apply(move)
                dealer.settle(state)
            scores.append(state.payoffs()[0])
        return fmean(scores)

    bots = ["random", "best:level=1", "best:level=4", "best:level=8"]
    scores = [mean_score(bot) for bot in bots]
    assert scores == sorted(scores)
