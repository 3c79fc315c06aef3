from collections import Counter

import pytest

import frogai
from tests import kits


def draws_by_seat(seed, greed):
    draws = {0: [], 1: []}
    for state, move in kits.play(frogai.load_game("bullfrogs"), seed, greed):
        if state.player == frogai.CHANCE:
            draws[state.to_position().turn].append(move.text)
    return draws


def test_two_games_with_one_seed_share_their_luck_however_they_are_played():
    assert draws_by_seat(1, greed=0) == draws_by_seat(1, greed=1) != draws_by_seat(2, greed=0)


def test_one_seats_extra_rolls_do_not_shift_the_others():
    def first_rolls_of_seat_1(own_rolls):
        state, dealer = frogai.load_game("pig").new_state(), frogai.Dealer(4)
        state.apply("roll")
        for _ in range(own_rolls):
            dealer.draw(state)
        state.apply("1")
        state.apply("roll")
        return [dealer.draw(state) for _ in range(8)]

    assert first_rolls_of_seat_1(0) == first_rolls_of_seat_1(5)


def test_draws_follow_the_probabilities():
    state = frogai.load_game("bullfrogs").new_state()
    counts = Counter(frogai.Dealer(seed).draw(state) for seed in range(5000))
    for move, chance in state.chance_outcomes():
        assert counts[move] / 5000 == pytest.approx(chance, abs=0.02)


def test_there_is_nothing_to_draw_at_a_decision():
    with pytest.raises(frogai.WrongMomentError, match="chance does not decide"):
        frogai.Dealer(1).draw(kits.example_state("bullfrogs"))
