"""Placing, pushing and clearing the river."""

import pytest

import frogai
from tests.games.jumping_frog.tables import (
    FOUR_CLOSED,
    START,
    cells,
    frog,
    line,
    moves,
    play,
    rest,
    spares,
    table,
)


def test_any_kind_of_spare_tile_may_go_on_any_open_line():
    state = table(frog(*START), spare={"lily": 6, "water": 1})
    assert moves(state, "place") == {
        f"place {tile} line {number}" for tile in ("lily", "water") for number in range(1, 6)
    }


def test_placing_and_pushing_are_compulsory_and_come_in_order():
    state = table(frog(*START))
    assert not moves(state) & {"push", "end"}
    state.apply("place log line 1")
    assert moves(state, "place") == set()
    assert moves(state) & {"push", "end"} == {"push"}
    state.apply("push")
    assert moves(state, "place") == set()
    assert moves(state) & {"push", "end"} == {"end"}


def test_a_push_moves_the_whole_line_and_closes_it():
    state = table(frog(5, 1), river={1: ".o~=~o."})
    state.apply("place log line 1")
    assert line(state, 1) == "=o~=~o."
    play(state, "push", "end")
    assert line(state, 1) == ".=o~=~o"
    assert cells(state)[0] == (6, 1)
    assert spares(state) == 6
    with pytest.raises(frogai.IllegalMoveError):
        state.apply("place lily line 1")


@pytest.mark.parametrize(
    ("number", "pushed"),
    [(1, ".=ooooo"), (2, "ooooo=."), (3, ".=ooooo"), (4, "ooooo=."), (5, ".=ooooo")],
)
def test_neighbouring_lines_flow_opposite_ways(number, pushed):
    assert line(rest(table(frog(*START)), number, "log"), number) == pushed


def test_the_flow_of_each_line_is_an_option():
    state = table(frog(3, 1), frog(3, 2), flow=["left", "right", "left", "left", "left"])
    rest(rest(state, 1, "log"), 2, "log")
    assert [line(state, 1), line(state, 2)] == ["ooooo=.", ".=ooooo"]
    assert cells(state) == [(2, 1), (4, 2)]


def test_every_frog_on_the_pushed_line_rides_its_tile_and_no_other_moves():
    state = table(frog(2, 2), frog(4, 2), frog(4, 2), frog(3, 3), river={2: ".ooo=o."})
    assert cells(rest(state, 2)) == [(1, 2), (3, 2), (3, 2), (3, 3)]


def test_each_line_moves_once_in_five_turns_while_the_spares_run_from_7_to_2_and_back():
    state = table(frog(*START), spare={"lily": 7})
    for pushes, number in enumerate(range(1, 6)):
        assert spares(state) == 7 - pushes
        assert moves(state, "place") == {f"place lily line {n}" for n in range(number, 6)}
        play(state, f"place lily line {number}", "push")
        assert spares(state) == 6 - pushes
        state.apply("end")
    assert spares(state) == 7
    assert len(moves(state, "place")) == 5


def test_a_frog_stands_on_an_end_tile_until_the_fifth_turn_ends():
    state = table(frog(5, 1), spare={"lily": 7})
    for number in range(1, 5):
        rest(state, number)
    play(state, "place lily line 5", "push")
    assert cells(state)[0] == (6, 1)
    state.apply("end")
    assert cells(state)[0] == START


def test_the_cleared_tiles_become_the_spares():
    river = {1: ".oooo~.", 2: "=ooooo.", 3: ".ooooo~", 4: "=ooooo.", 5: ".ooooo="}
    state = rest(table(frog(*START), river=river, spare={"lily": 3}), 1)
    spare = state.to_position().spare
    assert (spare.lily, spare.log, spare.water) == (2, 3, 2)
    assert {line(state, number) for number in range(1, 6)} == {".ooooo."}


def test_only_the_mover_can_jump_clear_of_the_end_tiles():
    state = table(frog(5, 1), frog(6, 3), river=FOUR_CLOSED)
    play(state, "place lily line 1", "push", "jump 5,1", "end")
    assert cells(state) == [(5, 1), START]


def test_with_clear_after_push_not_even_the_mover_can_jump_clear():
    state = table(frog(5, 1), frog(6, 3), river=FOUR_CLOSED, clear_after_push=True)
    play(state, "place lily line 1", "push")
    assert cells(state) == [START, START]
    assert spares(state) == 7
    assert cells(play(state, "jump 3,1", "end")) == [(3, 1), START]


def test_a_frog_may_board_the_new_tile_and_ride_it_in():
    state = play(table(frog(0, 0)), "place log line 1", "jump 0,1")
    assert cells(state)[0] == (0, 1)
    assert cells(play(state, "push"))[0] == (1, 1)


def test_a_jump_before_the_push_reaches_a_tile_that_then_moves_away():
    river = {1: ".~~o~~."}
    early = play(table(frog(*START), river=river), "jump 3,1", "place lily line 1", "push")
    late = play(table(frog(*START), river=river), "place lily line 1", "push", "jump 3,1")
    assert cells(early)[0] == (4, 1)
    assert cells(late)[0] == START


def test_play_passes_to_each_seat_in_order():
    state = table(*[frog(*START)] * 3, turn=1, spare={"lily": 7})
    assert [rest(state, number).player for number in (1, 2, 3)] == [2, 0, 1]
