"""The end of a heat, its awards, the turn cap and the winner."""

import pytest

from tests.games.jumping_frog.tables import (
    FOUR_CLOSED,
    START,
    cells,
    flies,
    frog,
    golden_flies,
    line,
    play,
    rest,
    spares,
    table,
)

FINISH = "jump 3,7"


def test_the_pile_the_far_bank_the_last_line_and_the_first_pay_15_12_10_and_2():
    state = play(table(frog(3, 6), frog(0, 6), frog(2, 5), frog(2, 1)), FINISH)
    assert flies(state) == [10 + 14, 10 + 12, 10 + 10, 10 + 2]
    assert golden_flies(state) == [1, 0, 0, 0]


@pytest.mark.parametrize(("y", "award"), list(enumerate([0, 2, 4, 6, 8, 10, 12])))
def test_each_row_from_the_near_bank_pays_two_more(y, award):
    assert flies(play(table(frog(3, 6), frog(1, y, flies=0)), FINISH))[1] == award


def test_the_awards_are_components():
    awards = {
        "pile_award": 30,
        "far_bank_award": 20,
        "line_awards": [3, 5, 7, 9, 11],
        "near_bank_award": 1,
    }
    state = table(frog(3, 6), frog(0, 6), frog(2, 2), frog(0, 0), components=awards)
    assert flies(play(state, FINISH)) == [40, 30, 15, 11]


def test_a_second_jump_to_the_pile_still_costs_its_fly():
    assert flies(play(table(frog(3, 5)), "jump 3,6", FINISH))[0] == 10 - 1 + 14


def test_reaching_the_pile_ends_the_heat_even_before_the_push():
    state = play(table(frog(3, 6), river={1: ".o~=~o."}), "place log line 1", FINISH)
    assert state.to_position().heat == 2
    assert line(state, 1) == ".o~=~o."
    assert spares(state) == 7


def test_the_awards_come_before_any_clearing():
    state = table(frog(3, 6), frog(6, 5), river=FOUR_CLOSED)
    assert flies(play(state, "place lily line 1", "push", FINISH))[1] == 10 + 10


def test_a_frog_on_an_entry_cell_earns_the_award_of_its_line():
    state = table(frog(1, 6), frog(0, 6), components={"pile_column": 0})
    play(state, "place log line 5", "splash 0,6", "send green to 0,5", "jump 0,7")
    assert flies(state)[1] == 10 + 10


def test_between_heats_the_middle_stays_while_end_tiles_and_frogs_go_back():
    state = table(frog(3, 6), frog(6, 1), river={1: ".o~=~o=", 2: "~==o~o."})
    play(state, FINISH)
    assert [line(state, 1), line(state, 2)] == [".o~=~o.", ".==o~o."]
    assert spares(state) == 7
    assert cells(state) == [START, START]


@pytest.mark.parametrize(("finisher", "starter"), [(0, 1), (1, 2), (2, 0)])
def test_the_seat_after_the_finisher_begins_the_next_heat_afresh(finisher, starter):
    state = play(table(*[frog(3, 6)] * 3, turn=finisher, turns=10), FINISH)
    position = state.to_position()
    assert state.player == starter
    assert (position.heat, position.turns, position.jumps) == (2, 0, 0)


@pytest.mark.parametrize(("heat", "is_over"), [(1, False), (2, False), (3, True)])
def test_the_game_ends_with_the_third_heat(heat, is_over):
    assert play(table(frog(3, 6), heat=heat), FINISH).is_over == is_over


def test_the_number_of_heats_is_a_component():
    assert play(table(frog(3, 6), components={"heats": 1}), FINISH).is_over


def test_a_frog_before_the_pile_may_stall():
    state = rest(table(frog(3, 6), heat=3), 1)
    assert not state.is_over
    assert cells(state)[0] == (3, 6)


def test_a_heat_stops_after_200_turns_and_pays_by_position_with_no_golden_fly():
    state = table(frog(3, 6), frog(2, 4), river=FOUR_CLOSED, turns=199)
    position = rest(state, 1).to_position()
    assert (position.heat, position.capped_heats, state.player) == (2, 1, 1)
    assert flies(state) == [10 + 1 + 12, 10 + 8]
    assert golden_flies(state) == [0, 0]


def test_the_turn_cap_is_an_option():
    state = table(frog(*START), heat=3, turn_cap=2)
    assert not rest(state, 1).is_over
    assert rest(state, 2).is_over


def test_the_last_turn_clears_the_river_before_the_cap_pays():
    state = table(frog(*START), frog(6, 5), river=FOUR_CLOSED, turn_cap=5)
    assert flies(rest(state, 1)) == [11, 10]
    assert state.to_position().heat == 2


def test_reaching_the_pile_on_the_last_turn_is_not_capped():
    state = play(table(frog(3, 6), turn_cap=1), "place lily line 1", "push", FINISH)
    assert state.to_position().capped_heats == 0


def test_the_score_is_flies_and_golden_flies_and_one_for_each_unused_power():
    state = table(frog(3, 6, powers=["leap"]), frog(*START, flies=30, golden=2), heat=3)
    assert play(state, FINISH).scores() == [10 + 15 + 1, 30 + 2 + 3]


@pytest.mark.parametrize(
    ("rival", "scores", "payoffs"),
    [
        pytest.param({"flies": 27, "powers": []}, [26, 27], [0, 1], id="most flies"),
        pytest.param({"flies": 23}, [26, 26], [1, 0], id="golden flies before powers"),
        pytest.param({"flies": 24, "golden": 2, "powers": []}, [26, 26], [0, 1], id="golden flies"),
        pytest.param({"flies": 22, "golden": 1}, [26, 26], [0, 1], id="unused powers"),
        pytest.param(
            {"flies": 24, "golden": 1, "powers": ["corner"]}, [26, 26], [0.5, 0.5], id="shared"
        ),
    ],
)
def test_the_winner_has_most_flies_then_golden_flies_then_unused_powers(rival, scores, payoffs):
    state = play(table(frog(3, 6, powers=["leap"]), frog(*START, **rival), heat=3), FINISH)
    assert state.scores() == scores
    assert state.payoffs() == payoffs


def test_tie_breaks_count_only_among_the_tied_players():
    leader = frog(*START, flies=40)
    state = play(table(frog(3, 6, golden=2), leader, leader, leader, heat=3), FINISH)
    assert state.payoffs() == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3])
