import csv
import json
from itertools import islice

import pytest

from frogai._cli import run
from tests.ladder.runs import BOTS, SAMPLES, entries, play_here


@pytest.fixture
def ladder(capsys, monkeypatch, tmp_path):
    """Runs `frogai ladder` in a scratch folder, without the cost of starting workers."""
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)
    monkeypatch.chdir(tmp_path)

    def call(line, *more, code=0):
        assert run(["ladder", *line.split(), *map(str, more)]) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return call


def test_the_table_ranks_the_bots_under_their_own_names(ladder):
    lines = ladder("bullfrogs [red]r=random greedy --games 3").splitlines()
    assert lines[1].startswith("4 games in 2 deals")
    ranked = [line.split()[:4] for line in lines if line[:2] in ("1 ", "2 ")]
    assert ranked[0][:2] == ["1", "greedy"]
    assert ranked[1] == ["2", "[red]r", "0", "anchor"]


def test_reports_are_made_again_from_the_log_alone(ladder, tmp_path):
    first = ladder("bullfrogs random greedy --games 2 --out run --json")
    reports = {path: path.read_text() for path in (tmp_path / "run").glob("[rs]*")}
    for path in reports:
        path.unlink()
    assert ladder("--report run --json") == first
    assert {path: path.read_text() for path in reports} == reports
    assert len(reports) == 4
    rows = list(csv.DictReader(ladder("--report run --anchor greedy --csv").splitlines()))
    assert float(rows[1]["elo"]) == -json.loads(first)["standings"][0]["elo"]["value"]


def test_a_line_up_may_spell_out_bots_with_their_options(ladder):
    bot = "mcts:simulations=2,eval=rollout"
    found = json.loads(
        ladder(f"bullfrogs --players 3 --lineup {bot},random,random --games 1 --json")
    )
    assert (found["lineups"][0]["seats"], found["games"]) == ([bot, "random", "random"], 3)


def test_flags_override_the_file(ladder):
    flags = "--players 2 --games 2 --option EarlyRedeploy=false --sprt -5,5,0.1 --json --config"
    found = json.loads(ladder(flags, SAMPLES / "ladder.toml"))
    assert (found["players"], found["games"], found["seed"]) == (2, 2, 7)
    assert found["setup"]["options"]["early_redeploy"] is False
    assert [found["sprt"][key] for key in ("elo0", "alpha", "accepted")] == [-5, 0.1, None]


def test_a_report_says_first_that_many_games_were_forfeited(ladder, tmp_path):
    printed = ladder(f"pig bad={BOTS}.Faulty:fault=cheats,depth=1 random --games 2 --out run")
    warning = "Warning: bad forfeited 1 of 2 games (50%)"
    assert printed.startswith(warning)
    assert f'<body>\n<p class="warning">{warning}' in (tmp_path / "run/report.html").read_text()


def test_a_limit_that_no_bot_honours_is_noted(capsys, monkeypatch):
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)
    assert (
        run(["ladder", "pig", "mcts", "random", "--games=2", "--simulations=2", "--depth=1"]) == 0
    )
    assert capsys.readouterr().err == "Note: every bot ignores depth.\n"


def test_solitaire_shows_scores(ladder):
    printed = ladder("bullfrogs random --players 1 --games 3")
    assert "Score" in printed
    assert "Elo" not in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "give a game and its bots"),
        ("bullfrogs", "bots: none is given"),
        ("bullfrogs random greedy --workers 0", "workers: must be from 1"),
        ("bullfrogs random greedy --seconds 0", "seconds: must be above zero"),
        ("bullfrogs random greedy --sprt 5", "expected ELO0,ELO1"),
        ("bullfrogs random greedy --players 1 --gauntlet", "solitaire has no gauntlet"),
        ("bullfrogs random greedy --json --csv", "cannot be given together"),
        ("--report nowhere", "log.jsonl: cannot be read"),
        ("--report run --games 5", "takes the settings from the log"),
        ("--config missing.toml", "missing.toml: cannot be read"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(ladder, line, cause):
    (message,) = ladder(line, code=2).splitlines()
    assert cause in message


@pytest.mark.parametrize(
    "line",
    ["ladder pig random random", "bench pig --strength --depth 1 --simulations 16"],
    ids=lambda line: line.split()[0],
)
def test_a_run_without_out_keeps_its_games_if_it_is_interrupted(
    line, monkeypatch, tmp_path, caplog
):
    def interrupted(plan, fixtures, workers):
        yield from play_here(plan, islice(fixtures, 3))
        raise KeyboardInterrupt

    monkeypatch.setenv("FROGAI_HOME", str(tmp_path))
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", interrupted)
    command = [*line.split(), "--option", "target=10", "--games", "4"]
    assert run(command) == 130
    (kept,) = (tmp_path / "runs").iterdir()
    assert f"--out '{kept}'" in caplog.text
    before = entries(kept)
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)
    assert run([*command, "--out", str(kept)]) == 0
    assert (len(before), len(entries(kept)), entries(kept)[:3]) == (3, 4, before)
    assert run(command) == 0
    assert list((tmp_path / "runs").iterdir()) == [kept]
