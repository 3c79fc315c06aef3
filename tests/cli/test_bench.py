import json

import pytest

from frogai._cli import run
from frogai._model import registry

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
        (["--plot", "missing/depth.png"], "no folder"),
        (["--players", "3"], "players: must be one of 2"),
    ],
)
def test_bad_flags_get_one_line_and_exit_code_2(flags, cause, capsys):
    assert run(["bench", "pig", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
