import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from frogai._cli import run
from frogai.playtest import load_report
from tests.ladder.runs import entries

SAMPLE = Path(__file__).parent / "samples/v1"
PIG = "pig --option target=20 --bot random"


@pytest.fixture
def playtest(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def call(line, code=0):
        assert run(["playtest", *line.split()]) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return call


def test_a_run_grows_and_gains_a_variant_and_is_reported_again(playtest, tmp_path):
    assert "Share of wins" in playtest(f"{PIG} --games 3 --out run")
    before = entries(tmp_path / "run/base")
    grown = playtest(f"{PIG} --games 5 --compare target=30 --out run --json")
    assert entries(tmp_path / "run/base")[:3] == before
    assert grown == playtest(f"{PIG} --games 5 --compare target=30 --json")
    log = tmp_path / "run/base/log.jsonl"
    header, *games = log.read_text().splitlines(keepends=True)
    log.write_text("".join([header, *reversed(games)]))
    assert playtest("--report run --json") == grown == (tmp_path / "run/results.json").read_text()
    assert "options.target was 30" in playtest(f"{PIG} --compare target=40 --out run", code=2)


def test_every_figure_has_its_interval_in_json_and_csv(playtest, tmp_path):
    data = json.loads(
        playtest("bullfrogs --bot random --games 4 --compare players=3 --out run --json")
    )
    for setup in data["setups"]:
        items = [*setup["seats"], *setup["score_lines"], *setup["effects"], *setup["cards"]]
        figures = [each for item in items for each in item.values() if isinstance(each, dict)]
        for figure in [*figures, setup["length"], setup["scores"], setup["lead_changes"]]:
            assert figure["low"] <= figure["value"] <= figure["high"] > figure["low"]
    assert not any(each["section"] == "seats" for each in data["differences"])
    with (tmp_path / "run/figures.csv").open(encoding="utf-8-sig") as file:
        lengths = [row for row in csv.DictReader(file) if row["field"] == "length"]
    assert [(row["setup"], float(row["value"])) for row in lengths] == [
        ("base", data["setups"][0]["length"]["value"]),
        ("variant", data["setups"][1]["length"]["value"]),
        ("difference", data["setups"][1]["length"]["value"] - 20),
    ]
    page = (tmp_path / "run/report.html").read_text("utf-8")
    assert page.count("<svg") == 5
    assert not re.search(r"<script|src=|href=\"[^#]", page)
    assert all(words in page for words in ["bots&#39; games", *data["setups"][0]["assumed"]])


@pytest.mark.parametrize(
    ("compare", "changes"),
    [
        ("frogs=12", ["components.frogs is 12, not 13"]),
        ("components.movement_die.up=2", ["components.movement_die.up is 2, not 1"]),
        ("EarlyRedeploy=false", ["options.early_redeploy is False, not True"]),
        ("box.toml", ["components.bullfrogs is 1, not 2"]),
    ],
)
def test_a_variant_is_the_base_with_only_what_is_named_changed(compare, changes, playtest):
    Path("own.toml").write_text("frogs = 13")
    Path("box.toml").write_text("bullfrogs = 1")
    base = "bullfrogs --bot random --games 2 --option early_redeploy=true --components own.toml"
    assert json.loads(playtest(f"{base} --compare {compare} --json"))["changes"] == changes


def test_a_stored_playtest_of_version_1_gives_the_same_figures():
    stored, found = json.loads((SAMPLE / "results.json").read_text()), load_report(SAMPLE).to_dict()
    for old, new in zip(stored["setups"], found["setups"], strict=True):
        for key in ("seats", "length", "scores", "score_lines", "lead_changes", "luck", "cards"):
            assert new[key] == old[key]
    changes = [{each["field"]: each for each in data["differences"]} for data in (stored, found)]
    assert changes[0]["scores"] == changes[1]["scores"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (('"notes":{"version":1', '"notes":{"version":9'), "9 is newer"),
        (('"notes":{"version":1,', '"notes":{'), "not of a playtest"),
        ((r'"first_cards":\["', '"first_cards":["x'), "damaged notes"),
        (('"winner_known":[^,]*', '"winner_known":NaN'), "damaged notes"),
    ],
)
def test_a_damaged_log_is_refused(damage, cause, playtest):
    log = shutil.copytree(SAMPLE, Path("run")) / "base/log.jsonl"
    log.write_text(re.sub(*damage, log.read_text()))
    assert cause in playtest("--report run", code=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "give a game"),
        ("pig --games 1", "games: must be from 2"),
        ("pig --compare targit=3", "did you mean 'target'"),
        ("pig --compare target=0", "must be from"),
        ("pig --compare missing.toml", "missing.toml: cannot be read"),
        ("pig --bot mtcs", "did you mean 'mcts'"),
        ("pig --json --csv", "cannot be given together"),
        ("pig --report run", "takes the settings from the logs"),
        ("--report nowhere", "log.jsonl: cannot be read"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(playtest, line, cause):
    (message,) = playtest(line, code=2).splitlines()
    assert cause in message
