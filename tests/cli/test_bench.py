import json

import pytest

import frogai
from frogai._bench.positions import decisions, staged_positions
from frogai._bench.strength import DEPTH_OPTION
from frogai._cli import run
from frogai._model import registry
from tests.ladder.runs import entries, play_here

QUICK = ["--seconds", "0.002", "--depth", "3"]


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_game_reports_each_measurement_for_three_positions(name, capsys):
    assert run(["bench", name, "--json", *QUICK]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [stage["name"] for stage in result["stages"]] == ["opening", "middle", "late"]
    for stage in result["stages"]:
        assert stage["perft"][0] == stage["legal_moves"]
        assert min(stage["rates"][rate] for rate in ("copies", "move_generations", "playouts")) > 0
        assert stage["mcts"][0]["nodes"] > 0
    assert "1" in result["threads"]
    assert result["peak_memory"] > 0


def test_the_tables_and_the_plot(tmp_path, capsys):
    assert (
        run(["bench", "pig", "--depth", "3", "--seconds", "0.05", "--plot", f"{tmp_path}/a.png"])
        == 0
    )
    output = capsys.readouterr().out
    assert all(word in output for word in ("playouts", "branching", "speed-up", "Peak memory"))
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "jumping-frog", "froggy-bottom"])
def test_the_positions_are_real_decisions(name):
    positions = staged_positions(decisions(frogai.load_game(name)))
    assert min(len(state.legal_moves()) for state in positions.values()) > 3


@pytest.mark.parametrize(
    ("flags", "by_depth", "by_simulations"),
    [
        ("", ["expectimax", "heuristic"], ["mcts", "heuristic"]),
        ("--bot best", ["expectimax:eval=learned", "learned"], ["best", "learned"]),
        (
            "--bot pimc:eval=rollout --bot expectimax:worlds=1",
            ["expectimax:worlds=1", "heuristic"],
            ["pimc:eval=rollout", "rollout"],
        ),
    ],
)
def test_the_bots_and_their_evaluators_are_named(flags, by_depth, by_simulations, capsys):
    assert run(["bench", "froggy-bottom", "--json", *QUICK, *flags.split()]) == 0
    bots = json.loads(capsys.readouterr().out)["bots"]
    assert [list(bot.values()) for bot in bots.values()] == [by_depth, by_simulations]


@pytest.fixture
def strength(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)

    def call(line):
        assert run(["bench", *line.split(), "--strength", "--out", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return call


def test_strength_gives_elo_beside_cost_and_resumes_with_a_new_step(strength, tmp_path):
    found = json.loads(
        strength("pig --option target=20 --depth 2 --simulations 32 --games 2 --json")
    )
    assert [
        (each["option"], [step["limit"] for step in each["steps"]]) for each in found["series"]
    ] == [
        (DEPTH_OPTION, [1, 2]),
        ("simulations", [16, 32]),
    ]
    for first, second in (each["steps"] for each in found["series"]):
        assert second["elo"]["low"] < second["elo"]["value"] < second["elo"]["high"]
        assert 0 < first["nodes"] < second["nodes"]
        assert 0 < first["median_seconds"] <= first["longest_seconds"]
    before = entries(tmp_path)
    assert json.loads(strength("pig --option target=20 --games 2 --json")) == found
    printed = strength(f"pig --option target=20 --depth 3 --games 2 --plot {tmp_path}/elo.svg")
    assert (len(before), entries(tmp_path)[:8], len(entries(tmp_path))) == (8, before, 12)
    assert "expectimax:width=4, with the heuristic evaluator" in printed
    assert "Elo over the shallowest" in (tmp_path / "elo.svg").read_text()


def test_strength_counts_decisions_for_a_search_with_no_filter(strength):
    line = "pig --option target=9 --bot expectimax --depth 1 --simulations 16 --games 2 --json"
    assert json.loads(strength(line))["series"][0]["option"] == "depth"


def test_strength_chooses_its_steps_and_stops_in_time(strength, monkeypatch):
    monkeypatch.setattr("frogai._bench.strength._GAME_SECONDS", 1e-6)
    found = json.loads(strength("bullfrogs --players 1 --minutes 1e-9 --json"))
    steps = [step for each in found["series"] for step in each["steps"]]
    assert [(step["limit"], step["games"]) for step in steps] == [(1, 1), (2, 1), (16, 1), (32, 1)]
    assert all(step["score"] and not step["elo"] for step in steps)


def test_a_narrow_terminal_cuts_no_figure_short(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "60")
    assert run(["bench", "bullfrogs", "--depth", "1", "--seconds", "0.01"]) == 0
    output = capsys.readouterr().out
    assert max(map(len, output.splitlines())) <= 60
    assert "…" not in output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--seconds", "0"], "--seconds: must be from"),
        (["--seconds", "nan"], "--seconds: must be from"),
        (["--depth", "0"], "--depth: must be from"),
        (["--plot", "depth.doc"], "--plot: must end in"),
        (["--plot", "missing/depth.png"], "no such folder"),
        (["--bot", "greedy"], "has no search to measure"),
        (["--bot", "mcts:simulations=5"], "the benchmark sets those"),
        (["--bot", "expectimax:turns=2"], "the benchmark sets those"),
        (["--bot", "mcts", "--bot", "pimc"], "two bots would be measured by simulations"),
        (["--bot", "python:my.Bot"], "takes a built-in bot"),
        (["--games", "5"], "--games: needs --strength"),
        (["--strength", "--seconds", "1"], "takes --minutes"),
        (["--strength", "--minutes", "nan"], "--minutes: must be above zero"),
        (["--strength", "--simulations", "3"], "--simulations: must be from 16"),
        (["--players", "3"], "players: must be one of 2"),
    ],
)
def test_bad_flags_get_one_line_and_exit_code_2(flags, cause, capsys):
    assert run(["bench", "pig", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
