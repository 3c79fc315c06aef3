import json
import re
from xml.etree import ElementTree

import pytest

import frogai
from frogai._analysis.turns import split
from frogai._cli import run
from frogai._cli.stored import open_game
from frogai._model import registry
from frogai.ladder import Ladder
from tests import kits

QUICK = ["--simulations", "32"]


def record_of(steps, seat=None):
    start = steps[0][0]
    played = [(state, move) for state, move in steps if move]
    if seat is None:
        return frogai.Record(start, [move for _, move in played])
    return frogai.Record(start.view(seat), [state.observe(move, seat) for state, move in played])


def review(capsys, *arguments, code=0):
    assert run(["review", *map(str, arguments), *QUICK]) == code
    output = capsys.readouterr()
    return output.err if code else output.out


@pytest.fixture
def reviewed(capsys, tmp_path):
    def reviewed(record, *flags):
        record.save(tmp_path / "game.json")
        return json.loads(review(capsys, tmp_path / "game.json", "--json", *flags))

    return reviewed


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_game_is_graded_with_legal_better_turns(reviewed, capsys, tmp_path, name):
    steps = kits.history(name, 0)
    turns, _ = split(record_of(steps))
    record = record_of(steps[turns[-3:][0].after :])
    data = reviewed(record)
    assert len(data["turns"]) == len(turns[-3:])
    assert data["payoffs"] == steps[-1][0].payoffs()
    for turn in data["turns"]:
        played = [move["text"] for move in turn["played"]]
        assert played == list(map(str, record.moves[turn["after"] :][: len(played)]))
        assert (turn["grade"] == "best") == (turn["better"] is None) == (turn["cost"] == 0)
        moment = frogai.Record(record.start, record.moves[: turn["after"]]).end()
        for move in turn["better"] or turn["played"]:
            assert moment.player == turn["seat"]
            moment.apply(move["text"])
        assert moment.player != turn["seat"]
    assert "after each of its turns" in review(capsys, tmp_path / "game.json")


def test_a_seat_is_graded_alike_from_the_whole_record_and_from_its_own_view(reviewed):
    steps = kits.history("bullfrogs", 0)[:40]
    own = reviewed(record_of(steps, seat=1))
    assert own["unknown_seats"] == [0]
    whole = reviewed(record_of(steps), "--seat", 1)
    for turn in own["turns"] + whole["turns"]:
        del turn["luck"]  # which counts the rival's cards, where the record has them
    assert own["turns"] == whole["turns"]


def test_a_turn_that_the_record_stops_in_is_not_graded():
    steps = kits.history("bullfrogs", 0)
    first, second, *_ = split(record_of(steps))[0]
    assert split(record_of(steps[: second.after + 1]))[0] == [first]
    assert split(record_of(steps[: second.after + len(second.moves)]))[0] == [first, second]


def test_a_ladder_game_is_reviewed_and_plotted_with_its_names_as_text(capsys, tmp_path):
    bots = {"$[bold]_{$": "random", "<script>": "greedy"}
    Ladder(frogai.load_game("bullfrogs"), bots, games=2, seed=1).run(out=tmp_path, workers=1)
    plot, page = tmp_path / "swings.svg", tmp_path / "review.html"
    output = review(capsys, tmp_path, "--game", 2, "--plot", plot, "--html", page)
    assert "($[bold]_{$)" in output
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")
    assert "$[bold]_{$" in plot.read_text()
    assert output.startswith("The costliest turns")
    html = page.read_text("utf-8")
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|src=|href=\"[^#]", html)
    assert html.count("<figure><figcaption>Better") == html.count("<h3") > 0


@pytest.mark.parametrize(
    ("moves", "flags", "cause"),
    [
        (6, [], "no whole turn"),
        (40, ["--seat", 0], "lacks what red knew"),
        (40, ["--seat", 2], "unknown seat '2'"),
        (40, ["--plot", "swings.bmp"], "must end in .png"),
        (40, ["--html", "no/such/review.html"], "no such folder"),
        (40, ["--bot", "mtcs"], "did you mean 'mcts'"),
        (40, ["--game", 1], "a ladder's folder"),
    ],
)
def test_what_cannot_be_graded_is_refused_in_one_line(capsys, tmp_path, moves, flags, cause):
    record_of(kits.history("bullfrogs", 0)[:moves], seat=1).save(tmp_path / "game.json")
    (line,) = review(capsys, tmp_path / "game.json", *flags, code=2).splitlines()
    assert cause in line


def test_after_finds_each_reviewed_turn_on_either_side_of_a_correction(reviewed, tmp_path):
    first, second = (record_of(kits.history("bullfrogs", 0)[:moves]) for moves in (30, 40))
    record = frogai.Record(second.end(), [], earlier=[first, second])
    turns = reviewed(record)["turns"]
    assert len(turns) == len(split(first)[0]) + len(split(second)[0])
    for turn, expected in zip(turns, split(first)[0] + split(second)[0], strict=True):
        cut = open_game(tmp_path / "game.json", None, turn["after"]).record
        assert cut.end().view(turn["seat"]) == expected.view
