from dataclasses import replace
from pathlib import Path

import pytest

import frogai
from frogai import Grade
from frogai._analysis.grading import _loss
from frogai._analysis.turns import split
from frogai._analysis.words import fault_text
from frogai._search.interface import Forecast
from tests import kits
from tests.server.harness import example_view

SOLVED = Path(__file__).parents[1] / "search" / "cases"


def solved_view(name):
    moment = frogai.load_record(SOLVED / f"{name}.json").end()
    return moment.view(moment.player)


def last_turn(seed):
    steps = list(kits.play(kits.load("bullfrogs"), seed, 0.5))
    return split(frogai.Record(steps[0][0], [move for _, move in steps[:-1]]))[0][-1].view


def test_on_the_last_turn_grades_follow_the_exact_payoffs():
    for seed in range(100):
        view, endings = last_turn(seed), {}
        for attempt in range(20):
            state, turn = view.sample(0), frogai.suggest(view, "random", seed=attempt).turn
            for move in turn:
                state.apply(move)
            endings[state.payoffs()[view.seat]] = turn
        if {0, 1} <= endings.keys():
            break
    thrown, won = (frogai.grade(view, endings[payoff]) for payoff in (0, 1))
    assert (thrown.grade, thrown.value, thrown.loss, thrown.error) == (Grade.BLUNDER, 0, 1, 0)
    assert "loses the game" in thrown.reason.lower()
    assert "wins the game" in thrown.reason.partition("The better turn")[2]
    assert (won.grade, won.value, won.loss, won.better) == (Grade.BEST, 1, 0, None)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("froggy-bottom-2p-102", "slide 1,3 to 1,4; frog to 4,4"),
        (
            "bullfrogs-2p-74",
            "play 2/5 -1,-2; sabotage green -1,0 to -1,-1; sabotage green -1,-1 to 0,-1",
        ),
    ],
)
def test_a_turn_that_forces_a_win_is_the_best_and_worth_a_win(name, start):
    verdict = frogai.grade(solved_view(name), start.split("; "), simulations=12_000)
    assert verdict.grade == Grade.BEST
    assert verdict.value == pytest.approx(1)


@pytest.mark.parametrize(("name", "exact"), [("93", 51), ("118", 55), ("238", 58)])
def test_a_last_turn_of_solitaire_loses_exactly_the_points_that_it_misses(name, exact):
    view = solved_view(f"bullfrogs-1p-{name}")
    state, turn = view.sample(0), frogai.suggest(view, "random", seed=1).turn
    for move in turn:
        state.apply(move)
    verdict = frogai.grade(view, turn)
    assert (verdict.best_value, verdict.value, verdict.error) == (exact, state.payoffs()[0], 0)


def test_a_turn_has_one_value_whether_it_was_played_or_proposed():
    view = example_view("jumping-frog")
    idle = frogai.grade(view, ["place log line 5", "push", "end"], simulations=400)
    swapped = frogai.grade(view, idle.better, simulations=400)
    assert (swapped.grade, swapped.accuracy) == (Grade.BEST, 1)
    assert swapped.value == idle.best_value == pytest.approx(idle.value + idle.loss)
    assert idle.report.simulations <= 400


def test_the_start_of_a_turn_is_finished_before_it_is_graded():
    view = example_view("bullfrogs")
    move = view.legal_moves()[-1]
    verdict = frogai.grade(view, move, simulations=200)
    assert verdict.played[0] == move
    for each in verdict.played:
        view.apply(each)
    assert view.player != view.seat


def cost(players, chances, leads):
    """Of falling from the first chance and lead to the second."""
    game = frogai.load_game("bullfrogs", players)
    rest = [0] * (players - 1)
    best, own = (
        Forecast([p, *rest], [lead, *rest], 0) for p, lead in zip(chances, leads, strict=True)
    )
    return _loss(game.new_state().view(0), own, best, by_points=True).cost


def test_a_loss_counts_in_proportion_to_an_even_share():
    assert cost(4, (0.275, 0.225), (0, 0)) == pytest.approx(cost(2, (0.55, 0.45), (0, 0)))


def test_points_count_once_a_game_is_decided_and_not_before():
    assert cost(2, (0.5, 0.5), (6, 0)) == cost(4, (0.25, 0.25), (6, 0)) == 0
    assert cost(2, (0, 0), (-20, -26)) == cost(2, (1, 1), (26, 20)) == pytest.approx(0.2)


def test_more_points_do_not_excuse_a_smaller_chance():
    assert cost(2, (1, 0.9), (1, 30)) == pytest.approx(0.1)


def test_an_estimate_is_never_said_to_be_exact():
    view = example_view("jumping-frog")
    verdict = frogai.grade(view, ["place log line 5", "push", "end"], simulations=8)
    assert verdict.error >= 0.01
    sure = replace(verdict, loss=0.3, error=0.002, points_lost=4)
    assert fault_text(view.game, sure) == "lost 30% (give or take under 1%) and about 4.0 points"
    assert fault_text(view.game, replace(sure, loss=0.001)) == "lost about 4.0 points"
    assert fault_text(view.game, replace(sure, error=0)) == "lost 30% and 4.0 points"


@pytest.mark.parametrize(
    "bot", ["random", "best:level=1", "mcts:eval=rollout", "expectimax:depth=1"]
)
def test_a_weak_bot_does_not_change_what_a_turn_is_worth(bot):
    view, turn = example_view("jumping-frog"), ["place log line 5", "push", "end"]
    values = [frogai.grade(view, turn, each, simulations=400).value for each in (bot, None)]
    assert values[0] == pytest.approx(values[1], abs=0.1)


def test_what_cannot_be_graded_is_refused():
    view = example_view("pig")
    for turn, cause in [
        ([], "is empty"),
        (["hold", "roll"], "after the end"),
        ("hop", "not legal"),
    ]:
        with pytest.raises(frogai.InvalidInputError, match=f"^turn: .*{cause}"):
            frogai.grade(view, turn)
    with pytest.raises(frogai.WrongMomentError):
        frogai.grade(view.view(1 - view.seat), "hold")


def test_the_margin_that_a_proof_happened_to_have_costs_no_turn_its_grade():
    """Two turns from the end, a search often proves who wins, and looks no further for points."""
    proved = []
    for seed in range(12):
        steps = list(kits.play(kits.load("bullfrogs"), seed, 0.5))
        view = split(frogai.Record(steps[0][0], [move for _, move in steps[:-1]]))[0][-2].view
        turn = frogai.suggest(view, "random", seed=seed).turn
        verdict = frogai.grade(view, turn, simulations=1600)
        if verdict.value == verdict.best_value == 0 and not verdict.error:
            proved.append(verdict.grade)
    assert len(proved) > 2
    assert set(proved) == {Grade.BEST}
