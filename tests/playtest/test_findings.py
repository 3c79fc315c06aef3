"""A playtest finds what was planted, and nothing else."""

from collections import Counter

import numpy as np
import pytest

import frogai
from frogai._model import registry
from frogai._model.game import Game
from frogai.ladder import load_records
from frogai.playtest import Playtest, load_report
from frogai.playtest._jackknife import Statistic, beyond_noise, ratio, sum_by_deal
from tests.ladder.runs import BOTS, entries

PIG = frogai.load_game("pig", target=20)
QUICK = "mcts:eval=heuristic,simulations=4"


def named(items):
    return {item["name"]: item for item in items}


def total(items, field):
    return sum(item[field]["value"] for item in items)


@pytest.mark.parametrize(
    "game",
    [
        *(frogai.load_game(name) for name in registry.NAMES if name != "jumping-frog"),
        frogai.load_game("jumping-frog", turn_cap=10),
        frogai.load_game("bullfrogs", 1),
        frogai.load_game("cosmic-frog", 4, teams=[0, 1, 0, 1], round_cap=1),
    ],
    ids=repr,
)
def test_the_figures_of_every_game_agree_with_its_records(game, tmp_path):
    (setup,) = Playtest(game, bot="random", games=3).run(tmp_path).to_dict()["setups"]
    records = [record for _, record in load_records(tmp_path / "base")]
    effects = Counter(
        effect.kind
        for record in records
        for at, move in record.replay()
        for effect in at.effects(move)
    )
    del effects["game_over"]
    counted = {each["name"]: round(3 * each["count"]["value"]) for each in setup["effects"]}
    assert Counter(counted) == effects
    assert set(setup["never"]) >= {kind for kind, count in counted.items() if not count}
    score = np.mean([record.end().scores() for record in records])
    assert setup["scores"]["value"] == pytest.approx(score, abs=1e-5)
    assert total(setup["score_lines"], "points") == pytest.approx(score, abs=1e-5)
    assert total(setup["moves"], "count") == pytest.approx(setup["decisions"]["value"])
    assert len(setup["seats"]) == len(set(game.sides))
    if game.players > 1:
        assert total(setup["endings"], "games") == pytest.approx(1, abs=1e-5)
        capped = np.mean([record.end().is_capped for record in records])
        assert named(setup["endings"])["capped"]["games"]["value"] == pytest.approx(capped)


def test_turns_and_changes_of_lead_are_counted_as_a_player_would(tmp_path):
    Playtest(frogai.load_game("pig", target=40), bot="random", games=10).run(tmp_path)
    changes = {}
    for entry, (_, record) in zip(
        entries(tmp_path / "base"), load_records(tmp_path / "base"), strict=True
    ):
        moments = [moment for moment, _ in record.replay()] + [record.end()]
        leads = [np.sign(np.subtract(*moment.scores())) for moment in moments]
        changes[entry["deal"]] = np.count_nonzero(np.diff([lead for lead in leads if lead]))
        assert entry["notes"]["lead_changes"] == changes[entry["deal"]]
        moves = [move.text for move in record.moves]
        assert entry["notes"]["turns"] == moves.count("hold") + moves.count("1")
    assert max(changes.values()) > 1


def test_a_head_start_for_one_seat_stands_out(monkeypatch):
    fair = Playtest(frogai.load_game("pig", target=60), bot=QUICK, games=60)
    assert not fair.run().to_dict()["setups"][0]["seats"][1]["share"]["value"] > 0.6
    start = fair.game.new_state()
    for move in ["roll", "1", *["roll", "6"] * 5, "hold"]:
        start.apply(move)
    monkeypatch.setattr(Game, "new_state", lambda game: start.copy())
    report = fair.run()
    second = report.to_dict()["setups"][0]["seats"][1]
    assert (second["stands_out"], second["share"]["low"] > 0.6) == (True, True)
    assert second["lead"]["low"] > 0
    assert any(
        line.startswith(f"{second['name'].capitalize()}: an advantage") for line in report.findings
    )


