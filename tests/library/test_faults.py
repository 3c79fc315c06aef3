"""All of an input's faults come in one error, and its counts have limits."""

import pickle

import pytest

import frogai
from frogai._base.faults import MOST_FAULTS
from frogai._model.records import parse_record


def refusal(position, **document):
    with pytest.raises(frogai.InvalidInputError) as raised:
        parse_record({"game": "bullfrogs", "position": position, **document})
    return raised.value


def test_the_error_has_the_first_fault_as_its_own_and_a_line_for_each():
    with pytest.raises(frogai.InvalidInputError) as raised:
        frogai.load_game("bullfrogs", components={"frogs": 17, "bullfrogs": 5})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.field, error.cause) == error.faults[0]
    assert str(error).splitlines() == [
        "components.frogs: must be from 1 to 16, not 17",
        "components.bullfrogs: must be from 0 to 4, not 5",
    ]


@pytest.mark.parametrize(
    "position",
    [{"pads": [{"cell": "here"}] * 1000}, {f"key {n}": 0 for n in range(100_000)}],
    ids=["entries", "keys"],
)
def test_reading_stops_at_the_most_faults(position):
    assert len(refusal(position).faults) == MOST_FAULTS


@pytest.mark.parametrize(
    ("position", "moves", "message"),
    [
        ({"pads": [{}] * 1_000_000}, [], "position.pads: is over the limit of 10000 entries"),
        ({"pads": [{"pieces": [{}] * 1000}] * 1000}, [], "is over the limit of 30000 values"),
        ({"setup": {"components": {"action_die": [1] * 10_001}}}, [], "limit of 10000 entries"),
        ({"turn": "r" * 1_000_000}, [], "position.turn: is over 200 characters"),
        ({}, [0] * 100_001, "moves: is over the limit of 100000 moves"),
    ],
    ids=["pads", "nested", "setup", "text", "moves"],
)
def test_a_count_over_its_limit_is_refused(position, moves, message):
    assert message in str(refusal(position, moves=moves).faults[0])
