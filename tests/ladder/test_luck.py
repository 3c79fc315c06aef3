"""Taking luck out leaves the expectation alone, and never adds noise."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import frogai
from benchmarks.ladder_statistics import TWO, World, first_bots_strength
from frogai._nn.luck import RunningCorrection, less_luck, luck_judge
from frogai.ladder import Ladder, Sprt, load_ladder, load_results
from frogai.ladder._referee import Effort, Outcome, try_to_play
from tests.ladder.runs import GAME, SAMPLES, entries, run

SETUPS = [
    ("bullfrogs", 1),
    ("bullfrogs", 3),
    ("cosmic-frog", 3),
    ("jumping-frog", 2),
    ("froggy-bottom", 2),
    ("pig", 2),
    ("leduc-poker", 2),
]


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_the_luck_of_every_chance_event_has_a_mean_of_zero(name, players):
    game = frogai.load_game(name, players)
    judge, state, dealer, largest = luck_judge(game), game.new_state(), frogai.Dealer(1), 0
    for step in range(150):
        if state.player == frogai.CHANCE:
            outcomes = state.chance_outcomes()
            if len(outcomes) < 20:
                lucks = np.array(
                    [judge.luck_of(state, outcome, range(players)) for outcome, _ in outcomes]
                )
                assert [chance for _, chance in outcomes] @ lucks == pytest.approx(0, abs=1e-9)
                largest = max(largest, lucks.max())
            state.apply(dealer.draw(state))
        elif moves := state.legal_moves():
            state.apply(moves[step % len(moves)])
    assert largest > 0


@pytest.mark.parametrize(("name", "players"), [("bullfrogs", 1), ("cosmic-frog", 3), ("pig", 2)])
def test_the_luck_of_a_run_of_chance_has_a_mean_of_zero_even_where_it_is_sampled(name, players):
    before = frogai.load_game(name, players).new_state()
    if before.player != frogai.CHANCE:
        before.apply("roll")
    lucks = []
    for seed in range(150):
        frogai.Dealer(seed).settle(after := before.copy())
        lucks.append(luck_judge(before.game).luck_between(before, after, seed)[0])
    assert abs(np.mean(lucks)) < 3 * np.std(lucks) / len(lucks) ** 0.5


def test_a_secret_card_counts_whichever_seat_draws_it():
    state, dealer, holders = GAME.new_state(), frogai.Dealer(1), set()
    while state.player == frogai.CHANCE:
        card = dealer.draw(state)
        holders |= {seat for seat in (0, 1) if state.observe(card, seat) == card}
        assert abs(luck_judge(GAME).luck_of(state, card, (0, 1))).min() > 1e-5
        state.apply(card)
    assert holders == {0, 1}


def skewed(random, count):
    """A rare stroke of luck decides the result, which is what biases a fit to all the samples."""
    luck = random.exponential(size=count) - 1
    return luck**2 + luck, luck


def test_a_few_skewed_samples_keep_their_mean():
    random = np.random.default_rng(1)
    means = [less_luck(*skewed(random, 20)).mean() for _ in range(4000)]
    assert np.mean(means) == pytest.approx(1, abs=0.04)


def test_a_running_correction_keeps_the_mean_and_cuts_the_noise():
    results, luck = skewed(np.random.default_rng(1), 5000)
    corrected = np.array(list(map(RunningCorrection(), results, luck)))
    assert corrected.mean() == pytest.approx(1, abs=0.06)
    assert corrected.var() < results.var() / 3


@pytest.mark.parametrize("slope", [-1, 0, 0.2, 1])
def test_no_judge_makes_a_result_noisier(slope):
    random = np.random.default_rng(1)
    for count in range(1, 200):
        luck = random.normal(size=count)
        results = random.normal(slope * luck)
        assert less_luck(results, luck).var() <= results.var()


def test_a_bot_against_itself_is_level_and_needs_fewer_games():
    world, random = World("", TWO, (0, 0), 50), np.random.default_rng(1)
    ladders = [world.play(*world.rotations(), random) for _ in range(200)]
    raw, corrected = (
        np.array([first_bots_strength(each, corrected=way).value for each in ladders])
        for way in (False, True)
    )
    assert abs(corrected.mean()) < 2 * corrected.std() / len(ladders) ** 0.5
    assert corrected.var() < raw.var() / 1.5


def by_luck_alone(plan, fixtures):
    """The first bot has three chances in five, and the judge sees all that happens."""
    for each in fixtures:
        won = np.random.default_rng([each.seed, each.key.rotation]).random() < 0.6
        payoffs = [float(won == (name == plan.names[0])) for name in each.names]
        luck = [(won - 0.6) * (1 if name == plan.names[0] else -1) for name in each.names]
        yield Outcome(each.key, ["luck"], [0, 0], payoffs, luck, False, None, [Effort()] * 2)


def test_standings_are_corrected_with_the_raw_figure_beside_them():
    results = run(Ladder(GAME, ["random", "greedy"], games=200), venue=by_luck_alone)
    second, (lineup,) = results.standing("greedy"), results.lineups
    assert second.elo.value == pytest.approx(-70.4, abs=1)
    assert second.elo.margin < 10 < 40 < second.raw_elo.margin
    assert lineup.shares["random"].value == pytest.approx(0.6)
    assert lineup.raw_shares["random"].value == pytest.approx(1 - second.mean_payoff)


def test_the_sequential_test_decides_sooner_without_luck():
    sprt = run(Ladder(GAME, ["random", "greedy"], sprt=Sprt(0, 50)), venue=by_luck_alone).sprt
    assert sprt.accepted == "H1"
    assert sprt.bounds[0] < sprt.raw_llr < sprt.bounds[1]


def test_real_solitaire_is_less_noisy_and_its_log_names_the_judge(tmp_path):
    game = frogai.load_game("bullfrogs", 1)
    (standing,) = run(Ladder(game, ["best:simulations=8"], games=40), tmp_path).standings
    assert standing.score.margin < 0.9 * standing.raw_score.margin
    assert standing.raw_score.value == pytest.approx(standing.mean_payoff)
    assert load_results(tmp_path).judge == luck_judge(game).name != "heuristic"


def test_a_worker_with_another_judge_plays_no_game():
    plan = Ladder(GAME, ["random", "random"])._plan()
    fixture = replace(plan.fixture(next(plan.keys(1))), judge="weights of old")
    assert "other weights to judge luck by" in str(try_to_play(fixture))


@pytest.mark.parametrize("folder", [SAMPLES, SAMPLES / "v2"])
def test_a_log_without_luck_reports_its_raw_ratings(folder):
    results = load_results(folder)
    assert results.judge == ""
    assert [each.elo for each in results.standings] == [each.raw_elo for each in results.standings]


def test_a_log_without_luck_goes_on_under_a_judge_that_it_records(tmp_path):
    shutil.copy(SAMPLES / "log.jsonl", tmp_path)
    ladder = replace(load_ladder(SAMPLES / "ladder.toml"), games=12)
    assert run(ladder, tmp_path) == load_results(tmp_path)
    assert ["luck" in entry for entry in entries(tmp_path)] == [False] * 6 + [True] * 6
    header = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[7])
    assert header["judge"] == luck_judge(ladder.game).name


def test_a_stored_log_of_version_3_still_reads():
    results = load_results(SAMPLES / "v3")
    assert (results.games, results.judge.split()[0]) == (14, "weights")
    assert results.standing("greedy").elo.value == pytest.approx(-584, abs=0.5)
