"""Positions as people write them."""

import tomllib
from pathlib import Path

import pytest

import frogai
from frogai._model.game import read_position
from frogai._model.records import parse_record
from tests import kits

SHORT = Path(__file__).with_name("bullfrogs-short.toml")
LONG = Path(__file__).with_name("bullfrogs-long.toml")


def edited(*changes):
    text = SHORT.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return parse_record(tomllib.loads(text)).start


def faults_in(*changes):
    with pytest.raises(frogai.InvalidInputError) as refusal:
        edited(*changes)
    return {fault.field.removeprefix("position."): fault.cause for fault in refusal.value.faults}


def test_the_short_file_gives_the_same_view_as_the_long_one():
    assert frogai.load_record(SHORT).start.view(0) == frogai.load_record(LONG).start.view(0)


@pytest.mark.parametrize(
    "change",
    [
        ('"-1,-1"', "[-1, -1]"),
        ('"-1,-1"', '" ( \N{MINUS SIGN}1 , -1 ) "'),
        ('"green 3/4"', '"Green  3 / 4"'),
        ('"green 3/4"', '{ colour = "green", actions = 3, spaces = 4 }'),
        ('{ colour = "red", frogs = 2, bullfrogs = 1 }', '"2 red frogs", "red bullfrog"'),
        ("lost_bullfrogs = 1", "bullfrogs = 1"),
        ("lost_bullfrogs = 1", 'lost_bullfrogs = 1\nhand = ["?", "?", "unknown"]'),
    ],
)
def test_other_spellings_mean_the_same(change):
    assert edited(change) == edited()


def test_a_zero_that_a_file_states_is_checked_and_counts():
    stated = faults_in(("lost_bullfrogs = 1", "lost_bullfrogs = 1\nfrogs = 0"))
    assert stated == {"players[1].frogs": "green has 3 frogs in all, not 14"}
    all_lost = edited(("lost_bullfrogs = 1", "bullfrogs = 0"))
    assert all_lost.to_position().players[1].lost_bullfrogs == 2


def test_faults_of_spelling_of_value_and_of_fit_come_together_and_breed_no_others():
    faults = faults_in(
        ('"green 3/4"', '"gren 3/4"'),
        ('"2/5", "2/5"', '"2/5", "5/5"'),
        ('"-2,0"', '"-5,0"'),
        ("frogs = 2 }", "frogs = 12 }"),
    )
    assert faults == {
        "pads[0].card.colour": "unknown colour 'gren'; did you mean 'green'?",
        "players[0].hand[2]": "no card has 5 actions and 5 spaces in components.deck",
        "pads[4].pieces": "12 pieces do not fit on 6 spaces",
        "pads[3].cell": "-5,0 is not connected to the Log, as every pad is in PHASE_PLAY",
    }


@pytest.mark.parametrize("index", range(len(kits.kit("bullfrogs").SETUPS)))
def test_a_request_needs_no_supplies_draw_piles_hidden_hands_or_number_of_players(index):
    for state in kits.decisions("bullfrogs", index, 40):
        view = state.view(state.player)
        position = view.to_position()
        position.setup.ClearField("players")
        if position.phase in (position.PHASE_PLAY, position.PHASE_ACTIONS, position.PHASE_JUMP):
            position.ClearField("phase")
        for seat, player in enumerate(position.players):
            player.frogs = player.bullfrogs = player.draw_pile = 0
            if seat != view.seat:
                player.ClearField("hand")
        sent = position.SerializeToString()
        assert read_position("bullfrogs", position).view(view.seat) == view
        assert position.SerializeToString() == sent
