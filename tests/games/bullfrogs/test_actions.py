"""Deploying, redeploying and sabotage."""

import pytest

from tests.games.bullfrogs.table import CROSS, RED, army, board, legal, phase, play, table, targets


@pytest.mark.parametrize(("card", "actions"), [("4/3", 4), ("3/4", 3), ("2/5", 2)])
def test_a_card_gives_as_many_actions_as_it_has_icons(card, actions):
    state = play(table(CROSS, card=card), f"play {card} 2,0")
    for cell in ["1,0", "1,0", "-1,0", "-1,0"][:actions]:
        assert phase(state) == "ACTIONS"
        state.apply(f"deploy frog {cell}")
    assert phase(state) == "DRAW"


def test_a_player_may_stop_with_actions_left():
    state = play(table(CROSS), "play 4/3 2,0", "deploy frog 1,0", "stop")
    assert phase(state) == "DRAW"


def test_a_player_with_nothing_to_do_can_still_stop():
    assert legal(play(table({}), "play 4/3 1,0")) == {"stop"}


def test_a_deploy_goes_to_the_row_or_column_of_the_new_card_but_not_to_that_card():
    state = play(table(CROSS), "play 4/3 1,1")
    assert targets(state, "deploy frog") == targets(state, "deploy bullfrog") == {"1,0", "0,1"}


def test_a_row_crosses_the_log_which_takes_no_deploy():
    assert targets(play(table(CROSS), "play 4/3 2,0"), "deploy") == {"1,0", "-1,0"}


def test_a_column_crosses_a_gap():
    pads = {"0,-1": "start", "0,1": "start", "1,1": "start: g"}
    state = play(table(pads), "play 4/3 1,-1")
    assert targets(state, "deploy") == {"0,-1", "1,1"}
    assert legal(state, "sabotage") == {"sabotage green 1,1 to 0,1"}


def test_a_deploy_takes_the_piece_from_the_supply():
    state = play(table(CROSS), "play 4/3 2,0", "deploy frog 1,0", "deploy bullfrog 1,0")
    assert board(state)["1,0"] == "rR"
    assert (army(state, RED).frogs, army(state, RED).bullfrogs) == (13, 1)


def test_a_sunken_bullfrog_cannot_be_deployed_again():
    state = play(table(CROSS, lost="R"), "play 4/3 2,0", "deploy bullfrog 1,0")
    assert not legal(state, "deploy bullfrog")


def test_a_pad_takes_two_deploys_a_turn_of_any_pieces():
    state = play(table(CROSS), "play 4/3 2,0", "deploy frog 1,0", "deploy bullfrog 1,0")
    assert targets(state, "deploy") == {"-1,0"}


def test_the_limit_of_two_deploys_starts_afresh_each_turn():
    state = table(CROSS, last_round=True)
    play(state, "play 4/3 2,0", "deploy frog 1,0", "deploy frog 1,0", "stop", "play 4/3 3,0")
    assert "1,0" in targets(state, "deploy")


def test_a_full_pad_takes_no_deploy():
    state = play(table(CROSS | {"1,0": "start: GGggg"}), "play 4/3 2,0", "deploy frog 1,0")
    assert targets(state, "deploy") == {"-1,0"}


def test_a_bullfrog_takes_one_space():
    state = play(table(CROSS | {"1,0": "start: GGgg"}), "play 4/3 2,0", "deploy bullfrog 1,0")
    assert "1,0" in targets(state, "deploy")


def test_sabotage_neither_counts_towards_the_two_deploys_nor_is_stopped_by_them():
    state = play(table(CROSS | {"1,0": "start: gg", "2,0": "red 2/5"}), "play 4/3 3,0")
    play(state, "sabotage green 1,0 to 2,0", "deploy frog 2,0", "deploy frog 2,0")
    assert board(play(state, "sabotage green 1,0 to 2,0"))["2,0"] == "rrgg"


def out_of_frogs(**details):
    """Red has played at 2,0, with every frog on the table: in line, out of line and on the Log."""
    pads = CROSS | {"1,0": "start: r", "0,1": "start: r"}
    return play(table(pads, log="r" * 12, **details), "play 4/3 2,0")


def test_a_redeployed_frog_comes_from_the_log_or_any_pad_but_its_target():
    assert legal(out_of_frogs(lost="RR")) == {
        "redeploy 0,0 to 1,0",
        "redeploy 0,1 to 1,0",
        "redeploy 0,0 to -1,0",
        "redeploy 0,1 to -1,0",
        "redeploy 1,0 to -1,0",
        "stop",
    }


