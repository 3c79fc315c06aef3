"""What was played under edition 1 replays under it. All else gets the corrected rules.

The samples were saved by edition 1, and each passes through a rule that has changed since.
"""

import json
from pathlib import Path

import pytest

import frogai
from frogai._model.game import read_position
from frogai._model.internals import data_of
from frogai._model.records import under_todays_rules
from frogai.ladder import load_records
from tests import agreement, kits
from tests.games.cosmic_frog.kit import CROWDED_CARDS, PRICED_CARDS, first_edition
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


def edition(moment):
    return moment.game.setup.options.edition


def case(name):
    record = frogai.load_record(CASES / f"{name}.json")
    return Scene(record.game.state_from(record.to_position()))


@pytest.mark.parametrize(("name", "scores"), SCORES.items())
def test_an_old_record_replays_to_its_scores_and_can_be_saved_again(name, scores, tmp_path):
    frogai.load_record(SAMPLES / f"v1-{name}.json").save(tmp_path / "again.json")
    record = frogai.load_record(tmp_path / "again.json")
    assert (edition(record.start), record.end().is_over, record.end().scores()) == (1, True, scores)


@pytest.mark.parametrize("name", SCORES)
def test_whatever_goes_on_from_an_old_record_follows_todays_rules(name, tmp_path):
    record = frogai.load_record(SAMPLES / f"v1-{name}.json")
    del record.moves[100:]
    position = record.to_position()
    moments = [record.end(), record.game.view_from(position), record.game.new_state()]
    assert [*map(edition, moments), position.setup.options.edition] == [2, 2, 2, 2]
    assert {edition(moment.view(0)) for moment, _ in record.replay()} == {2}
    frogai.Record(next(record.replay())[0]).save(tmp_path / "position.json")
    assert edition(frogai.load_record(tmp_path / "position.json").start) == 2


@pytest.mark.parametrize(("name", "scores"), SCORES.items())
def test_under_todays_rules_a_correction_stands_for_each_outdated_move(name, scores, tmp_path):
    old = frogai.load_record(SAMPLES / f"v1-{name}.json")
    under_todays_rules(old).save(tmp_path / "new.json")
    new = frogai.load_record(tmp_path / "new.json")
    parts = [*new.earlier, new]
    assert {edition(part.start) for part in parts} == {2}
    assert 1 <= len(new.earlier) == len(old.moves) - sum(len(part.moves) for part in parts) <= 3
    assert (new.end(), new.end().scores()) == (old.end(), scores)


def test_no_game_starts_under_the_first_edition():
    with pytest.raises(frogai.InvalidInputError, match=r"options\.edition: .* only replay"):
        frogai.load_game("cosmic-frog", edition=1)


@pytest.mark.parametrize("cards", [CROWDED_CARDS, PRICED_CARDS], ids=["crowded", "priced"])
def test_the_first_edition_agrees_with_the_reference_and_its_states_are_sound_today(cards):
    old = first_edition(3, land_backs="open", components={"abilities": cards})
    steps = list(kits.play(old, seed=1))
    agreement.compare(old, steps)
    for state, _ in steps:
        assert data_of(read_position(old.name, state.to_position())) == data_of(state)


@pytest.mark.parametrize("name", SCORES)
def test_each_old_record_is_illegal_under_the_corrected_rules(name, tmp_path):
    document = json.loads((SAMPLES / f"v1-{name}.json").read_text())
    document["position"]["setup"]["options"]["edition"] = 2
    (tmp_path / "new.json").write_text(json.dumps(document))
    with pytest.raises(frogai.InvalidInputError, match=r"moves\[\d+\]: .* is not legal"):
        frogai.load_record(tmp_path / "new.json")


def test_an_old_ladder_log_replays_to_its_scores():
    lines = (SAMPLES / "v1-ladder" / "log.jsonl").read_text().splitlines()
    records = [record for _, record in load_records(SAMPLES / "v1-ladder")]
    scores = [record.end().scores() for record in records]
    assert scores == [json.loads(line)["scores"] for line in lines[1:]]
    assert {edition(record.start) for record in records} == {1}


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
