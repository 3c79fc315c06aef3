"""Positions with known answers, each of a kind that a search can be blind to."""

import signal
from pathlib import Path

import pytest

import frogai
from benchmarks.endgames import exact_payoff, wins_in_two
from frogai._model.internals import data_of, engine_of
from tests import kits

CASES = Path(__file__).with_name("cases")


def view_of(name):
    record = frogai.load_record(CASES / f"{name}.json")
    return record.game.view_from(record.to_position())


def after(moment, turn):
    moment = moment.copy()
    for move in turn:
        moment.apply(move)
    return moment


@pytest.mark.parametrize(("deal", "points"), [(93, 51), (118, 55), (238, 58)])
def test_the_last_turn_of_solitaire_loses_no_point(deal, points):
    view = view_of(f"bullfrogs-1p-{deal}")
    hint = frogai.suggest(view, simulations=20_000, seed=1)
    assert after(view, hint.turn).payoffs() == [hint.value] == [points]
    assert hint.report.stop_reason == "solved"


def test_a_forced_win_two_turns_from_the_end_of_bullfrogs_is_kept():
    view = view_of("bullfrogs-2p-74")
    hint = frogai.suggest(view, simulations=20_000, seed=1)
    assert hint.value == 1
    world = data_of(after(view, hint.turn).sample(1))
    assert exact_payoff(engine_of(view.game), world, view.seat) == 1


@pytest.mark.parametrize("deal", [47, 102])
def test_a_win_in_two_turns_of_froggy_bottom_is_found(deal):
    view = view_of(f"froggy-bottom-2p-{deal}")
    hint = frogai.suggest(view, simulations=10_000, seed=1)
    assert (hint.value, hint.report.stop_reason) == (1, "solved")
    assert wins_in_two(engine_of(view.game), data_of(after(view, hint.turn)), view.seat, spent=1)


def test_a_leader_finishes_and_does_not_go_round_in_circles():
    state = view_of("froggy-bottom-loop").sample(1)
    leader, dealer = state.player, frogai.Dealer(1)
    for turn in range(10):
        if not state.is_over:
            hint = frogai.suggest(state.view(state.player), simulations=6000, seed=turn)
            state = after(state, hint.turn)
            dealer.settle(state)
    assert state.payoffs()[leader] == 1


@pytest.mark.parametrize(
    ("name", "first", "value"),
    [
        ("search-puppet", "possess green", 1),
        ("search-empty-frog", "leap -2,2", 0.135),
        ("search-reveal", "pass", 0.963),
    ],
)
def test_pruning_hides_no_best_move_in_cosmic_frog(name, first, value):
    hint = frogai.suggest(view_of(name), simulations=20_000, seed=1)
    assert (hint.turn[0].text, hint.value) == (first, pytest.approx(value, abs=0.001))


@pytest.mark.parametrize("bot", ["best", "mcts", "mcts:eval=rollout", "pimc", "expectimax"])
def test_a_turn_is_forced_only_if_the_rules_leave_no_choice(bot):
    states = [view_of("search-reveal").sample(1), *kits.decisions("cosmic-frog", 0, 60)]
    reasons = set()
    for state in states:
        hint = frogai.suggest(state.view(state.player), bot, simulations=4, depth=1, seed=1)
        counts = [
            len(after(state, hint.turn[:step]).legal_moves()) for step in range(len(hint.turn))
        ]
        assert (hint.report.stop_reason == "forced") == (max(counts) == 1)
        reasons.add(hint.report.stop_reason)
    assert "forced" in reasons


@pytest.mark.parametrize("bot", ["best", "mcts", "expectimax", "expectimax:threads=2"])
def test_ctrl_c_ends_a_search_of_a_day(bot):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        with pytest.raises(KeyboardInterrupt):
            frogai.suggest(kits.example_state("bullfrogs").view(0), bot, seconds=86_400)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_an_expected_score_is_one_that_the_rules_allow():
    record = frogai.load_record(CASES / "score-above-maximum.json")
    view = record.game.view_from(record.to_position())
    expected = frogai.evaluate(view, simulations=2000, seed=1).scores
    assert all(now <= final <= 6 for now, final in zip(view.scores(), expected, strict=True))


def test_a_hint_survives_a_grade_of_its_own_size():
    record = frogai.load_record(CASES / "overrated-hint.json")
    view = record.start.view(record.start.player)
    hint = frogai.suggest(view, simulations=6400, seed=1)
    verdict = frogai.grade(view, hint.turn)
    assert not verdict.is_fault
    assert verdict.value == pytest.approx(hint.value, abs=0.1)


@pytest.mark.parametrize("bot", ["best", "greedy", "mcts", "expectimax:depth=3"])
@pytest.mark.parametrize("name", ["bullfrogs", "jumping-frog"])
def test_no_candidate_is_another_in_a_different_order(name, bot):
    for state in kits.decisions(name, 0, 12):
        view = state.view(state.player)
        hint = frogai.suggest(view, bot, simulations=200, seed=1)
        ends = [data_of(after(view, candidate.turn)) for candidate in hint.candidates]
        assert len(set(ends)) == len(ends)
