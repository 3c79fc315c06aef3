"""Plain jumps, and the flies that they cost or forgo."""

from itertools import combinations_with_replacement

import pytest

import frogai
from tests.games.jumping_frog.tables import (
    START,
    cells,
    flies,
    frog,
    golden_flies,
    moves,
    play,
    rest,
    table,
)


@pytest.mark.parametrize(
    ("cell", "targets"),
    [
        pytest.param((3, 3), {"3,4", "3,2", "2,3", "4,3"}, id="midstream"),
        pytest.param((0, 0), {"0,1", "1,0"}, id="corner of the near bank"),
        pytest.param((6, 6), {"6,5", "5,6"}, id="corner of the far bank"),
        pytest.param((2, 6), {"2,5", "1,6", "3,6"}, id="far bank"),
        pytest.param((3, 6), {"3,5", "2,6", "4,6", "3,7"}, id="before the pile"),
    ],
)
def test_a_jump_is_one_straight_step_and_never_off_the_board(cell, targets):
    assert moves(table(frog(*cell)), "jump") == {f"jump {target}" for target in targets}


def test_the_place_of_the_pile_is_a_component():
    state = table(frog(0, 6), components={"pile_column": 0})
    assert golden_flies(play(state, "jump 0,7")) == [1, 0]
    assert "jump 3,7" not in moves(table(frog(3, 6), components={"pile_column": 0}))


@pytest.mark.parametrize(
    ("tile", "occupants", "landing"),
    [
        pytest.param("o", 0, (3, 3), id="empty lily"),
        pytest.param("o", 1, START, id="full lily"),
        pytest.param("=", 0, (3, 3), id="empty log"),
        pytest.param("=", 1, (3, 3), id="log with one frog"),
        pytest.param("=", 2, START, id="full log"),
        pytest.param("~", 0, START, id="water"),
    ],
)
def test_a_lily_holds_one_frog_and_a_log_two_and_it_is_the_jumper_who_falls(
    tile, occupants, landing
):
    state = table(frog(3, 2), *[frog(3, 3)] * occupants, frog(0, 0), river={3: f".oo{tile}oo."})
    assert cells(play(state, "jump 3,3")) == [landing, *[(3, 3)] * occupants, (0, 0)]


@pytest.mark.parametrize(("line", "bank"), [(1, 0), (5, 6)])
def test_grass_holds_any_number_of_frogs(line, bank):
    state = table(frog(2, line), *[frog(2, bank)] * 3)
    assert cells(play(state, f"jump 2,{bank}")) == [(2, bank)] * 4


@pytest.mark.parametrize(("x", "target"), [(1, "0,3"), (5, "6,3")])
def test_an_empty_entry_or_end_cell_is_water(x, target):
    assert cells(play(table(frog(x, 3)), f"jump {target}"))[0] == START


def test_a_frog_may_jump_to_an_end_tile():
    assert cells(play(table(frog(5, 3), river={3: ".oooooo"}), "jump 6,3"))[0] == (6, 3)


def test_falling_in_uses_the_jump_and_the_second_may_follow_from_the_start():
    state = play(table(frog(1, 4)), "jump 0,4", "jump 3,1")
    assert cells(state)[0] == (3, 1)
    assert flies(state) == [9, 10]


@pytest.mark.parametrize(("first", "second"), list(combinations_with_replacement(range(3), 2)))
def test_jumps_may_come_before_between_or_after_placing_and_pushing(first, second):
    turn = ["place lily line 5", "push", "end"]
    turn.insert(second, "jump 3,2")
    turn.insert(first, "jump 3,1")
    state = play(table(frog(*START)), *turn)
    assert cells(state)[0] == (3, 2)
    assert state.player == 1


def test_the_first_jump_is_free_the_second_costs_a_fly_and_there_is_no_third():
    state = table(frog(*START))
    assert flies(play(state, "jump 3,1")) == [10, 10]
    assert flies(play(state, "jump 3,2")) == [9, 10]
    assert moves(state) == moves(state, "place")
    assert moves(play(state, "place lily line 5")) == {"push"}
    assert moves(play(state, "push")) == {"end"}


def test_a_frog_without_a_fly_has_only_its_free_jump():
    state = play(table(frog(*START, flies=0)), "jump 3,1")
    with pytest.raises(frogai.IllegalMoveError):
        state.apply("jump 3,2")
    assert moves(state) == moves(state, "place")


@pytest.mark.parametrize(("plain", "golden_left"), [(1, 1), (0, 0)])
def test_a_golden_fly_is_spent_only_when_no_plain_one_is_left(plain, golden_left):
    state = play(table(frog(*START, flies=plain, golden=1), heat=2), "jump 3,1", "jump 3,2")
    assert flies(state)[0] == 0
    assert golden_flies(state)[0] == golden_left


def test_a_turn_without_a_jump_earns_a_fly_even_if_the_frog_rides():
    assert flies(rest(table(frog(3, 1)), 1)) == [11, 10]


@pytest.mark.parametrize("jump", ["jump 1,2", "jump 0,1", "corner 2,2"])
def test_any_jump_forgoes_the_fly_for_resting(jump):
    assert flies(rest(play(table(frog(1, 1)), jump), 5)) == [10, 10]


def test_the_flies_never_run_out():
    assert flies(rest(table(frog(*START, flies=300), heat=3), 1)) == [301, 10]
