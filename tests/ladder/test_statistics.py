import math

import numpy as np
import pytest

import frogai
from benchmarks.ladder_statistics import FOUR, TWO, World, coverage, error_rate
from frogai.ladder import Ladder, Sprt
from frogai.ladder._plan import alternate, rotate
from frogai.ladder._ratings import Evidence, design_of, fit_ratings
from frogai.ladder._referee import Effort, Outcome
from tests.ladder.runs import GAME, run

FIRST_WINS, SECOND_WINS, BY_SEAT = [[1, 0], [0, 1]], [[0, 1], [1, 0]], [[1, 0], [1, 0]]


def lead(deals, sides=TWO, rotation=None):
    """The first bot's Elo over the second's."""
    design = design_of(rotation or alternate(sides, 0, 1), sides, 2)
    shares = np.array(deals, float)
    fit = fit_ratings([Evidence(design, shares, 0 * shares)], 2)
    return fit.estimate(np.array([1, -1, *[0] * design.shape[1]]))


def scripted(payoffs, order=iter):
    """A venue in which a function of the fixture gives the payoffs."""

    def venue(plan, fixtures):
        for each in order(list(fixtures)):
            seats = len(each.names)
            effort = [Effort(2, 0.5, 1, 3, 40)] * seats
            none, capped = [0] * seats, each.key.deal == 0
            yield Outcome(each.key, [], none, payoffs(each), none, capped, None, effort)

    return venue


def test_three_wins_in_four_are_191_elo_with_the_binomial_interval():
    found = lead([FIRST_WINS] * 3000 + [SECOND_WINS] * 1000)
    assert found.value == pytest.approx(400 * math.log10(3), abs=0.1)
    # Both games of each deal agree, so there are 4,000 samples and not 8,000.
    margin = 1.96 * 400 / math.log(10) / math.sqrt(4000 * 0.75 * 0.25)
    assert found.high - found.value == pytest.approx(margin, rel=0.01)


def test_luck_that_cancels_within_a_deal_narrows_the_interval():
    rest = [FIRST_WINS, SECOND_WINS] * 20
    assert lead(rest + [[[0.5, 0.5]] * 2] * 160).high < lead(rest * 5).high / 2


def test_half_the_wins_against_three_copies_are_191_elo():
    rotation = rotate(FOUR, (0, 1, 1, 1))
    deals = [np.roll(np.eye(4), shift, axis=1) for shift in (0, 0, 0, 1, 2, 3)] * 200
    assert lead(deals, FOUR, rotation).value == pytest.approx(191, abs=1)


def test_a_team_is_as_strong_as_the_mean_of_its_bots():
    sides = (0, 0, 1, 1)
    deals = [FIRST_WINS] * 3000 + [SECOND_WINS] * 1000
    assert lead(deals, sides, rotate(sides, (0, 1, 1, 1))).value == pytest.approx(382, abs=1)


@pytest.mark.parametrize("deal", [FIRST_WINS, BY_SEAT, [[0.5, 0.5]] * 2])
@pytest.mark.parametrize("deals", [1, 3, 100_000])
def test_ratings_are_finite_and_intervals_have_width(deal, deals):
    found = lead([deal] * deals)
    assert -5000 < found.low < found.value < found.high < 5000
    assert (found.value > 100) == (deal == FIRST_WINS)


@pytest.mark.parametrize("sides", [TWO, FOUR])
def test_intervals_cover_the_truth_19_times_in_20(sides):
    world = World("", sides, (0, 100), 50, seat_luck=0, bot_luck=0.8)
    assert 0.92 <= coverage(world, 500) <= 0.98


@pytest.mark.parametrize("truth", ["H0", "H1"])
def test_the_sequential_test_keeps_its_error_rates(truth):
    rate, _ = error_rate(Sprt(0, 120, 0.1, 0.1), TWO, truth, 300)
    assert 0.02 < rate <= 0.1


@pytest.mark.parametrize(("winner", "accepted"), [("random", "H1"), ("greedy", "H0")])
def test_the_sequential_test_stops_at_one_deal_whatever_the_order_of_games(winner, accepted):
    ladder = Ladder(GAME, ["random", "greedy"], games=200, sprt=Sprt(0, 50))

    def payoffs(fixture):
        return [float(name == winner) for name in fixture.names]

    forwards = run(ladder, venue=scripted(payoffs))
    backwards = run(ladder, venue=scripted(payoffs, reversed))
    assert forwards.sprt.accepted == accepted
    assert forwards.games < 60
    assert (backwards.sprt, backwards.standings) == (forwards.sprt, forwards.standings)
    assert (forwards.uncounted, backwards.uncounted) == (0, 200 - forwards.games)


def test_totals_cross_table_and_seat_advantage_follow_from_the_games():
    def payoffs(fixture):
        """Seat 0 wins, but in every other deal `a` wins wherever it sits."""
        winner = fixture.names.index("a") if fixture.key.deal % 2 else 0
        return [float(seat == winner) for seat in range(3)]

    game, bots = frogai.load_game("bullfrogs", 3), ["a=random", "b=random"]
    results = run(Ladder(game, bots, lineups=[["a", "b", "b"]], games=60), venue=scripted(payoffs))
    assert (results.games, results.deals, results.capped, results.duplicates) == (60, 20, 3, 59)
    assert results.lineups[0].shares["a"].value == pytest.approx(2 / 3)
    assert results.lineups[0].par == pytest.approx({"a": 1 / 3, "b": 2 / 3})
    assert results.cross_table["a"]["b"] == pytest.approx(0.8)
    assert [seat.share for seat in results.seats] == pytest.approx([2 / 3, 1 / 6, 1 / 6])
    assert results.seats[0].elo.low > 0
    a, b = results.standings
    assert (a.name, a.games, a.seconds, a.depth, a.simulations) == ("a", 60, 0.25, 3, 40)
    assert (a.elo.value, a.above_next > 0.95) == (0, True)
    assert (b.mean_payoff, b.elo.high < 0) == (pytest.approx(1 / 6), True)


def test_solitaire_compares_scores_deal_by_deal():
    def payoffs(fixture):
        return [fixture.key.deal - 10 + 2 * (fixture.names == ("greedy",))]

    ladder = Ladder(frogai.load_game("bullfrogs", 1), ["random", "greedy"], games=21)
    results = run(ladder, venue=scripted(payoffs))
    best, worst = results.standings
    assert (best.name, best.games, best.elo) == ("greedy", 21, None)
    assert (best.score.value, worst.score.value, best.lead.value) == (2, 0, 2)
    assert best.score.low < 0 < 1.8 < best.lead.low < 2
    assert results.cross_table == {"greedy": {"random": 1}, "random": {"greedy": 0}}
