"""`frogai grade` and `frogai evaluate`."""

import json

import pytest

import frogai
from frogai._cli import run
from frogai._model import registry
from tests import kits
from tests.server.harness import example_view, serving

COUNTED = ["--simulations", "64", "--seed", "1"]


def output_of(capsys, *arguments, code=0):
    assert run([*map(str, arguments), *COUNTED]) == code
    output = capsys.readouterr()
    return output.err if code else output.out


@pytest.mark.parametrize("game", registry.NAMES)
def test_a_grade_is_the_librarys(capsys, game):
    view = example_view(game)
    turn = frogai.suggest(view, "random", seed=1).turn
    verdict = frogai.grade(view, turn, simulations=64, seed=1)
    command = ["grade", "--example", game, "--turn", " ; ".join(map(str, turn))]
    data = json.loads(output_of(capsys, *command, "--json"))
    assert (data["grade"], data["cost"]) == (verdict.grade, verdict.cost)
    assert verdict.reason in " ".join(output_of(capsys, *command).split())


def test_any_moment_of_a_record_is_evaluated_here_or_by_a_server(capsys, tmp_path):
    steps = kits.history("bullfrogs", 0)
    frogai.Record(steps[0][0], [move for _, move in steps[:-1]]).save(tmp_path / "game.json")
    command = ["evaluate", tmp_path / "game.json", "--after", 2, "--seat", "green"]
    expected = frogai.evaluate(steps[2][0].view(1), simulations=64, seed=1)
    with serving() as server:
        for where in ([], ["--server", server.address]):
            data = json.loads(output_of(capsys, *command, *where, "--json"))
            assert (data["payoffs"], data["scores"]) == (expected.payoffs, expected.scores)
    assert "As far as green can tell" in output_of(capsys, *command)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["grade", "--example", "pig"], "--turn"),
        (["grade", "--example", "pig", "--turn", ";"], "turn: is empty"),
        (["evaluate", "--example", "bullfrogs", "--seat", "green"], "is unknown"),
        (["evaluate", "--example", "pig", "--after", 1], "needs a record"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, arguments, cause):
    (line,) = output_of(capsys, *arguments, code=2).splitlines()
    assert cause in line
