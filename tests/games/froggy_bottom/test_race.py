"""Flipping your coins, getting home, and the turn cap."""

import pytest

import frogai
from tests.games.froggy_bottom.ponds import moves, odds, pad_on, play, pond, reach

# Each way for the red frog to arrive at 7,0: the pads that it needs, and where it starts.
ARRIVALS = [
    pytest.param({}, (6, 0), id="swim"),
    pytest.param({(4, 0): 3}, (4, 0), id="exact jump"),
    pytest.param({(4, 0): 5}, (4, 0), id="overshoot"),
    pytest.param({(5, 3): 3, (5, 0): 2}, (5, 3), id="chain"),
]


def test_a_chain_to_your_symbol_flips_it_and_ends_the_turn():
    state = pond({(0, 0): 3, (3, 0): 2, (3, 2): "red symbol"}, red=(0, 0))
    assert play(state, "skip", "frog to 3,2").player == frogai.CHANCE
    assert play(state, "flip 3,2 shows 4").player == 1
    assert pad_on(state, (3, 2)) == "red 4"
    assert state.scores() == [1, 0]


@pytest.mark.parametrize(("pads", "red"), ARRIVALS)
def test_however_you_land_on_your_symbol_it_flips(pads, red):
    state = play(pond({**pads, (7, 0): "red symbol"}, red), "skip", "frog to 7,0")
    assert odds(state) == pytest.approx({f"flip 7,0 shows {n}": 1 / 5 for n in range(1, 6)})


def test_the_new_number_is_used_on_the_next_turn():
    state = pond({(0, 0): "red symbol"}, red=(1, 0), green=(7, 0))
    play(state, "skip", "frog to 0,0", "flip 0,0 shows 3", "skip", "frog to 7,1")
    assert reach(state) == {(1, 0), (0, 1), (3, 0), (0, 3)}


def test_only_the_owner_flips_a_coin():
    state = play(pond({(0, 0): "green symbol"}, red=(1, 0)), "skip", "frog to 0,0")
    assert state.player == 1
    assert pad_on(state, (0, 0)) == "green symbol"


def test_a_flip_is_drawn_from_the_unseen_numbers_of_that_colour_alone():
    pads = {(0, 0): "green symbol", (4, 1): "green 2", (5, 1): "green 5", (6, 1): "red 1"}
    state = play(pond(pads, red=(7, 0), green=(1, 0), turns=101), "skip", "frog to 0,0")
    assert odds(state) == pytest.approx({f"flip 0,0 shows {n}": 1 / 3 for n in (1, 3, 4)})


def test_the_fifth_flip_is_forced_and_does_not_win():
    state = play(pond({(0, 0): "red symbol"}, red=(1, 0), flipped=4), "skip", "frog to 0,0")
    assert odds(state) == {"flip 0,0 shows 5": 1}
    assert play(state, "flip 0,0 shows 5").player == 1


@pytest.mark.parametrize(("pads", "red"), ARRIVALS)
def test_however_you_land_on_your_home_with_five_coins_flipped_you_win(pads, red):
    state = play(pond({**pads, (7, 0): "red home"}, red, flipped=5), "skip", "frog to 7,0")
    assert state.is_over
    assert state.payoffs() == [1, 0]
    assert state.scores() == [6, 0]


def test_green_wins_in_the_same_way():
    pads = {(0, 0): "green home"} | {(n, 2): f"green {n}" for n in range(1, 6)}
    state = play(pond(pads, red=(7, 0), green=(1, 0), turns=101), "skip", "frog to 0,0")
    assert state.payoffs() == [0, 1]


@pytest.mark.parametrize(("home", "flipped"), [("red home", 4), ("green home", 5)])
def test_neither_four_coins_nor_the_rivals_home_will_do(home, flipped):
    state = pond({(0, 0): home}, red=(1, 0), flipped=flipped)
    assert play(state, "skip", "frog to 0,0").player == 1


@pytest.mark.parametrize(("flipped", "hops_on"), [(4, True), (5, False)])
def test_the_win_comes_at_once_so_no_chain_goes_on_from_it(flipped, hops_on):
    state = pond({(0, 0): 3, (3, 0): "red home"}, red=(0, 0), flipped=flipped)
    assert ((3, 1) in reach(state)) == hops_on


def test_home_travels_with_its_coin():
    state = play(pond({(1, 0): "red home"}, red=(0, 0), flipped=5), "slide 1,0 to 2,0")
    assert not play(state, "frog to 1,0").is_over
    assert play(state, "skip", "frog to 7,4", "skip", "frog to 2,0").is_over


def test_sliding_your_home_under_your_frog_does_not_win():
    state = play(pond({(1, 0): "red home"}, red=(0, 0), flipped=5), "slide 1,0 to 0,0")
    assert not state.is_over
    assert moves(state) == {"frog to 1,0", "frog to 0,1"}


def test_a_frog_with_its_home_slid_under_it_wins_by_hopping_out_and_back():
    state = pond({(1, 0): "red home", (0, 1): 1}, red=(0, 0), flipped=5)
    assert play(state, "slide 1,0 to 0,0", "frog to 0,0").payoffs() == [1, 0]


def test_a_home_that_the_rival_pushes_away_can_be_pulled_back():
    state = pond({(1, 0): "red home"}, red=(0, 0), green=(7, 0), flipped=5, turns=101)
    play(state, "slide 1,0 to 2,0", "frog to 7,1", "slide 2,0 to 1,0", "frog to 1,0")
    assert state.payoffs() == [1, 0]


@pytest.mark.parametrize(("options", "cap"), [({}, 300), ({"turn_cap": 40}, 40)])
def test_the_turn_cap_draws_the_game_whoever_leads(options, cap):
    state = pond({}, red=(0, 0), green=(7, 0), flipped=3, turns=cap - 2, **options)
    assert not play(state, "skip", "frog to 1,0").is_over
    assert play(state, "skip", "frog to 7,1").is_over
    assert state.scores() == [3, 0]
    assert state.payoffs() == [0.5, 0.5]


def test_a_win_on_the_last_turn_stands():
    state = pond({(0, 0): "red home"}, red=(1, 0), flipped=5, turns=100, turn_cap=101)
    assert play(state, "skip", "frog to 0,0").payoffs() == [1, 0]


def test_a_coin_reached_on_the_last_turn_still_flips():
    state = pond({(0, 0): "red symbol"}, red=(1, 0), turns=100, turn_cap=101)
    assert play(state, "skip", "frog to 0,0", "flip 0,0 shows 2").is_over
    assert state.scores() == [1, 0]
