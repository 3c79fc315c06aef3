"""Setting up, playing a card, drawing, and the length of the game."""

import random
from collections import Counter

import pytest

import frogai
from tests.games.bullfrogs.table import (
    CROSS,
    GREEN,
    RED,
    army,
    board,
    chances,
    legal,
    phase,
    play,
    table,
    targets,
)


def new_state(**setup):
    return frogai.load_game("bullfrogs", **setup).new_state()


def test_the_game_starts_with_four_empty_pads_around_the_log_and_full_supplies():
    state = new_state(players=3)
    assert board(state) == dict.fromkeys([*CROSS, "0,0"], "")
    players = state.to_position().players
    assert [(each.frogs, each.bullfrogs, each.draw_pile) for each in players] == [(14, 2, 10)] * 3


def test_each_seat_in_turn_is_dealt_three_cards_from_its_own_deck():
    state = play(new_state(), "draw 4/3", "draw 4/3")
    assert chances(state) == pytest.approx({"draw 4/3": 1 / 8, "draw 3/4": 0.5, "draw 2/5": 3 / 8})
    play(state, "draw 4/3")
    assert chances(state) == pytest.approx({"draw 4/3": 0.3, "draw 3/4": 0.4, "draw 2/5": 0.3})
    play(state, "draw 2/5", "draw 3/4", "draw 2/5")
    assert [card.actions for card in army(state, RED).hand] == [4, 4, 4]
    assert [card.actions for card in army(state, GREEN).hand] == [3, 2, 2]
    assert (state.player, phase(state)) == (RED, "PLAY")


def test_four_players_each_remove_a_three_action_card():
    state = new_state(players=4)
    assert [each.draw_pile for each in state.to_position().players] == [9] * 4
    assert chances(state)["draw 3/4"] == pytest.approx(3 / 9)


def test_any_card_in_hand_may_be_played_and_copies_are_one_move():
    state = play(new_state(), *["draw 4/3", "draw 2/5", "draw 4/3"] * 2)
    assert Counter(str(move).split()[1] for move in state.legal_moves()) == {"4/3": 8, "2/5": 8}


def test_a_card_must_touch_the_log_or_a_pad_along_a_side():
    state = table({"1,0": "start"})
    assert targets(state, "play") == {"-1,0", "0,-1", "0,1", "1,-1", "1,1", "2,0"}


def test_a_turn_ends_with_a_draw_and_play_passes_on():
    state = play(new_state(), *["draw 4/3"] * 6, "play 4/3 1,1", "stop")
    assert state.player == frogai.CHANCE
    assert chances(state) == pytest.approx({"draw 3/4": 4 / 7, "draw 2/5": 3 / 7})
    play(state, "draw 2/5")
    assert (len(army(state, RED).hand), army(state, RED).draw_pile) == (3, 6)
    assert state.player == GREEN


def test_the_draw_is_skipped_once_the_pile_is_empty():
    state = play(table(CROSS, last_round=True), "play 4/3 1,1", "stop")
    assert (state.player, phase(state)) == (GREEN, "PLAY")


@pytest.mark.parametrize(("players", "cards"), [(1, 10), (2, 20), (3, 30), (4, 36)])
def test_the_game_ends_when_every_card_has_been_played(players, cards):
    state, chooser, played = new_state(players=players), random.Random(players), 0
    while not state.is_over:
        moves = chances(state) if state.player == frogai.CHANCE else legal(state)
        move = chooser.choice(sorted(moves))
        played += move.startswith("play")
        state.apply(move)
    assert played == cards


def test_the_last_turn_is_completed_before_the_game_ends():
    pads = CROSS | {"1,0": "start: ggggg", "2,0": "red 3/4"}
    state = table(pads, turn=GREEN, last_round=True)
    play(state, "play 4/3 -2,0", "deploy frog 1,0", "stop", "battle 1,0")
    play(state, "jump green frog to 0,0", "jump green frog to 2,0")
    assert not state.is_over
    assert play(state, "slide 2,0 to 1,0").is_over


def test_a_corrected_deck_sets_a_cards_actions_spaces_and_points():
    deck = [{"actions": 5, "spaces": 2, "points": 9, "copies": 4}]
    state = play(new_state(components={"deck": deck}), *["draw 5/2"] * 6, "play 5/2 2,0")
    assert state.to_position().actions_left == 5
    play(state, "stop", "draw 5/2", "play 5/2 3,0", "deploy frog 2,0", "deploy frog 2,0", "stop")
    play(state, "battle 2,0", "jump green frog to 1,0", "jump green frog to 3,0")
    assert state.scores() == [0, 9]
