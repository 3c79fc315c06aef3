"""The options `repetition_draw` and `frog_must_move`."""

import random

import pytest

import frogai
from frogai._model.internals import data_of, engine_of
from tests import agreement
from tests.games.froggy_bottom.ponds import play, pond, reach
from tests.games.probing import check_mutants, may_end, refusal

THERE_AND_BACK = [
    move for square in ("1,0", "7,1", "0,0", "7,0") for move in ("skip", f"frog to {square}")
]


def swimmers(pads=(), **options):
    return pond(pads, red=(0, 0), green=(7, 0), **{"repetition_draw": True} | options)


def test_with_frog_must_move_a_chain_may_not_end_where_it_began():
    twos = {(0, 0): 2, (2, 0): 2}
    free, bound = (reach(pond(twos, red=(0, 0), frog_must_move=on)) for on in (False, True))
    assert (0, 0) in free
    assert bound == free - {(0, 0)}


def test_the_third_occurrence_of_a_position_is_a_draw():
    state = play(swimmers(), *(THERE_AND_BACK * 2)[:-1])
    assert may_end(state)
    assert play(state, "frog to 7,0").payoffs() == [0.5, 0.5]
    assert (state.situation, state.is_capped) == ("the race is a draw by repetition", False)
    assert state.game.state_from(state.to_position()) == state


def test_without_the_option_the_race_is_remembered_and_goes_on():
    state = play(swimmers(repetition_draw=False), *THERE_AND_BACK * 3)
    assert not state.is_over
    assert len(state.to_position().history) == 3 * len(THERE_AND_BACK)
    assert state.game.state_from(state.to_position()) == state


def test_a_position_message_carries_the_history():
    state = swimmers()
    for move in THERE_AND_BACK * 2:
        state = play(state.game.state_from(state.to_position()), move)
    assert state.is_over


def test_a_pad_that_lies_elsewhere_makes_another_position():
    state = play(swimmers({(3, 2): 4}), *THERE_AND_BACK, "slide 3,2 to 3,1", *THERE_AND_BACK[1:])
    assert not state.is_over
    assert play(state, "slide 3,1 to 3,2", *THERE_AND_BACK[1:]).is_over


def test_a_flip_clears_the_history():
    state = play(swimmers({(0, 1): "red symbol"}), *THERE_AND_BACK, "skip", "frog to 0,1")
    assert not play(state, "flip 0,1 shows 2").to_position().history


@pytest.mark.parametrize(("lengths", "is_drawn"), [((5, 5), True), ((5, 6), False)])
def test_the_rule_looks_back_forty_turns(lengths, is_drawn):
    """Each frog swims out along its own row and back, which takes four turns for each square."""
    state = pond({}, red=(0, 0), green=(0, 2), repetition_draw=True)
    for length, turn in zip(lengths, (None, 1), strict=True):
        way = [*range(1, length + 1), *reversed(range(length))]
        for x in way:
            # The second trip takes other rows, so that only the start recurs.
            rows = (1, 3) if turn and x else (0, 2)
            column = x - 1 if turn and x else x
            play(state, *(move for y in rows for move in ("skip", f"frog to {column},{y}")))
    assert state.is_over == is_drawn


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        (lambda p: setattr(p.history[1].source, "x", 5), "history[1]", "cannot be played"),
        (lambda p: setattr(p.history[1].source, "x", 8), "history[1].source.x", "from 0 to 7"),
        (lambda p: p.history[1].ClearField("source"), "history[1]", "both source and target"),
        (lambda p: setattr(p.frogs[1], "y", 2), "history", "does not lead to"),
        (lambda p: setattr(p, "turns", 3), "history", "at most 6 steps"),
        (lambda p: setattr(p, "phase", p.PHASE_OVER), "history", ""),
        (lambda p: p.history.extend(list(p.history)), "history", "does not lead to"),
    ],
)
def test_a_history_that_cannot_have_happened_is_refused(change, field, cause):
    state = play(swimmers(), *THERE_AND_BACK)
    position = state.to_position()
    change(position)
    error = refusal(state.game, position)
    assert error.field.startswith(field)
    assert cause in error.cause


def test_without_the_option_no_history_makes_a_draw():
    position = play(swimmers(), *THERE_AND_BACK * 2).to_position()
    position.ClearField("setup")
    assert refusal(swimmers(repetition_draw=False).game, position).field == "winner"


def dawdle(game, seed):
    """A game whose players mostly skip, and go back to squares that they have been on."""
    luck, dealer, state, played = random.Random(seed), frogai.Dealer(seed), game.new_state(), []
    while not state.is_over:
        moves = state.legal_moves()
        again = [move for move in moves if move.text == "skip" or move in played[-8:]]
        move = luck.choice(again if again and luck.random() < 0.9 else moves)
        played.append(dealer.draw(state) if state.player == frogai.CHANCE else move)
        yield state.copy(), played[-1]
        state.apply(played[-1])
    yield state, None


@pytest.mark.parametrize("frog_must_move", [False, True])
def test_the_reference_rules_agree_on_games_that_repeat(frog_must_move):
    game = frogai.load_game("froggy-bottom", repetition_draw=True, frog_must_move=frog_must_move)
    seen = [agreement.compare(game, dawdle(game, seed)) for seed in range(10)]
    assert sum(counts["game drawn by repetition"] for counts in seen) >= 5


def test_a_playout_obeys_the_rule():
    state = play(swimmers(), *(THERE_AND_BACK * 2)[:-1])
    ends = [engine_of(state.game).played_out(data_of(state), seed) for seed in range(20)]
    assert data_of(play(state, "frog to 7,0")) in ends


def test_a_mutated_history_is_refused_or_plays_on():
    check_mutants(frogai.load_game("froggy-bottom", turn_cap=60, repetition_draw=True), 400)
