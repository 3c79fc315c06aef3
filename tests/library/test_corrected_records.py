"""Version 2 of a record: corrections, resignations and agreed draws."""

import json
from pathlib import Path

import pytest

import frogai
from frogai._base.documents import read_document
from frogai._model import formats
from frogai._model.records import MOST_CORRECTIONS, MOST_MOVES, parse_record, record_document
from tests import kits

SAMPLE = Path(__file__).with_name("samples") / "v2-bullfrogs-record.json"  # never edit it


def test_the_sample_opens_whole():
    record = frogai.load_record(SAMPLE)
    assert [len(part.moves) for part in (*record.earlier, record)] == [12, 4]
    assert (record.resigned, record.agreed_draw) == (1, False)
    assert parse_record(record_document(record)) == record


def test_every_record_is_written_in_todays_version():
    start = frogai.load_example("bullfrogs").start
    for more in ({}, {"resigned": 0}, {"agreed_draw": True}, {"earlier": [frogai.Record(start)]}):
        document = record_document(frogai.Record(start, **more))
        assert document["version"] == formats.RECORD.version
        assert parse_record(document) == frogai.Record(start, **more)


def test_the_largest_record_that_can_be_written_can_be_read(tmp_path):
    steps = kits.play(frogai.load_game("cosmic-frog", 6), seed=1)
    part = frogai.Record(next(state for state, _ in steps if state.player >= 0))
    document = record_document(frogai.Record(part.start, earlier=[part] * MOST_CORRECTIONS))
    longest = json.dumps(document | {"moves": ["slipstream -10,-10"] * MOST_MOVES}, indent=1)
    (tmp_path / "long.json").write_text(longest)
    assert len(read_document(tmp_path / "long.json")["moves"]) == MOST_MOVES
    assert len(parse_record(document).earlier) == MOST_CORRECTIONS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"resigned": 2}, "resigned: must be from 0 to 1"),
        ({"agreed_draw": True}, "agreed_draw: cannot be given together with resigned"),
        ({"agreed_draw": "maybe"}, "agreed_draw: expected true or false"),
        ({"earlier": {"moves": []}}, "earlier: expected a list"),
        ({"earlier": [{}] * 101}, "earlier: is over the limit of 100 parts"),
        ({"earlier": [{"moves": []}]}, r"earlier\[0\].position: is required"),
        ({"earlier": [{"earlier": []}]}, r"earlier\[0\]: unknown field 'earlier'"),
    ],
)
def test_a_fault_is_named(change, cause):
    with pytest.raises(frogai.InvalidInputError, match=cause):
        parse_record(json.loads(SAMPLE.read_text()) | change)


def test_a_game_that_the_rules_ended_cannot_be_resigned():
    end, _ = kits.history("pig", 0)[-1]
    with pytest.raises(frogai.InvalidInputError, match="that the rules ended"):
        parse_record(record_document(frogai.Record(end, resigned=0)))
