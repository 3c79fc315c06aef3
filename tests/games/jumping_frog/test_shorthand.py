"""Positions as people write them."""

import pytest

import frogai
from frogai._model.records import parse_record

RIVER = [
    "lily lily log water lily",
    ["log", "water", "lily", "lily", "water"],
    "- water, log, lily, water, log, lily",
    ". lily water log lily water .",
    {"tiles": ["water", "lily", "log", "water", "lily"]},
]
PLAYERS = [{"frog": "2,1", "flies": 3, "golden_flies": 1, "powers": ["leap"]}, {}, {"flies": 1}]


def read(**fields):
    position = {"turn": "blue", "river": RIVER, "players": PLAYERS} | fields
    return parse_record({"game": "jumping-frog", "position": position}).to_position()


def test_the_players_heat_phase_spare_tiles_and_idle_frogs_are_worked_out():
    position = read()
    assert (position.setup.players, position.turn, position.heat) == (3, 2, 2)
    assert position.phase == position.PHASE_PLACE
    assert (position.spare.lily, position.spare.log, position.spare.water) == (1, 2, 3)
    assert [(each.frog.x, each.frog.y) for each in position.players] == [(2, 1), (3, 0), (3, 0)]


def test_a_tile_on_an_entry_cell_is_waiting_to_be_pushed():
    position = read(river=["log lily lily log water lily -", *RIVER[1:]])
    assert position.phase == position.PHASE_PUSH


def test_faults_come_together():
    with pytest.raises(frogai.InvalidInputError) as refusal:
        read(river=["lilly lily log water lily", *RIVER[1:4], "log log"], turn="yellow", heat=1)
    assert [fault.field.removeprefix("position.") for fault in refusal.value.faults] == [
        "river[0].tiles[0]",
        "turn",
        "river[4].tiles",
        "players",
    ]
