"""A researcher's own evaluator and policy."""

import numpy as np
import pytest

import frogai
from tests import kits
from tests.search.test_cases import after


@pytest.fixture
def view():
    return kits.example_state("bullfrogs").view(0)


def by_score(views):
    leads = np.array([view.scores()[0] - view.scores()[1] for view in views])
    red = 1 / (1 + np.exp(-leads / 10))
    return np.stack([red, 1 - red], axis=1)


def test_it_is_given_batches_of_the_seats_views_and_its_values_decide(view):
    batches = []

    def mine(views):
        batches.append(views)
        return by_score(views)

    hint = frogai.suggest(view, evaluator=mine, simulations=300, seed=1)
    assert max(map(len, batches)) > 20
    for leaf in batches[-1]:
        assert (leaf.seat, leaf.is_over) == (0, False)
        assert leaf == leaf.sample(1).view(0)
    spiteful = frogai.suggest(view, evaluator=lambda views: 1 - by_score(views), simulations=300)
    values = [by_score([after(view, each.turn)])[0, 0] for each in (hint, spiteful)]
    assert values[0] > values[1]
    assert hint.candidates[0].margin is None


def test_with_a_policy_only_the_likeliest_children_are_evaluated(view):
    favourite = view.legal_moves()[3]
    peaked = np.random.default_rng(1).random(view.game.action_count) ** 20

    def with_policy(views):
        priors = np.tile(peaked, (len(views), 1))
        priors[:, view.action_of(favourite)] = 1000
        return by_score(views), priors

    plain = frogai.suggest(view, "graph:finish=off", evaluator=by_score, simulations=100, seed=1)
    searcher = frogai.Searcher("graph:finish=off", evaluator=with_policy)
    guided = searcher.suggest(view, simulations=100, seed=1)
    assert guided.report.nodes < plain.report.nodes / 2
    nodes = searcher.tree(1)
    assert sum(node.prior for node in nodes) == pytest.approx(1)
    assert max(nodes, key=lambda node: node.prior).move == favourite
    assert all(node.value is not None for node in nodes)  # the root overlooks no move


@pytest.mark.parametrize("name", ["cosmic-frog", "jumping-frog", "froggy-bottom", "leduc-poker"])
def test_a_flat_policy_gives_a_legal_turn_in_every_game(name):
    state = kits.example_state(name)
    game, (low, high) = state.game, state.game.payoff_range

    def flat(views):
        payoffs = np.full((len(views), game.players), (low + high) / 2)
        return payoffs, np.ones((len(views), game.action_count))

    hint = frogai.suggest(state.view(state.player), evaluator=flat, simulations=60, threads=2)
    assert after(state, hint.turn).player != state.player


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda count: np.zeros(count), r"payoffs must have shape \(\d+, 2\), not \(\d+,\)"),
        (lambda count: np.full((count, 2), -1), "payoffs must be from 0 to 1"),
        (lambda count: np.full((count, 2), np.nan), "payoffs must be from 0 to 1"),
        (lambda count: "good", "payoffs must be numbers"),
        (lambda count: (np.zeros((count, 2)), np.ones((count, 3))), "priors must have shape"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(view, answer, cause):
    with pytest.raises(frogai.InvalidInputError, match=cause):
        frogai.suggest(view, evaluator=lambda views: answer(len(views)), seconds=86_400)


def test_its_own_error_ends_the_search_and_reaches_the_caller(view):
    with pytest.raises(ZeroDivisionError):
        frogai.suggest(view, evaluator=lambda views: 1 / 0, seconds=86_400, threads=2)
    with pytest.raises(frogai.InvalidInputError, match="must be best or graph"):
        frogai.suggest(view, "pimc", evaluator=by_score)
