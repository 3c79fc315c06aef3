"""Swims, jumps and chains of hops."""

import pytest

from tests.games.froggy_bottom.ponds import play, pond, reach

CORNER_SWIMS = {(1, 0), (0, 1)}


def test_a_frog_swims_one_square_orthogonally():
    assert reach(pond({}, red=(3, 1))) == {(2, 1), (4, 1), (3, 0), (3, 2)}


@pytest.mark.parametrize("pad", [3, "red 3", "green 3"])
def test_a_frog_on_a_number_of_any_colour_swims_or_jumps_exactly_that_far(pad):
    assert reach(pond({(0, 0): pad}, red=(0, 0))) == CORNER_SWIMS | {(3, 0), (0, 3)}


@pytest.mark.parametrize("pad", [1, "red home", "green home", "green symbol"])
def test_aces_blanks_and_the_rivals_symbols_launch_a_jump_of_one(pad):
    # A swim to the 3 would end there, so 4,0 and 1,3 show that the frog jumped.
    state = pond({(0, 0): pad, (1, 0): 3}, red=(0, 0))
    assert reach(state) == CORNER_SWIMS | {(4, 0), (1, 3), (0, 0)}


def test_a_swim_never_starts_a_chain():
    assert reach(pond({(1, 0): 3}, red=(0, 0))) == CORNER_SWIMS
    assert (4, 0) not in reach(pond({(0, 0): 2, (1, 0): 3}, red=(0, 0)))


def test_a_jump_passes_over_pads_and_frogs():
    state = pond({(0, 0): 4, (1, 0): "red symbol", (2, 0): 1}, red=(0, 0), green=(3, 0))
    assert (4, 0) in reach(state)


def test_each_hop_may_take_a_new_direction_and_the_frog_may_stop_after_any():
    state = pond({(0, 0): 3, (3, 0): 2}, red=(0, 0))
    assert reach(state) == CORNER_SWIMS | {(0, 3), (3, 0), (5, 0), (3, 2)}


@pytest.mark.parametrize("pad", [1, "red 1", "green 1", "red home", "green home"])
def test_a_frog_hops_on_from_any_coin_without_its_symbol_up(pad):
    assert (3, 1) in reach(pond({(0, 0): 3, (3, 0): pad}, red=(0, 0)))


@pytest.mark.parametrize("home", ["red home", "green home"])
def test_without_chain_on_blanks_a_home_ends_the_move_but_still_launches_one(home):
    pads = {(0, 0): 3, (3, 0): home, (3, 1): 2}
    assert (3, 1) not in reach(pond(pads, red=(0, 0), chain_on_blanks=False))
    assert (5, 1) in reach(pond(pads, red=(3, 0), chain_on_blanks=False))


@pytest.mark.parametrize(
    ("options", "hops_on"), [({}, False), ({"chain_on_rival_symbols": True}, True)]
)
def test_a_rivals_symbol_ends_the_move_unless_the_option_allows(options, hops_on):
    squares = reach(pond({(0, 0): 3, (3, 0): "green symbol"}, red=(0, 0), **options))
    assert (3, 0) in squares
    assert ((3, 1) in squares) == hops_on


@pytest.mark.parametrize("options", [{}, {"chain_on_rival_symbols": True}])
def test_your_own_symbol_always_ends_the_move(options):
    state = pond({(0, 0): 3, (3, 0): "red symbol"}, red=(0, 0), **options)
    assert reach(state) == CORNER_SWIMS | {(3, 0), (0, 3)}


def test_overshooting_stops_at_the_edge_and_ends_the_move():
    squares = reach(pond({(5, 0): 5, (7, 0): 2}, red=(5, 0)))
    assert (7, 0) in squares
    assert (7, 2) not in squares


def test_landing_on_the_edge_by_exact_count_does_not_end_the_move():
    assert (7, 2) in reach(pond({(2, 0): 5, (7, 0): 2}, red=(2, 0)))


@pytest.mark.parametrize(("start", "edge"), [(2, 0), (5, 7)])
def test_an_overshoot_to_a_pad_does_not_hide_an_exact_way_through_it(start, edge):
    # The 3 overshoots the edge. Its jump inward finds a 5, which reaches the edge exactly.
    state = pond({(start, 0): 3, (7 - start, 0): 5, (edge, 0): 2}, red=(start, 0))
    assert (edge, 2) in reach(state)


def test_a_jump_outward_from_the_edge_is_not_a_way_to_stand_still():
    assert (0, 0) not in reach(pond({(0, 0): 2}, red=(0, 0)))


def test_a_chain_may_end_where_it_began():
    state = pond({(0, 0): 2, (2, 0): 2}, red=(0, 0))
    assert reach(state) == CORNER_SWIMS | {(0, 0), (2, 0), (4, 0), (0, 2), (2, 2)}
    assert play(state, "skip", "frog to 0,0").player == 1


@pytest.mark.parametrize(
    ("pads", "green", "barred"),
    [
        pytest.param({}, (1, 0), (1, 0), id="swim"),
        pytest.param({(0, 0): 3}, (3, 0), (3, 0), id="jump"),
        pytest.param({(0, 0): 3, (3, 0): 2}, (3, 0), (3, 2), id="middle of a chain"),
        pytest.param({(0, 0): 3, (3, 0): 5}, (7, 0), (7, 0), id="overshoot"),
    ],
)
def test_a_frog_never_lands_on_the_other_unless_they_may_share_squares(pads, green, barred):
    assert barred not in reach(pond(pads, (0, 0), green))
    assert barred in reach(pond(pads, (0, 0), green, share_squares=True))


def test_a_cornered_frog_can_still_swim():
    assert reach(pond({}, red=(0, 0), green=(1, 0))) == {(0, 1)}


@pytest.mark.parametrize("flip_x", [False, True])
@pytest.mark.parametrize("flip_y", [False, True])
def test_hops_are_the_same_from_all_four_corners(flip_x, flip_y):
    def mirror(x, y):
        return 7 - x if flip_x else x, 5 - y if flip_y else y

    state = pond({mirror(0, 0): 3, mirror(0, 3): 4}, red=mirror(0, 0), green=mirror(5, 2))
    squares = [(1, 0), (0, 1), (3, 0), (0, 3), (4, 3), (0, 5), (0, 0)]
    assert reach(state) == {mirror(*square) for square in squares}
