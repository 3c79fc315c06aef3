"""Counting strength, jumping, sinking and sliding."""

from tests.games.bullfrogs.table import (
    CROSS,
    GREEN,
    RED,
    army,
    board,
    legal,
    phase,
    play,
    table,
    targets,
)

# With these, the pad at 1,0 has a card on every side.
SURROUNDED = CROSS | {"1,-1": "red 2/5", "1,1": "red 2/5", "2,0": "green 2/5"}


def battle(pads, **details):
    """Red fills the pad at 1,0 from the far end of its row, and scores it."""
    state = table(pads, **details)
    return play(state, "play 4/3 -2,0", "deploy frog 1,0", "stop", "battle 1,0")


def jumpers(state):
    return {" ".join(move.split()[1:3]) for move in legal(state, "jump")}


def sliders(state):
    return {move.split()[1] for move in legal(state, "slide")}


def test_a_bullfrog_has_the_strength_of_two_frogs():
    state = battle(CROSS | {"1,0": "start: rrggG"})
    assert state.to_position().battle.winner == GREEN


def test_the_winner_takes_the_card_on_anyones_turn():
    state = play(battle(CROSS | {"1,0": "start: ggggg"}), "jump red frog to 0,0")
    assert [len(army(state, colour).score_pile) for colour in (RED, GREEN)] == [0, 1]
    assert "1,0" not in board(state)


def test_losers_frogs_jump_then_their_bullfrogs_then_the_winners_frogs_and_bullfrogs():
    state = battle(SURROUNDED | {"1,0": "red 2/5: RRgG"})
    order = {
        "green frog": "0,0",
        "green bullfrog": "1,1",
        "red frog": "2,0",
        "red bullfrog": "1,-1",
    }
    for piece, cell in order.items():
        assert jumpers(state) == {piece}
        state.apply(f"jump {piece} to {cell}")
    assert {cell: board(state)[cell] for cell in order.values()} == {
        "0,0": "g",
        "1,1": "G",
        "2,0": "r",
        "1,-1": "R",
    }


def test_the_active_player_picks_among_all_losers_frogs_whoever_won():
    state = battle(SURROUNDED | {"1,0": "start: gGGbY"}, players=4)
    assert state.player == RED
    assert jumpers(state) == {"red frog", "blue frog"}
    play(state, "jump blue frog to 0,0", "jump red frog to 1,1")
    assert jumpers(state) == {"yellow bullfrog"}


def test_the_winner_is_fixed_before_anything_jumps():
    state = battle(SURROUNDED | {"1,0": "red 4/3: rg"})
    play(state, "jump green frog to 0,0", "jump red frog to 1,1", "jump red frog to 2,0")
    assert [card.spaces for card in army(state, RED).score_pile] == [3]


def test_each_neighbour_takes_one_jumper_the_log_included_and_jumping_is_compulsory():
    state = play(battle(SURROUNDED | {"1,0": "start: rrrrr"}), "jump red frog to 0,0")
    assert legal(state) == {f"jump red frog to {cell}" for cell in ("1,-1", "1,1", "2,0")}


def test_the_active_player_chooses_which_neighbour_goes_without():
    state = battle(SURROUNDED | {"1,0": "red 4/3: rr"})
    play(state, "jump red frog to 2,0", "jump red frog to 1,1", "jump red frog to 1,-1")
    assert "1,0" not in board(state)
    assert board(state)["0,0"] == ""


def test_a_full_pad_takes_no_jumper():
    state = table(CROSS | {"1,0": "start: rrrrr", "2,0": "red 4/3: gg"})
    play(state, "play 4/3 -2,0", "deploy frog 1,0", "deploy frog 2,0", "stop")
    assert targets(play(state.copy(), "battle 1,0"), "jump") == {"0,0"}

    play(state, "battle 2,0")
    assert "2,0" not in board(state)
    assert legal(state) == {"battle 1,0"}


def test_frogs_that_stay_return_to_supply_and_bullfrogs_are_lost():
    state = play(battle(CROSS | {"1,0": "start: rRRgG"}), "jump green frog to 0,0")
    red, green = army(state, RED), army(state, GREEN)
    assert (red.frogs, red.bullfrogs, red.lost_bullfrogs) == (14, 0, 2)
    assert (green.frogs, green.bullfrogs, green.lost_bullfrogs) == (13, 1, 1)


def test_in_a_tie_the_active_player_jumps_last_and_the_card_is_discarded():
    state = battle(CROSS | {"1,0": "red 3/4: rgg"})
    discarded = len(state.to_position().discarded)
    assert jumpers(state) == {"green frog"}
    position = play(state, "jump green frog to 0,0").to_position()
    assert len(position.discarded) == discarded + 1
    assert not any(player.score_pile for player in position.players)


