"""A run may gain bots, and never mixes two versions of one."""

import json
import shutil
from dataclasses import replace

import pytest

import frogai
from frogai._bots.builtin import Bot
from frogai.ladder import Ladder, load_records, load_results
from frogai.ladder._referee import try_to_play
from tests.ladder.runs import GAME, SAMPLES, games, play_here, run, untimed

BEST = Ladder(GAME, ["best:simulations=2", "random"], games=2)


def counting(played):
    return lambda plan, fixtures: play_here(plan, (played.append(f) or f for f in fixtures))


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("order", ["abc", "cba"])
def test_a_new_bot_plays_only_its_own_games(order, players, tmp_path):
    game = frogai.load_game("bullfrogs", players)
    run(Ladder(game, dict.fromkeys("ab", "random"), games=2), tmp_path)
    before, played = (tmp_path / "log.jsonl").read_bytes(), []
    larger = Ladder(game, dict.fromkeys(order, "random"), games=2)
    results = run(larger, tmp_path, counting(played))
    assert ["c" in fixture.names for fixture in played] == [True] * 2 * players
    assert (tmp_path / "log.jsonl").read_bytes().startswith(before)
    assert (results.games, results.bots) == (6, list(order))
    assert results == load_results(tmp_path) == run(larger, tmp_path, venue=None)
    assert [record.end().is_over for _, record in load_records(tmp_path)] == [True] * 6


def test_old_line_ups_go_on_with_their_own_deals(tmp_path):
    three = Ladder(GAME, dict.fromkeys("abc", "random"), games=4)
    run(three, tmp_path / "plain")
    run(replace(three, games=2), tmp_path / "grown")
    run(replace(three, bots=dict.fromkeys("dcba", "random")), tmp_path / "grown")
    assert games(tmp_path / "grown")[:12] == games(tmp_path / "plain")


def test_a_sweep_can_be_lengthened(tmp_path):
    ladder = Ladder(GAME, ["mcts", "random"], games=2, gauntlet=True, sweep="simulations=1,2")
    run(ladder, tmp_path)
    played = []
    run(replace(ladder, sweep="simulations=1..3"), tmp_path, counting(played))
    assert (len(played), load_results(tmp_path).sweep.values) == (2, ("1", "2", "3"))


def test_a_log_whose_engine_has_changed_reports_but_does_not_resume(tmp_path, monkeypatch):
    results = run(BEST, tmp_path)
    recorded = results.standing("best:simulations=2").fingerprint
    assert (recorded != "", results.standing("random").fingerprint) == (True, "")
    monkeypatch.setattr(Bot, "fingerprint", property(lambda bot: "later" * bool(bot.weights)))
    with pytest.raises(frogai.InvalidInputError, match=f"have changed, from {recorded} to later"):
        run(replace(BEST, games=4), tmp_path)
    assert untimed(load_results(tmp_path)) == untimed(results)


def test_a_worker_with_another_engine_plays_no_game():
    plan = BEST._plan()
    fixture = replace(plan.fixture(next(plan.keys(1))), fingerprints=("other", ""))
    assert "another engine or other weights" in str(try_to_play(fixture))


def test_a_released_log_of_baselines_resumes(tmp_path):
    shutil.copy(SAMPLES / "log.jsonl", tmp_path)
    ladder = replace(frogai.ladder.load_ladder(SAMPLES / "ladder.toml"), games=12)
    assert run(ladder, tmp_path).games == 12
    assert games(tmp_path)[:6] == games(SAMPLES)


def test_a_released_log_of_best_reports_but_does_not_resume(tmp_path):
    shutil.copy(SAMPLES / "v1-best/log.jsonl", tmp_path)
    assert load_results(tmp_path).games == 2
    with pytest.raises(frogai.InvalidInputError, match="the bot 'best:simulations=2'"):
        run(replace(BEST, games=4), tmp_path)


def test_a_stored_log_of_version_2_with_an_added_bot_still_reads():
    folder = SAMPLES / "v2"
    assert json.loads((folder / "log.jsonl").read_text().splitlines()[0])["version"] == 2
    results = load_results(folder)
    assert (results.games, results.bots) == (6, ["best:simulations=2", "random", "greedy"])
    assert results.standing("best:simulations=2").fingerprint
    assert [record.end().is_over for _, record in load_records(folder)] == [True] * 6


def test_a_released_log_resumes_though_its_baselines_spell_out_options_since_dropped(tmp_path):
    shutil.copy(SAMPLES / "v2-baselines/log.jsonl", tmp_path)
    assert not any("finish=" in each.bot for each in load_results(tmp_path).standings)
    bots = [f"{search}:eval=heuristic,simulations=4" for search in ("mcts", "pimc")]
    assert run(Ladder(frogai.load_game("pig", target=10), bots, games=4), tmp_path).games == 4


def test_a_users_bot_whose_code_has_changed_does_not_resume(tmp_path, monkeypatch):
    code = (
        "def pick(moves):\n    return moves[0]\n\n"
        "class Mine:\n    def suggest(self, view, limits, seed):\n"
        "        return pick(view.legal_moves())\n"
    )
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "edited.py").write_text(code)
    ladder = Ladder(GAME, ["python:edited.Mine:depth=1", "random"], games=2)
    run(ladder, "run")
    file.write_text(f"import random  # for the new one\n{code}\nclass Other:\n    pass\n")
    assert run(replace(ladder, games=4), "run").games == 4
    file.write_text(code.replace("moves[0]", "moves[-1]"))
    with pytest.raises(frogai.InvalidInputError, match=r"code of the bot .* has changed"):
        run(replace(ladder, games=6), "run")
