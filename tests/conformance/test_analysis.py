"""What evaluations, grades and explanations promise in every game."""

import pytest

import frogai
from frogai._analysis.grading import reviewing_bot
from frogai._model.internals import engine_of
from tests import kits
from tests.fuzz.ordeal import check_evaluation, check_hint, check_verdict


def look_alikes(state, seat):
    """The seat's views, read from the true position and from another that it cannot tell apart."""
    worlds = state, state.view(seat).sample(5)
    return [state.game.view_from(world.to_position(), seat) for world in worlds]


def test_any_moment_can_be_evaluated_by_any_seat_and_secrets_cannot_change_it(case):
    for step, (state, _) in enumerate(kits.moments(*case, 2)):
        views = look_alikes(state, step % state.game.players)
        bot = reviewing_bot(state.game)
        one, other = (frogai.evaluate(view, bot, simulations=24, seed=1) for view in views)
        assert (one.payoffs, one.scores, one.draw) == (other.payoffs, other.scores, other.draw)
        check_evaluation(views[0], one)
        if engine_of(state.game).side_count > 1 and state.game.payoff_range == (0, 1):
            by_side = dict(zip(state.game.sides, one.payoffs, strict=True))
            assert sum(by_side.values()) == pytest.approx(1, abs=0.01)


def test_secrets_cannot_change_a_grade(case):
    for state in kits.decisions(*case, 2):
        views = look_alikes(state, state.player)
        turn = frogai.suggest(views[0], "random", seed=1).turn
        one, other = (frogai.grade(view, turn, simulations=48) for view in views)
        assert one == other
        check_verdict(views[0], one)


def test_secrets_cannot_change_an_explanation_and_replies_show_none(case):
    for state in kits.decisions(*case, 2):
        views, bot = look_alikes(state, state.player), reviewing_bot(state.game)
        for only in (None, state.legal_moves()[-2:]):
            hints = [frogai.suggest(view, bot, simulations=60, seed=1, only=only) for view in views]
            one, other = ([(c, c.replies, c.reason) for c in hint.candidates] for hint in hints)
            assert one == other
            check_hint(views[0], hints[0])