def test_redeploying_waits_until_the_bullfrogs_are_gone_too():
    state = out_of_frogs(lost="R")
    assert not legal(state, "redeploy")
    assert legal(play(state, "deploy bullfrog 1,0"), "redeploy")


def test_early_redeploy_allows_it_with_a_bullfrog_in_supply():
    state = out_of_frogs(early_redeploy=True)
    assert {"redeploy 0,0 to 1,0", "deploy bullfrog 1,0"} <= legal(state)


@pytest.mark.parametrize("early", [False, True])
def test_a_frog_in_supply_forbids_redeploying(early):
    state = play(table(CROSS, log="r" * 13, lost="RR", early_redeploy=early), "play 4/3 2,0")
    assert not legal(state, "redeploy")
    assert legal(play(state, "deploy frog 1,0"), "redeploy")


def test_a_redeploy_counts_towards_the_two_deploys():
    state = play(out_of_frogs(lost="R"), "deploy bullfrog 1,0", "redeploy 0,1 to 1,0")
    assert (board(state)["1,0"], board(state)["0,1"]) == ("rrR", "")
    assert targets(state, "redeploy") == {"-1,0"}


def test_taking_a_frog_off_a_pad_does_not_give_back_a_deploy():
    state = out_of_frogs(lost="RR")
    play(state, "redeploy 0,0 to 1,0", "redeploy 0,0 to 1,0", "redeploy 1,0 to -1,0")
    assert targets(state, "redeploy") == {"-1,0"}


def test_bullfrogs_are_never_redeployed():
    state = play(table(CROSS | {"0,1": "start: RR"}, log="r" * 14), "play 4/3 2,0")
    assert legal(state, "redeploy") == {"redeploy 0,0 to 1,0", "redeploy 0,0 to -1,0"}


def test_sabotage_moves_any_rivals_frog_but_no_bullfrog_and_none_of_ones_own():
    state = play(table(CROSS | {"1,0": "start: rGby"}, players=4), "play 4/3 -2,0")
    assert legal(state, "sabotage") == {"sabotage blue 1,0 to 0,0", "sabotage yellow 1,0 to 0,0"}


def test_frogs_on_the_log_or_out_of_line_are_safe_from_sabotage():
    state = play(table(CROSS | {"0,1": "start: g"}, log="g"), "play 4/3 2,0")
    assert not legal(state, "sabotage")


def test_sabotage_pushes_to_any_adjacent_card_in_line_or_not():
    state = play(table(CROSS | {"1,0": "start: g", "1,1": "red 3/4"}), "play 4/3 2,0")
    assert targets(state, "sabotage") == {"0,0", "1,1", "2,0"}


def test_sabotage_cannot_push_onto_a_full_pad():
    state = play(table(CROSS | {"1,0": "start: gg", "1,1": "red 4/3: rr"}), "play 4/3 2,0")
    assert targets(play(state, "sabotage green 1,0 to 1,1"), "sabotage green 1,0") == {"0,0", "2,0"}


def test_one_frog_may_be_pushed_onto_the_new_card_off_it_and_onward():
    state = play(table(CROSS | {"1,0": "start: g"}), "play 4/3 2,0", "sabotage green 1,0 to 2,0")
    assert board(state)["2,0"] == "g"
    play(state, "sabotage green 2,0 to 1,0", "sabotage green 1,0 to 0,0")
    assert board(state)["0,0"] == "g"


def test_a_frog_pushed_out_of_line_cannot_be_pushed_again():
    state = play(table(CROSS | {"1,0": "start: g", "1,1": "red 3/4"}), "play 4/3 2,0")
    assert not legal(play(state, "sabotage green 1,0 to 1,1"), "sabotage")


@pytest.mark.parametrize("move", ["sabotage green 1,0 to 0,0", "redeploy 1,0 to -1,0"])
def test_a_pad_that_fills_and_empties_within_the_actions_is_not_scored(move):
    state = table(CROSS | {"1,0": "start: ggggg"}, log="r" * 13, lost="RR")
    play(state, "play 4/3 2,0", "deploy frog 1,0", move, "stop")
    assert phase(state) == "DRAW"
    assert len(board(state)["1,0"]) == 5
