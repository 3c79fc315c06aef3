"""Sliding a pad, the optional first step of a turn."""

import pytest

import frogai
from tests.games.froggy_bottom.ponds import moves, pad_on, play, pond, reach


def test_sliding_is_optional_and_comes_first_and_then_the_frog_must_move():
    for first in ("skip", "slide 3,1 to 4,1"):
        state = pond({(3, 1): 2}, red=(0, 0))
        with pytest.raises(frogai.IllegalMoveError):
            state.apply("frog to 1,0")
        assert moves(play(state, first)) == {"frog to 1,0", "frog to 0,1"}
        assert play(state, "frog to 1,0").player == 1


@pytest.mark.parametrize("pad", [2, "red 3", "green 3", "red home", "green home"])
def test_a_pad_without_its_symbol_up_slides_one_square_whoever_owns_it(pad):
    state = pond({(3, 1): pad}, red=(0, 0))
    assert moves(state, "slide 3,1") == {
        f"slide 3,1 to {to}" for to in ("2,1", "4,1", "3,0", "3,2")
    }
    state.apply("slide 3,1 to 3,2")
    assert [pad_on(state, (3, 1)), pad_on(state, (3, 2))] == [None, pad]


@pytest.mark.parametrize("pad", ["red symbol", "green symbol"])
def test_a_pad_with_its_symbol_up_does_not_slide(pad):
    assert moves(pond({(3, 1): pad}, red=(0, 0)), "slide 3,1") == set()


@pytest.mark.parametrize(("red", "green"), [((3, 1), (0, 0)), ((0, 0), (3, 1))])
def test_a_pad_under_either_frog_does_not_slide(red, green):
    assert moves(pond({(3, 1): 2}, red, green), "slide 3,1") == set()


def test_a_pad_slides_neither_out_of_the_pond_nor_onto_a_coin():
    state = pond({(0, 0): 2, (1, 0): "green symbol"}, red=(4, 2))
    assert moves(state, "slide 0,0") == {"slide 0,0 to 0,1"}


@pytest.mark.parametrize(
    ("options", "slides"),
    [({}, {"slide 0,0 to 1,0", "slide 0,0 to 0,1"}), ({"slide_under_frog": False}, set())],
)
def test_a_pad_may_slide_under_either_swimming_frog_unless_the_option_forbids(options, slides):
    assert moves(pond({(0, 0): 2}, red=(1, 0), green=(0, 1), **options), "slide 0,0") == slides


def test_a_frog_in_water_can_only_swim_unless_a_pad_slides_beneath_it():
    state = pond({(1, 0): 3}, red=(0, 0))
    assert reach(state) == {(1, 0), (0, 1)}
    assert reach(state, "slide 1,0 to 0,0") == {(1, 0), (0, 1), (3, 0), (0, 3)}


def test_a_slide_may_complete_a_chain_in_the_same_turn():
    state = pond({(0, 0): 3, (3, 1): 2}, red=(0, 0))
    assert (5, 0) not in reach(state)
    assert (5, 0) in reach(state, "slide 3,1 to 3,0")
