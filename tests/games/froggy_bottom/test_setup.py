"""Placing the coins, and turning the neutral ones."""

import pytest

import frogai
from tests.games.froggy_bottom.ponds import moves, odds, pad_on, play

SQUARES = [(x, y) for y in range(6) for x in range(8)]
PLACEMENTS = [f"place {x},{y}" for x, y in SQUARES]


def placed(count, **setup):
    """A new game with coins on the first squares, row by row."""
    return play(frogai.load_game("froggy-bottom", **setup).new_state(), *PLACEMENTS[:count])


def reveal(state):
    numbers = []
    while state.player == frogai.CHANCE:
        flip = min(odds(state))
        numbers.append(int(flip[-1]))
        state.apply(flip)
    return numbers


@pytest.mark.parametrize("count", [0, 1, 10, 21])
def test_a_coin_may_go_on_any_empty_square_of_the_8_by_6_pond(count):
    assert moves(placed(count)) == set(PLACEMENTS[count:])


def test_the_players_alternate_from_red_through_all_22_placements():
    assert [placed(count).player for count in range(23)] == [0, 1] * 11 + [frogai.CHANCE]


def test_the_rivals_coins_go_first_then_the_neutral_ones_blind_then_the_homes():
    state = placed(22)
    assert [pad_on(state, square) for square in SQUARES[:22]] == [
        *["green symbol", "red symbol"] * 5,
        *["neutral symbol"] * 10,
        "red home",
        "green home",
    ]


def test_each_frog_starts_on_its_home():
    assert [(frog.x, frog.y) for frog in placed(22).to_position().frogs] == SQUARES[20:22]


def test_the_neutral_coins_are_flipped_in_order_each_drawn_from_those_unseen():
    state = placed(22)
    assert odds(state) == pytest.approx({f"flip 2,1 shows {n}": 2 / 10 for n in range(1, 6)})
    play(state, "flip 2,1 shows 1", "flip 3,1 shows 1", "flip 4,1 shows 4")
    assert odds(state) == pytest.approx(
        {f"flip 5,1 shows {n}": left / 7 for n, left in {2: 2, 3: 2, 4: 1, 5: 2}.items()}
    )


def test_red_plays_first_once_two_each_of_ace_to_five_are_showing():
    state = placed(22)
    assert reveal(state) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert state.player == 0
    assert "skip" in moves(state)


def test_the_coins_are_components_and_red_begins_each_round_of_placing():
    components = {"player_coins": [7], "neutral_coins": [3, 6, 6]}
    assert [placed(n, components=components).player for n in range(7)] == [0, 1, 0, 1, 0, 0, 1]
    state = placed(7, components=components)
    play(state, "flip 2,0 shows 6", "flip 3,0 shows 6", "flip 4,0 shows 3")
    assert odds(play(state, "skip", "frog to 1,0")) == {"flip 1,0 shows 7": 1}


@pytest.mark.parametrize("count", [0, 10, 21])
def test_with_random_layout_chance_places_evenly_among_the_empty_squares(count):
    even = dict.fromkeys(PLACEMENTS[count:], 1 / (48 - count))
    assert odds(placed(count, random_layout=True)) == pytest.approx(even)


def test_neither_player_knows_more_than_the_other():
    state = placed(22)
    reveal(state)
    assert state.view(0).to_position() == state.view(1).to_position() == state.to_position()
