"""Positions as people write them."""

from itertools import islice

import pytest

import frogai
from frogai._model.records import parse_record
from tests import kits
from tests.games.froggy_bottom.ponds import odds, pad_on, play

SETUP = {
    "options": {"repetition_draw": True},
    "components": {"player_coins": [2, 5], "neutral_coins": [3]},
}
PADS = ["0,0 red home", "1,0 red ?", "2,0 red 5", "7,5 green home", "6,5 green ?", "3,3 3"]
LONGER_PAD = {"cell": "5,5", "colour": "green", "kind": "player"}


def read(**fields):
    position = {"setup": SETUP, "frogs": ["0,0", "7,5"], "pads": [*PADS, LONGER_PAD]} | fields
    return parse_record({"game": "froggy-bottom", "position": position}).start


def test_pads_are_read_from_the_notation_and_the_unseen_numbers_follow():
    moment = read()
    squares = [(0, 0), (2, 0), (3, 3), (5, 5)]
    assert [pad_on(moment, at) for at in squares] == ["red home", "red 5", 3, "green symbol"]
    assert odds(play(moment, "skip", "frog to 1,0")) == {"flip 1,0 shows 2": 1}


def test_history_is_read_from_the_notation():
    played = play(read(), "skip", "frog to 0,1", "slide 3,3 to 3,2", "frog to 7,4")
    history = ["skip", "0,0 to 0,1", "slide 3,3 to 3,2", "frog 7,5 to 7,4"]
    pads = [*PADS[:-1], "3,2 3", LONGER_PAD]
    assert read(pads=pads, frogs=["0,1", "7,4"], turns=2, history=history) == played


@pytest.mark.parametrize("first_player", [0, 1])
def test_while_placing_the_phase_turn_and_frogs_follow_from_the_coins(first_player):
    game = frogai.load_game("froggy-bottom", first_player=first_player)
    for state, _ in islice(kits.play(game, seed=1), 1, 22):
        position = state.to_position()
        for field in ("phase", "turn", "frogs"):
            position.ClearField(field)
        assert game.state_from(position) == state


def test_faults_come_together():
    with pytest.raises(frogai.InvalidInputError) as refusal:
        read(pads=[*PADS, "5,5 grean ?", "4,4 3", "9,0 3"], frogs=["1,0", "7,5"])
    assert [fault.field.removeprefix("position.") for fault in refusal.value.faults] == [
        "pads[6].colour",
        "pads[7].number",
        "pads[8].cell.x",
        "frogs[0]",
    ]
