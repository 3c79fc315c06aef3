import csv
import json
import resource
import shutil
import signal
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import frogai
from frogai.ladder import Ladder, Sprt, load_records, load_results
from frogai.ladder._log import Writer
from tests.ladder.runs import GAME, SAMPLES, games, run, untimed

LADDER = Ladder(GAME, ["random", "random", "random"], games=4)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run(LADDER, folder)
    return folder


@pytest.fixture
def log(whole, tmp_path):
    return shutil.copy(whole / "log.jsonl", tmp_path / "log.jsonl")


def same(one, other):
    return (games(one), untimed(load_results(one))) == (games(other), untimed(load_results(other)))


def test_the_reports_are_those_that_the_log_gives(whole):
    again = json.loads(json.dumps(load_results(whole).to_dict()))
    assert json.loads((whole / "results.json").read_text()) == again


@pytest.mark.parametrize("length", [0, 5, 100, -5000, -20, -1])
def test_a_log_cut_anywhere_resumes_to_the_same_games(length, log, whole):
    kept = log.read_bytes()[:length]
    log.write_bytes(kept)
    run(LADDER, log.parent)
    assert same(log.parent, whole)
    assert log.read_bytes().startswith(kept[: kept.rfind(b"\n") + 1])


def test_only_whole_deals_count(log):
    log.write_bytes(log.read_bytes()[:-1])
    results = load_results(log.parent)
    assert (results.games, results.uncounted) == (10, 1)


def test_more_games_extend_a_run_and_fewer_lose_nothing(tmp_path, whole):
    assert run(replace(LADDER, games=2), tmp_path).games == 6
    assert run(LADDER, tmp_path).games == 12
    assert run(replace(LADDER, games=2), tmp_path, venue=None).games == 12
    assert same(tmp_path, whole)


def test_a_decided_test_plays_no_more(tmp_path):
    ladder = Ladder(GAME, ["random", "greedy"], sprt=Sprt(0, 400))
    results = run(ladder, tmp_path)
    assert results.sprt.accepted == "H0"
    assert run(ladder, tmp_path, venue=None) == results
    assert "H1: 400 Elo" in (tmp_path / "sprt.svg").read_text()


def test_a_full_disk_stops_the_run_and_it_resumes(tmp_path, whole):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (9000, limits[1]))
    try:
        with pytest.raises(frogai.FrogaiError, match=r"cannot be written: File too large"):
            run(LADDER, tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert (tmp_path / "log.jsonl").stat().st_size == 9000
    run(LADDER, tmp_path)
    assert same(tmp_path, whole)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "seed was 0, and is now 1"),
        ({"game": frogai.load_game("bullfrogs", 3)}, "players was 2, and is now 3"),
        ({"game": frogai.load_game("bullfrogs", early_redeploy=True)}, "options.early_redeploy"),
        ({"bots": ["random", "random", "random#3=greedy"]}, "the bot 'random#3' was 'random'"),
        ({"gauntlet": True}, "the line-up 'random#2,random#3' is left out"),
        ({"bots": ["random", "random"]}, "the bot 'random#3' is left out"),
    ],
)
def test_other_settings_are_refused_with_the_difference(change, cause, log):
    log.write_bytes(before := log.read_bytes()[:-9])
    with pytest.raises(frogai.InvalidInputError, match=f"other settings: {cause}"):
        run(replace(LADDER, **change), log.parent)
    assert log.read_bytes() == before


def test_another_anchor_only_shifts_the_ratings(whole):
    old, new = load_results(whole), load_results(whole, anchor="random#2")
    assert new.standing("random#2").elo.value == 0
    assert new.standing("random").elo.low == pytest.approx(-old.standing("random#2").elo.high)


def test_a_second_writer_is_refused_but_a_reader_is_not(log):
    with closing(Writer(log.parent, LADDER._plan())):
        with pytest.raises(frogai.InvalidInputError, match="another ladder is writing there"):
            run(LADDER, log.parent)
        assert load_results(log.parent).games == 12


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (1, {"version": 99}, "version: 99 is newer"),
        (1, {"lineups": [[[0, 9]]]}, "is damaged"),
        (1, "my notes", "is not the start of a ladder's log"),
        (3, "\0\0\0", "is damaged; delete the line"),
        (3, "null", "is damaged"),
        (3, {"payoffs": [float("nan"), 1]}, "is damaged"),
        (3, {"searches": [[5, 0.1, 1, 1]]}, "is damaged"),
        (3, {"luck": [float("nan"), 0]}, "is damaged"),
        (3, {"luck": [0]}, "is damaged"),
        (3, {"lineup": 7}, "is damaged"),
        (3, {"seats": ["random", "random"]}, "is damaged"),
        (3, {"rotation": 0, "seats": ["random", "random#2"]}, "repeats an earlier game"),
    ],
)
def test_a_damaged_log_is_refused_with_its_line_and_left_alone(line, change, cause, log):
    lines = log.read_text().splitlines()
    if not isinstance(change, str):
        change = json.dumps(json.loads(lines[line - 1]) | change, separators=(",", ":"))
    lines[line - 1] = change
    log.write_text(before := "\n".join(lines) + "\n")
    with pytest.raises(frogai.InvalidInputError, match=f"line {line}: {cause}"):
        run(LADDER, log.parent)
    assert log.read_text() == before


def test_a_game_whose_line_is_deleted_is_played_again(log, whole):
    lines = log.read_text().splitlines(keepends=True)
    log.write_text("".join(lines[:2] + lines[3:]))
    run(LADDER, log.parent)
    assert same(log.parent, whole)


def test_a_stored_log_of_version_1_still_reads():
    results = load_results(SAMPLES)
    assert (results.game, results.players, results.games) == ("bullfrogs", 3, 6)
    assert results.standing("searcher").elo.value == pytest.approx(584.2, abs=0.1)
    assert [record.end().is_over for _, record in load_records(SAMPLES)] == [True] * 6


def test_names_stay_text_in_pages_plots_and_spreadsheets(tmp_path):
    names = ["<script>alert(1)</script>", '=cmd|"x",1', "</svg>é&amp;"]
    bots = dict(zip(names, ["mcts:simulations=1", "random", "random"], strict=True))
    run(Ladder(GAME, bots, games=2, sweep="exploration=0,1", gauntlet=True), tmp_path)
    tags, texts = set(), set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = texts.add
    parser.feed((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert {"svg", "table"} <= tags
    assert not tags & {"script", "src", "href"}
    assert {f"{names[0]}:exploration=1", *names[1:]} <= texts
    assert names[2] in ElementTree.parse(tmp_path / "standings.svg").getroot().itertext()
    assert names[1] in "".join(ElementTree.parse(tmp_path / "sweep.svg").getroot().itertext())
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        assert {f"'{names[1]}", names[2]} < {row["name"] for row in csv.DictReader(file)}
