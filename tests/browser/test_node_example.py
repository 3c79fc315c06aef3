"""examples/node, with the stock gRPC client from npm. It is here because it needs npm."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

import frogai
from benchmarks.serving import server_process
from frogai._model.effects import Prominence
from frogai.client import Client
from tests.server.harness import PATIENCE, SERVED

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("proto", "examples/node"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("node_modules"))
    command = ["npm", "install", "--no-audit", "--no-fund"]
    subprocess.run(command, cwd=copy / "examples/node", check=True)
    return copy / "examples/node/play.js"


@pytest.fixture(scope="module")
def server():
    with server_process() as running:
        yield running


@pytest.mark.parametrize("name", SERVED)
def test_a_client_that_knows_no_rule_tells_a_whole_game_and_its_scores(example, server, name):
    command = ["node", example, server.address, name, "7"]
    output = subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE)

    game = frogai.load_game(name)
    state, seats = game.new_state(), range(game.players)
    with Client(server.address) as client:
        moves = client.play_bots(state, seats, "best:level=5", seed=7)
    assert output.startswith(game.how_to_play)
    story, *sheets = output.removeprefix(game.how_to_play).strip().split("\n\n")

    lines, points = (
        iter(story.splitlines()),
        Counter(dict(zip(game.seat_names, state.scores(), strict=True))),
    )
    for move in moves:
        for effect in state.effects(move):
            if effect.prominence == Prominence.NOTABLE:
                assert any(effect.description in line for line in lines), effect
        state.apply(move)
    assert state.is_over
    for changes in re.findall(r"\[(.*)\]$", story, re.MULTILINE):
        for seat, change in re.findall(r"([^,\s][^,]*) ([+-]\d+)", changes):
            points[seat] += int(change)
    assert list(points.values()) == state.scores()

    for seat, shown in zip(seats, sheets, strict=True):
        title, *rows = shown.splitlines()
        assert title == f"{game.seat_names[seat]}: {state.scores()[seat]}"
        for row, line in zip(rows, state.score_sheet()[seat], strict=True):
            assert row.strip().startswith(f"{line.points}  {line.label}")