def test_moving_first_is_weighed_where_chance_says_who_does(tmp_path):
    game = frogai.load_game("jumping-frog", turn_cap=10)
    (setup,) = Playtest(game, bot="random", games=8).run(tmp_path).to_dict()["setups"]
    firsts = [
        entry["payoffs"][game.seat_names.index(entry["moves"][0].removeprefix("first "))]
        for entry in entries(tmp_path / "base")
    ]
    assert setup["first_mover"]["value"] == pytest.approx(np.mean(firsts))


def test_a_card_that_wins_stands_out():
    report = Playtest(frogai.load_game("leduc-poker"), bot="random", games=600).run()
    cards = named(report.to_dict()["setups"][0]["cards"])
    assert cards["king"]["worth"]["low"] > 0 > cards["jack"]["worth"]["high"]
    assert [cards[name]["stands_out"] for name in ("jack", "queen", "king")] == [True, False, True]
    assert any("The card king is strong" in line for line in report.findings)


def test_the_first_card_is_kept_by_lot_whatever_the_bot_likes(tmp_path):
    game, kept = frogai.load_game("cosmic-frog", 4, round_cap=1), []
    for bot in ("random", "greedy:turns=2"):
        Playtest(game, bot=bot, games=6).run(folder := tmp_path / bot[:6])
        kept.append([entry["notes"]["first_cards"] for entry in entries(folder / "base")])
    assert kept[0] == kept[1]
    places = Counter()
    for entry, cards in zip(entries(folder / "base"), kept[0], strict=True):
        moves = entry["moves"]
        keeps = [index for index, move in enumerate(moves) if move.startswith("keep")][:4]
        assert [moves[index] for index in keeps] == [f"keep {card.lower()}" for card in cards]
        places.update(moves[index - 1][5:] == moves[index][5:] for index in keeps)
    assert min(places[True], places[False]) > 5


def test_a_setup_compared_with_itself_is_unchanged():
    report = Playtest(PIG, PIG, bot=QUICK, games=20).run()
    assert report.findings[0].startswith("Unchanged")
    assert {each["value"] for each in report.to_dict()["differences"]} == {0}


def test_other_games_of_one_setup_differ_only_by_noise(tmp_path):
    for seed in (0, 1):
        Playtest(PIG, bot=QUICK, games=100, seed=seed).run(tmp_path / str(seed))
    (tmp_path / "1/base").rename(tmp_path / "0/variant")
    differences = load_report(tmp_path / "0").to_dict()["differences"]
    assert sum(each["value"] != 0 for each in differences) > 10
    assert not any(each["changed"] for each in differences)


def test_a_variant_changes_what_it_should_and_no_more():
    report = Playtest(PIG, frogai.load_game("pig", target=50), bot=QUICK, games=60).run()
    found = {(each["name"], each["field"]): each for each in report.to_dict()["differences"]}
    assert (found["", "length"]["changed"], found["", "length"]["low"] > 0) == (True, True)
    assert not found["draw", "games"]["changed"]
    assert report.changes == ["options.target is 50, not 20"]


def test_forfeited_games_are_told_of_and_not_counted():
    report = Playtest(PIG, bot=f"{BOTS}.Unlucky:depth=1", games=20).run()
    (setup,) = report.to_dict()["setups"]
    assert 0 < setup["forfeits"] == 20 - setup["games"]
    assert f"forfeited {setup['forfeits']} games" in report.warnings[0]


@pytest.mark.parametrize("games", [60, 1000])
def test_intervals_cover_the_truth_19_times_in_20(games):
    random, deals, covered = np.random.default_rng(1), np.arange(games), 0
    counts = sum_by_deal(deals, np.ones(games))
    for _ in range(1000):
        mean = ratio(sum_by_deal(deals, random.normal(7, 3, games)), counts)
        _, low, high = Statistic.of(mean, counts, (0, 100)).interval()
        covered += low <= 7 <= high
    assert 935 <= covered <= 965


def test_what_stands_out_allows_for_the_number_of_tests():
    assert beyond_noise([0.01]) == [True]
    assert beyond_noise([0.5] * 20 + [0.01, 0.001]) == [False] * 21 + [True]
