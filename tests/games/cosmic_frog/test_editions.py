"""What was played under edition 1 replays under it. All else gets the corrected rules.

The samples were saved by edition 1, and each passes through a rule that has changed since.
"""

import json
from pathlib import Path

import pytest

import frogai
from frogai.ladder import load_records
from tests.games.cosmic_frog.scenes import AETHER, Scene

SAMPLES = Path(__file__).with_name("samples")
CASES = Path(__file__).with_name("cases")
SCORES = {
    "toll-possess": [0, 2, 0],
    "toll-swap": [0, 5, 0],
    "toll-drain": [0, 0, 0],
    "ravager-spoils": [0, 0, 10],
    "prices": [0, 1, 16],
    "free-swap": [0, 0, 1],
}


def case(name):
    record = frogai.load_record(CASES / f"{name}.json")
    return Scene(record.game.state_from(record.to_position()))


@pytest.mark.parametrize(("name", "scores"), SCORES.items())
def test_an_old_record_replays_to_its_scores_and_can_be_saved_again(name, scores, tmp_path):
    frogai.load_record(SAMPLES / f"v1-{name}.json").save(tmp_path / "again.json")
    end = frogai.load_record(tmp_path / "again.json").end()
    assert (end.game.setup.options.edition, end.is_over, end.scores()) == (1, True, scores)


@pytest.mark.parametrize("name", SCORES)
def test_each_old_record_is_illegal_under_the_corrected_rules(name, tmp_path):
    document = json.loads((SAMPLES / f"v1-{name}.json").read_text())
    document["position"]["setup"]["options"]["edition"] = 2
    (tmp_path / "new.json").write_text(json.dumps(document))
    with pytest.raises(frogai.InvalidInputError, match=r"moves\[\d+\]: .* is not legal"):
        frogai.load_record(tmp_path / "new.json")


def test_an_old_ladder_log_replays_to_its_scores():
    lines = (SAMPLES / "v1-ladder" / "log.jsonl").read_text().splitlines()
    ends = [record.end() for _, record in load_records(SAMPLES / "v1-ladder")]
    assert [end.scores() for end in ends] == [json.loads(line)["scores"] for line in lines[1:]]
    assert {end.game.setup.options.edition for end in ends} == {1}


def test_a_record_with_a_partial_setup_gets_the_corrected_rules(tmp_path):
    document = json.loads((CASES / "ravager-spoils.json").read_text())
    document["position"]["setup"] = {"players": 3}
    (tmp_path / "short.json").write_text(json.dumps(document | {"moves": ["harvest"]}))
    assert frogai.load_record(tmp_path / "short.json").end().player == frogai.CHANCE


def test_old_components_give_the_default_game():
    setup = json.loads((SAMPLES / "v1-toll-swap.json").read_text())["position"]["setup"]
    game = frogai.load_game("cosmic-frog", components=setup["components"], **setup["options"])
    assert game == frogai.load_game("cosmic-frog")


def test_in_an_old_position_camouflage_takes_its_toll_of_possession():
    assert not case("camouflage-possess").moves("possess")


def test_in_an_old_position_ravager_takes_the_barren_as_spoils():
    table = case("ravager-spoils")
    assert table.state.describe("harvest") == "Red harvests the Barren."
    table.play("harvest; barren blank")
    assert (table.red.gullet, table.red.at, table.lands("2,0")) == ("barren", AETHER, AETHER)


def test_in_an_old_position_a_nullify_that_cannot_be_paid_for_does_nothing():
    assert case("nullify-cost").play("leap 2,0").settle().green.shows == "telluric"


def test_in_an_old_position_some_backs_may_be_left_in_the_box():
    assert case("land-backs").verbs() == {"keep"}
