"""The game against Isaac, who is green."""

import pytest

import frogai
from tests.games.bullfrogs.table import (
    CROSS,
    ISAAC,
    RED,
    army,
    board,
    chances,
    legal,
    marker,
    phase,
    play,
    table,
    targets,
)


def new_state(**setup):
    return frogai.load_game("bullfrogs", players=1, **setup).new_state()


def rolled(dice, pads=CROSS, **details):
    return play(table(pads, players=1, turn=ISAAC, **details), f"roll {dice}")


def finished(**details):
    return play(table({}, players=1, last_round=True, **details), "play 4/3 1,0", "stop")


def test_isaac_starts_on_the_log_with_fourteen_frogs_and_takes_the_first_turn():
    state = new_state()
    assert (state.player, phase(state), marker(state)) == (frogai.CHANCE, "ISAAC_ROLL", "0,0")
    assert (army(state, ISAAC).frogs, army(state, ISAAC).bullfrogs) == (14, 0)
    assert board(state)["0,0"] == ""


def test_the_dice_have_eighteen_equal_outcomes():
    faces = ["up", "right", "down", "left", "wild", "blank"]
    rolls = [f"roll {face} {actions}" for face in faces for actions in (1, 2, 3)]
    assert chances(new_state()) == pytest.approx(dict.fromkeys(rolls, 1 / 18))


def test_corrected_dice_change_the_odds_and_drop_what_cannot_come_up():
    movement = {"up": 3, "right": 0, "down": 0, "left": 0, "wild": 1, "blank": 0}
    state = new_state(components={"movement_die": movement, "action_die": [1, 1, 3]})
    assert chances(state) == pytest.approx(
        {"roll up 1": 6 / 12, "roll up 3": 3 / 12, "roll wild 1": 2 / 12, "roll wild 3": 1 / 12}
    )


def test_the_player_has_no_hand_but_draws_a_card_and_plays_it():
    state = play(new_state(), "roll blank 1")
    assert not army(state, RED).hand
    assert chances(state) == pytest.approx({"draw 4/3": 0.3, "draw 3/4": 0.4, "draw 2/5": 0.3})
    play(state, "draw 2/5")
    assert legal(state) == legal(state, "play 2/5")
    assert phase(play(state, "play 2/5 1,1", "stop")) == "ISAAC_ROLL"


def test_isaac_has_no_turn_after_the_last_card():
    assert finished().is_over


@pytest.mark.parametrize(
    ("face", "cell"),
    [("up", "0,-1"), ("right", "1,0"), ("down", "0,1"), ("left", "-1,0"), ("blank", "0,0")],
)
def test_isaac_follows_the_movement_die_and_deploys_where_he_lands(face, cell):
    state = rolled(f"{face} 1")
    assert (marker(state), board(state)[cell], army(state, ISAAC).frogs) == (cell, "g", 13)


def test_isaac_stays_when_the_arrow_points_at_no_card():
    state = rolled("up 1", isaac="1,0")
    assert (marker(state), board(state)["1,0"]) == ("1,0", "g")


def test_on_a_wild_roll_the_player_sees_both_dice_and_must_move_isaac():
    state = rolled("wild 2", CROSS | {"1,1": "red 3/4"}, isaac="1,0")
    assert (state.player, state.to_position().actions_left) == (RED, 2)
    assert legal(state) == {"isaac to 0,0", "isaac to 1,1"}
    assert board(play(state, "isaac to 1,1"))["1,1"] == "gg"


def test_on_a_wild_roll_with_no_neighbour_isaac_stays():
    state = rolled("wild 1", {})
    assert (phase(state), board(state)) == ("DRAW", {"0,0": "g"})


@pytest.mark.parametrize(
    ("before", "actions", "after"),
    [
        pytest.param("rr", 1, "r", id="he bumps first"),
        pytest.param("rr", 2, "rg", id="he bumps only once"),
        pytest.param("rr", 3, "rgg", id="a bump is no deploy"),
        pytest.param("R", 1, "Rg", id="a bullfrog cannot be bumped"),
        pytest.param("g", 2, "ggg", id="with nothing to bump he deploys"),
        pytest.param("g", 3, "ggg", id="he deploys at most two"),
    ],
)
def test_isaac_bumps_and_deploys_alike_on_a_pad_and_on_the_log(before, actions, after):
    on_pad = rolled(f"right {actions}", CROSS | {"1,0": f"start: {before}"})
    on_log = rolled(f"blank {actions}", log=before)
    assert board(on_pad)["1,0"] == board(on_log)["0,0"] == after
    assert army(on_pad, RED).frogs == army(on_log, RED).frogs == 14 - after.count("r")


def test_isaac_deploys_only_to_open_spaces_and_his_marker_takes_none():
    state = rolled("right 3", CROSS | {"1,0": "red 4/3: RR"})
    assert (board(state)["1,0"], legal(state)) == ("RRg", {"battle 1,0"})


def test_isaac_takes_frogs_from_the_log_once_his_supply_is_empty():
    state = rolled("right 2", log="g" * 13)
    assert (board(state)["1,0"], board(state)["0,0"]) == ("gg", "g" * 12)
    assert army(state, ISAAC).frogs == 0


@pytest.mark.parametrize(("face", "log"), [("right", ""), ("blank", "g")])
def test_isaac_never_takes_frogs_from_a_pad(face, log):
    pads = CROSS | {"0,-1": "start: ggggg", "0,1": "start: ggggg"}
    pads["-1,0"] = "start: " + "g" * (4 - len(log))
    before = board(table(pads, players=1, turn=ISAAC, log=log))
    assert board(rolled(f"{face} 2", pads, log=log)) == before


