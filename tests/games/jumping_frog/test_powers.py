"""Splash, Leap and Corner."""

import pytest

from tests.games.jumping_frog.tables import (
    POWERS,
    START,
    cells,
    flies,
    frog,
    golden_flies,
    moves,
    play,
    powers,
    rest,
    table,
)

# The only tiles that bear a frog near 3,3 are 3,3 itself and 3,2.
ISLANDS = {2: ".~~o~~.", 3: ".~~o~~.", 4: ".~~~~~."}


def overfull_log():
    """Red, green and blue share the log at 3,2, after green's Splash. Yellow is on 3,3."""
    frogs = [frog(3, 2), frog(3, 2, powers=["leap", "corner"]), frog(3, 2), frog(3, 3)]
    return table(*frogs, river={**ISLANDS, 2: ".~~=~~."})


@pytest.mark.parametrize(
    ("power", "target"), [("splash", "3,3"), ("leap", "3,4"), ("corner", "2,3")]
)
def test_a_power_replaces_the_free_jump_and_is_then_gone(power, target):
    state = play(table(frog(3, 2), frog(3, 3)), f"{power} {target}")
    assert flies(state) == [10, 10]
    assert state.to_position().jumps == 1
    assert powers(state, 0) == set(POWERS) - {power}
    assert powers(state, 1) == set(POWERS)


@pytest.mark.parametrize("power", POWERS)
def test_a_used_power_is_not_offered(power):
    state = table(frog(3, 2, powers=[other for other in POWERS if other != power]), frog(3, 3))
    assert {other for other in POWERS if moves(state, other)} == set(POWERS) - {power}


def test_a_used_power_does_not_come_back_in_the_next_heat():
    state = play(table(frog(2, 5)), "corner 3,6", "jump 3,7")
    assert state.to_position().heat == 2
    assert powers(state, 0) == {"splash", "leap"}


def test_two_powers_may_be_used_in_a_turn_and_the_second_costs_a_fly():
    state = play(table(frog(2, 1), frog(3, 3)), "corner 3,2", "leap 3,4")
    assert cells(state)[0] == (3, 4)
    assert flies(state) == [9, 10]


def test_powers_do_not_combine():
    state = table(frog(2, 2), frog(3, 3))
    assert moves(state, "splash") == moves(state, "leap") == set()


def test_splash_needs_a_frog_on_a_neighbouring_cell():
    state = table(frog(3, 2), frog(2, 2), frog(3, 4))
    assert moves(state, "splash") == {"splash 2,2"}


def test_the_splasher_sends_a_frog_to_any_neighbour_with_room():
    state = table(frog(3, 2), frog(3, 3), frog(2, 3), frog(4, 3), river={3: ".ooo=o."})
    state.apply("splash 3,3")
    assert state.player == 0
    assert moves(state) == {"send green to 3,2", "send green to 3,4", "send green to 4,3"}
    assert cells(play(state, "send green to 4,3")) == [(3, 3), (4, 3), (2, 3), (4, 3)]


def test_a_splashed_frog_never_goes_to_water_so_it_may_have_to_take_the_cell_just_left():
    state = play(table(frog(3, 2), frog(3, 3), river=ISLANDS), "splash 3,3")
    assert moves(state) == {"send green to 3,2"}


def test_a_splashed_frog_must_go_even_from_a_log_with_room():
    state = play(table(frog(3, 2), frog(3, 3), river={**ISLANDS, 3: ".~~=~~."}), "splash 3,3")
    assert moves(state) == {"send green to 3,2"}


def test_a_splashed_frog_with_nowhere_to_go_stays():
    state = play(overfull_log(), "splash 3,3")
    assert cells(state) == [(3, 3), (3, 2), (3, 2), (3, 3)]
    assert moves(state, "send") == set()
    assert "place lily line 1" in moves(state)


def test_splashed_frogs_go_in_seat_order_until_there_is_no_room():
    state = table(frog(3, 3), frog(3, 2), frog(3, 3), river={**ISLANDS, 3: ".~~=~~."}, turn=1)
    assert moves(play(state, "splash 3,3")) == {"send red to 3,2"}
    assert cells(play(state, "send red to 3,2")) == [(3, 2), (3, 3), (3, 3)]
    assert moves(state, "send") == set()


def test_a_tile_over_its_capacity_is_full():
    state = rest(rest(rest(overfull_log(), 1), 5, "log"), 4, "water")
    assert cells(play(state, "jump 3,2"))[3] == START


def test_splash_works_on_grass_and_sends_each_frog_there():
    state = table(frog(3, 1), *[frog(*START)] * 3)
    play(state, "splash 3,0", "send green to 2,0", "send blue to 2,0", "send yellow to 3,1")
    assert cells(state) == [START, (2, 0), (2, 0), (3, 1)]


def test_a_splashed_frog_cannot_be_sent_to_the_pile():
    state = play(table(frog(3, 5), frog(3, 6)), "splash 3,6")
    assert moves(state) == {"send green to 3,5", "send green to 2,6", "send green to 4,6"}


def test_a_splashed_frog_may_be_sent_to_an_entry_cell_only_while_a_tile_lies_there():
    state = table(frog(1, 2), frog(1, 3))
    assert "send green to 0,3" not in moves(play(state.copy(), "splash 1,3"))
    play(state, "place log line 3", "splash 1,3", "send green to 0,3", "push")
    assert cells(state) == [(2, 3), (1, 3)]


def test_leap_goes_straight_over_a_neighbouring_frog():
    state = table(frog(3, 3), frog(3, 4), frog(2, 3), frog(3, 2))
    assert moves(state, "leap") == {"leap 3,5", "leap 1,3", "leap 3,1"}
    assert cells(play(state, "leap 1,3")) == [(1, 3), (3, 4), (2, 3), (3, 2)]


def test_a_leap_off_the_board_is_illegal():
    assert moves(table(frog(3, 1), frog(*START)), "leap") == set()


def test_corner_is_one_diagonal_step_on_the_board():
    assert moves(table(frog(3, 3)), "corner") == {f"corner {x},{y}" for x in (2, 4) for y in (2, 4)}
    assert moves(table(frog(0, 0)), "corner") == {"corner 1,1"}


@pytest.mark.parametrize("jump", ["leap 3,4", "corner 2,3"])
def test_leap_and_corner_into_water_wash_the_frog_back_and_use_the_power(jump):
    state = play(table(frog(3, 2), frog(3, 3), river=ISLANDS), jump)
    assert cells(state)[0] == START
    assert len(powers(state, 0)) == 2


@pytest.mark.parametrize("jump", ["leap 3,4", "corner 2,3"])
def test_leap_and_corner_obey_capacity(jump):
    state = table(frog(3, 2), frog(3, 3), frog(3, 4), frog(2, 3))
    assert cells(play(state, jump)) == [START, (3, 3), (3, 4), (2, 3)]


@pytest.mark.parametrize(("cell", "jump"), [((3, 5), "leap 3,7"), ((2, 6), "corner 3,7")])
def test_leap_and_corner_may_reach_the_pile(cell, jump):
    assert golden_flies(play(table(frog(*cell), frog(3, 6)), jump)) == [1, 0]
