from pathlib import Path

import pytest

import frogai
from tests import kits
from tests.server.harness import example_view

RELEASED = Path(__file__).parents[1] / "nn" / "samples"


def test_a_finished_game_is_evaluated_exactly():
    end = kits.history("cosmic-frog", 0)[-1][0]
    evaluation = frogai.evaluate(end.view(1))
    assert (evaluation.payoffs, evaluation.scores) == (end.payoffs(), end.scores())
    assert evaluation.draw == (max(end.payoffs()) < 1)
    assert evaluation.report.stop_reason == "solved"


@pytest.mark.parametrize(
    "bot", ["best", f"best:weights={RELEASED / 'v1-bullfrogs.weights'}", "mcts", "random"]
)
def test_expected_scores_are_those_at_the_end_whatever_the_bot_foresees(bot):
    view = example_view("bullfrogs")
    evaluation = frogai.evaluate(view, bot, simulations=200, seed=1)
    assert max(view.scores()) < 20 < min(evaluation.scores)
    assert max(evaluation.scores) < 90


def test_playouts_set_the_level_of_the_scores_and_not_the_lead():
    view, bot = example_view("jumping-frog"), f"best:weights={RELEASED / 'v1-jumping-frog.weights'}"
    found = (frogai.evaluate(view, bot, simulations=40, seed=seed).scores for seed in (1, 2))
    (red, green), (other_red, other_green) = found
    assert red != other_red
    assert red - green == pytest.approx(other_red - other_green)


def test_a_draw_is_foreseen_at_the_turn_cap():
    game = frogai.load_game("froggy-bottom", turn_cap=4, random_layout=True)
    state = game.new_state()
    frogai.Dealer(1).settle(state)
    evaluation = frogai.evaluate(state.view(0), "mcts", simulations=100, seed=1)
    assert evaluation.draw > 0.5


def test_a_bot_that_cannot_search_any_moment_says_what_it_lent():
    report = frogai.evaluate(example_view("jumping-frog"), "expectimax", seconds=0.01).report
    assert "expectimax lends only its evaluator" in report.note
    assert "playouts" in report.note


def test_a_stopped_evaluation_still_answers():
    stop = frogai.Stop()
    stop.set()
    evaluation = frogai.evaluate(example_view("cosmic-frog"), seconds=600, stop=stop)
    assert evaluation.report.stop_reason == "cancelled"
    assert sum(evaluation.payoffs) == pytest.approx(1, abs=0.01)