def test_the_player_may_sabotage_isaacs_frogs_but_not_his_marker():
    state = play(table(CROSS | {"1,0": "start: g"}, players=1, isaac="1,0"), "play 4/3 2,0")
    play(state, "sabotage green 1,0 to 2,0")
    assert (marker(state), legal(state, "sabotage green 1,0")) == ("1,0", set())


def test_isaacs_marker_adds_no_strength():
    state = play(rolled("right 1", CROSS | {"1,0": "red 4/3: Rg"}), "battle 1,0")
    assert not state.to_position().battle.HasField("winner")


def test_in_a_tie_on_isaacs_turn_the_players_pieces_jump_first():
    state = play(rolled("right 1", CROSS | {"1,0": "red 4/3: Rg"}), "battle 1,0")
    assert (state.player, legal(state)) == (RED, {"jump red bullfrog to 0,0"})


def test_in_a_tie_on_the_players_turn_isaacs_frogs_jump_first():
    state = table(CROSS | {"1,0": "red 3/4: rgg"}, players=1)
    play(state, "play 4/3 -2,0", "deploy frog 1,0", "stop", "battle 1,0")
    assert legal(state) == {"jump green frog to 0,0"}


def test_on_isaacs_turn_the_player_jumps_then_moves_the_marker_then_slides():
    state = rolled("right 1", CROSS | {"1,0": "start: ggggg", "2,0": "red 3/4"})
    steps = ["battle 1,0", "jump green frog to 0,0", "jump green frog to 2,0"]
    for move in [*steps, "isaac to 0,0", "slide 2,0 to 1,1"]:
        assert (state.player, state.to_position().turn) == (RED, ISAAC)
        state.apply(move)
    assert len(army(state, ISAAC).score_pile) == 1
    assert phase(state) == "DRAW"


def test_the_marker_leaves_a_pad_that_sinks_on_the_players_turn_and_isaac_does_not_act():
    state = table(CROSS | {"1,0": "start: rrrrr"}, players=1, isaac="1,0")
    play(state, "play 4/3 1,1", "deploy frog 1,0", "stop", "battle 1,0")
    play(state, "jump red frog to 0,0", "jump red frog to 1,1")
    assert legal(state) == {"isaac to 0,0", "isaac to 1,1"}
    play(state, "isaac to 1,1")
    assert (phase(state), board(state)["1,1"]) == ("ISAAC_ROLL", "r")


def adrift_on_a_second_pad(pads):
    """Isaac sinks 1,0, moves to 2,0, which a jumper has filled, and that pad sinks too."""
    state = rolled("right 1", pads | {"1,0": "start: ggggg", "2,0": "red 4/3: gg"})
    play(state, "battle 1,0", "jump green frog to 0,0", "jump green frog to 2,0")
    return play(state, "isaac to 2,0", "battle 2,0")


def test_the_marker_may_move_to_a_full_pad_and_then_moves_again():
    state = play(adrift_on_a_second_pad({"3,0": "red 3/4"}), "jump green frog to 3,0")
    assert legal(state) == {"isaac to 3,0"}


def test_with_no_neighbour_the_marker_goes_to_a_pad_with_the_most_open_spaces():
    pads = {"0,-1": "start: rr", "-1,0": "red 3/4", "0,1": "start: rrr"}
    assert targets(adrift_on_a_second_pad(pads), "isaac") == {"0,-1", "-1,0"}


def test_with_no_pad_left_the_marker_goes_to_the_log():
    assert legal(adrift_on_a_second_pad({})) == {"isaac to 0,0"}


def test_the_marker_rides_on_a_sliding_pad():
    state = rolled("right 1", CROSS | {"1,0": "start: ggggg", "2,0": "red 3/4"})
    play(state, "battle 1,0", "jump green frog to 0,0", "jump green frog to 2,0")
    assert marker(play(state, "isaac to 2,0", "slide 2,0 to -1,-1")) == "-1,-1"


def test_the_player_gets_no_bonus_for_cards_of_their_own_colour():
    assert finished(won={RED: ["red 2/5", "start"]}).scores() == [11]


def test_isaacs_pads_log_frogs_and_log_bonus_are_subtracted_even_below_zero():
    state = finished(won={RED: ["red 3/4"], ISAAC: ["start"]}, log="rgg")
    assert state.scores() == state.payoffs() == [(4 + 1) - (6 + 2 + 3)]


def test_isaacs_marker_on_the_log_scores_nothing_and_does_not_contest_the_bonus():
    assert finished(log="r", isaac="0,0").scores() == [1 + 3]


@pytest.mark.parametrize(
    ("rank", "scores"),
    [
        ("Squire", [4, 24]),
        ("Footman", [25, 29]),
        ("Knight", [30, 34]),
        ("Duke", [35, 39]),
        ("Commander", [40, 44]),
        ("Grand Master", [45, 80]),
    ],
)
def test_the_net_score_earns_a_rank(rank, scores):
    for score in scores:
        # Four pads, the first frog on the Log with its bonus, and more frogs for the remainder.
        points, frogs = divmod(score - 4, 4)
        box = {"starting_pad_points": points}
        state = finished(won={RED: ["start"] * 4}, log="r" * (1 + frogs), components=box)
        assert state.scores() == [score]
        assert rank in state.situation
