"""Final scoring and the tie-break."""

import pytest

from tests.games.bullfrogs.table import BLUE, GREEN, RED, play, table


def finished(pad="start", players=2, **details):
    """A game whose last turn changed nothing, and which left this pad on the table."""
    state = table({"1,0": pad}, players=players, turn=players - 1, last_round=True, **details)
    play(state, "play 4/3 0,1", "stop")
    assert state.is_over
    return state


@pytest.mark.parametrize(
    ("card", "points"), [("green 4/3", 3), ("green 3/4", 4), ("green 2/5", 5), ("start", 6)]
)
def test_a_pad_is_worth_its_spaces(card, points):
    assert finished(won={RED: [card]}).scores() == [points, 0]


def test_each_won_card_of_ones_own_colour_is_worth_one_more():
    state = finished(won={RED: ["red 3/4", "red 2/5"], GREEN: ["red 3/4", "green 3/4"]})
    assert state.scores() == [4 + 5 + 2, 4 + 4 + 1]


def test_the_log_pays_one_a_frog_two_a_bullfrog_and_three_to_the_strongest():
    assert finished(log="rrrGG").scores() == [3, 4 + 3]


def test_a_shared_lead_on_the_log_earns_no_bonus():
    assert finished(players=3, log="rrGb").scores() == [2, 2, 1]


def test_a_tie_for_second_on_the_log_leaves_the_leaders_bonus():
    assert finished(players=3, log="rgbb").scores() == [1, 1, 2 + 3]


def test_the_most_points_win_whatever_is_left_on_the_pads():
    state = finished("start: ggggg", log="r")
    assert (state.scores(), state.payoffs()) == ([4, 0], [1, 0])


def test_strength_on_the_pads_breaks_a_tie_and_leaves_the_scores_alone():
    state = finished("start: rrrGG", log="rg")
    assert (state.scores(), state.payoffs()) == ([1, 1], [0, 1])


def test_only_the_tied_players_enter_the_tie_break():
    state = finished("start: rggg", players=3, won={RED: ["start"], BLUE: ["start"]})
    assert state.payoffs() == [1, 0, 0]


def test_players_who_are_still_tied_share_the_victory():
    state = finished("start: rrB", players=3, won={RED: ["start"], BLUE: ["start"]})
    assert state.payoffs() == [0.5, 0, 0.5]
