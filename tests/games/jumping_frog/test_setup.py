"""Who starts, and how the opening tiles are laid."""

import pytest

import frogai
from tests.games.jumping_frog.tables import (
    POWERS,
    START,
    cells,
    flies,
    golden_flies,
    line,
    moves,
    play,
    powers,
    spares,
)


def new_state(**setup):
    return frogai.load_game("jumping-frog", **setup).new_state()


def odds(state):
    return {str(move): probability for move, probability in state.chance_outcomes()}


def deal(state):
    while state.player == frogai.CHANCE:
        state.apply(state.chance_outcomes()[0][0])
    return state


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_frog_starts_on_the_start_space_with_ten_flies_and_three_powers(players):
    state = deal(new_state(players=players))
    assert cells(state) == [START] * players
    assert flies(state) == [10] * players
    assert golden_flies(state) == [0] * players
    assert [powers(state, seat) for seat in range(players)] == [set(POWERS)] * players


def test_the_start_space_and_the_starting_flies_are_components():
    state = deal(new_state(components={"start_column": 0, "starting_flies": 4}))
    assert cells(state) == [(0, 0), (0, 0)]
    assert flies(state) == [4, 4]


def test_chance_picks_the_first_player_evenly():
    state = new_state(players=3)
    assert odds(state) == pytest.approx(
        {"first red": 1 / 3, "first green": 1 / 3, "first blue": 1 / 3}
    )
    assert deal(play(state, "first blue")).player == 2


def test_each_opening_tile_is_drawn_from_those_that_remain():
    state = play(new_state(), "first red")
    assert odds(state) == pytest.approx(
        {"lay lily 1,1": 12 / 32, "lay log 1,1": 8 / 32, "lay water 1,1": 12 / 32}
    )
    state.apply("lay log 1,1")
    assert odds(state) == pytest.approx(
        {"lay lily 2,1": 12 / 31, "lay log 2,1": 7 / 31, "lay water 2,1": 12 / 31}
    )


def test_the_mix_of_tiles_is_a_component():
    state = new_state(components={"tiles": {"lily": 1, "log": 31, "water": 0}})
    play(state, "first red", "lay lily 1,1")
    assert odds(state) == {"lay log 2,1": 1}


def test_25_tiles_fill_the_middle_and_7_are_spare():
    state = deal(new_state())
    for number in range(1, 6):
        assert [x for x, sign in enumerate(line(state, number)) if sign == "."] == [0, 6]
    assert spares(state) == 7


def test_under_the_optional_rule_any_spare_tile_goes_on_any_empty_middle_cell():
    state = play(new_state(lay_tiles=True), "first red", "lay log 4,2")
    assert line(state, 2) == "....=.."
    assert moves(state) == {
        f"lay {tile} {x},{y}"
        for tile in ("lily", "log", "water")
        for x in range(1, 6)
        for y in range(1, 6)
        if (x, y) != (4, 2)
    }


def test_under_the_optional_rule_players_lay_in_turn_and_the_first_then_starts():
    state = play(new_state(players=3, lay_tiles=True), "first green")
    seats = []
    while moves(state, "lay"):
        seats.append(state.player)
        state.apply(min(moves(state)))
    assert seats == [1, 2, 0] * 8 + [1]
    assert state.player == 1


def test_nothing_is_hidden_after_the_setup():
    state = deal(new_state(players=3))
    for seat in range(3):
        assert state.view(seat).to_position() == state.to_position()