def test_in_a_tie_between_others_the_active_player_still_jumps_last():
    state = battle(SURROUNDED | {"1,0": "red 3/4: ggB"}, players=3)
    play(state, "jump green frog to 0,0", "jump green frog to 1,1")
    assert jumpers(state) == {"blue bullfrog"}


def test_the_new_card_is_scored_if_sabotage_fills_it():
    state = play(table(CROSS | {"1,0": "start: ggg"}), "play 4/3 2,0")
    play(state, *["sabotage green 1,0 to 2,0"] * 3, "stop")
    assert legal(state) == {"battle 2,0"}


def test_a_pad_filled_by_a_jump_may_be_scored_before_one_that_was_full_already():
    state = table(CROSS | {"1,0": "start: rrrrr", "-1,0": "start: rrrrr", "1,1": "red 4/3: gg"})
    play(state, "play 4/3 -2,0", "deploy frog 1,0", "deploy frog -1,0", "stop", "battle 1,0")
    play(state, "jump red frog to 1,1", "jump red frog to 0,0")
    assert legal(state) == {"battle -1,0", "battle 1,1"}


def test_sliding_waits_for_every_battle_and_a_detached_pad_is_scored_where_it_lies():
    state = battle(CROSS | {"1,0": "start: rrrrr", "2,0": "red 4/3: gg", "3,0": "red 3/4"})
    play(state, "jump red frog to 2,0", "jump red frog to 0,0")
    assert legal(state) == {"battle 2,0"}
    assert sliders(play(state, "battle 2,0", "jump red frog to 3,0")) == {"3,0"}


def cut_off(pads):
    """Red plays at 2,0 and sinks the pad at 1,0, which was its one link to the Log."""
    state = table(pads | {"1,0": "start: rrrrr"})
    play(state, "play 4/3 2,0", "deploy frog 1,0", "stop", "battle 1,0")
    return play(state, "jump red frog to 0,0", "jump red frog to 2,0")


def test_a_pad_slides_to_any_empty_cell_beside_the_logs_group_with_its_pieces():
    state = cut_off({"0,1": "start", "-1,0": "start"})
    assert targets(state, "slide") == {"1,0", "1,1", "0,2", "-1,1", "-2,0", "-1,-1", "0,-1"}
    play(state, "slide 2,0 to -2,0")
    assert board(state) == {"0,0": "r", "0,1": "", "-1,0": "", "-2,0": "r"}
    assert phase(state) == "DRAW"


def test_a_slide_ignores_obstacles_and_may_end_in_an_enclosed_cell():
    ring = {"0,-1": "start", "0,1": "start", "-1,-1": "start", "-1,1": "red 3/4"}
    state = cut_off(ring | {"-2,-1": "red 3/4", "-2,0": "green 3/4", "-2,1": "green 3/4"})
    assert "slide 2,0 to -1,0" in legal(state)


def two_cut_off(pads):
    """The pads at 2,0 and 3,0 have lost their link to the Log."""
    state = table(pads | {"1,0": "start: rrrrr", "2,0": "red 3/4"})
    play(state, "play 4/3 3,0", "deploy frog 1,0", "stop", "battle 1,0")
    return play(state, "jump red frog to 0,0", "jump red frog to 2,0")


def test_detached_pads_slide_one_at_a_time_in_any_order():
    state = two_cut_off(CROSS)
    assert sliders(state) == {"2,0", "3,0"}
    play(state, "slide 3,0 to -2,0")
    assert sliders(state) == {"2,0"}
    assert "-3,0" in targets(state, "slide")


def test_a_pad_reconnected_by_anothers_slide_stays_put():
    state = play(two_cut_off(CROSS), "slide 3,0 to 1,0")
    assert (phase(state), board(state)["2,0"]) == ("DRAW", "r")


def test_a_slide_may_not_complete_a_straight_line():
    assert targets(cut_off({"-1,0": "start"}), "slide") == {"0,-1", "0,1", "-1,-1", "-1,1"}
    assert targets(cut_off({"0,1": "start"}), "slide") == {"-1,0", "1,0", "-1,1", "1,1"}


def test_a_slide_may_not_complete_a_line_by_reconnecting_another_pad():
    assert targets(two_cut_off({}), "slide 3,0") == {"-1,0", "0,-1", "0,1"}


def test_a_slide_may_leave_a_line_for_the_next_slide_to_bend():
    state = play(two_cut_off({}), "slide 2,0 to 1,0")
    assert targets(state, "slide") == {"0,-1", "0,1", "1,-1", "1,1"}


def test_a_lone_pad_may_slide_into_line_with_the_log():
    assert targets(cut_off({}), "slide") == set(CROSS)


def test_a_line_stands_when_nothing_is_detached():
    state = play(battle({"-1,0": "start", "1,0": "start: rrrrr"}), "jump red frog to 0,0")
    assert (phase(state), set(board(state))) == ("DRAW", {"-2,0", "-1,0", "0,0"})
