"""Validation: what is refused, and that nothing accepted can harm the core."""

import pytest

import frogai
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad, FroggyBottomPosition
from tests.games.probing import after, check_mutants, check_playable, refusal, walk

GAME = frogai.load_game("froggy-bottom")
# Green's symbols fill row 0 and red's row 1. The neutrals fill rows 2 and 3, and show x + 1.
SETTING_UP = [
    *[f"place {x},{y}" for x in range(5) for y in (0, 1)],
    *[f"place {x},{y}" for x in range(5) for y in (2, 3)],
    "place 0,5",
    "place 7,5",
    *[f"flip {x},{y} shows {x + 1}" for y in (2, 3) for x in range(5)],
]
GREEN_SYMBOL, RED_SYMBOL, NEUTRAL_ACE, RED_HOME, GREEN_HOME = 0, 5, 10, 20, 21  # indices in `pads`


def position_after(steps):
    return after(GAME.new_state(), *SETTING_UP[:steps]).to_position()


def changed(message, **fields):
    for name, value in fields.items():
        setattr(message, name, value)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        (lambda p: changed(p, phase=9), "phase", "must name a phase"),
        (lambda p: changed(p, turn=2), "turn", "from 0 to 1"),
        (lambda p: changed(p, turns=300), "turns", "options.turn_cap"),
        (lambda p: changed(p, winner=0), "winner", "only in PHASE_OVER"),
        (lambda p: changed(p, phase=p.PHASE_OVER), "winner", "is required before"),
        (lambda p: changed(p, phase=p.PHASE_OVER, winner=0), "winner", "a coin to visit"),
        (lambda p: changed(p, phase=p.PHASE_FLIP), "frogs[0]", "must be on its own symbol"),
        (lambda p: changed(p, phase=p.PHASE_REVEAL), "phase", "race has begun"),
        (lambda p: changed(p.pads[1].cell, x=0), "pads[1].cell", "already has a coin"),
        (lambda p: changed(p.pads[1].cell, y=6), "pads[1].cell.y", "from 0 to 5"),
        (lambda p: p.pads[0].ClearField("cell"), "pads[0].cell", "is required"),
        (lambda p: changed(p.pads[0], kind=4), "pads[0].kind", "player, neutral or home"),
        (lambda p: p.pads[GREEN_SYMBOL].ClearField("colour"), "pads[0].colour", "all but"),
        (lambda p: changed(p.pads[GREEN_SYMBOL], symbol_up=False), "pads[0]", "needs a number"),
        (lambda p: changed(p.pads[GREEN_SYMBOL], number=6), "pads[0].number", "player_coins"),
        (lambda p: changed(p.pads[RED_SYMBOL], colour=1), "pads", "needs 5 red coins"),
        (lambda p: changed(p.pads[NEUTRAL_ACE], number=2), "pads[16].number", "neutral_coins"),
        (lambda p: changed(p.pads[NEUTRAL_ACE], symbol_up=True), "pads", "shows a number"),
        (lambda p: p.pads.pop(NEUTRAL_ACE), "pads", "needs 10 neutral coins"),
        (lambda p: changed(p.pads[RED_HOME], number=1), "pads[20]", "a home is blank"),
        (lambda p: changed(p.pads[GREEN_HOME], colour=0), "pads[21]", "two homes"),
        (lambda p: p.pads.pop(RED_HOME), "pads", "red's home is missing"),
        (lambda p: p.frogs.pop(), "frogs", "one for each home"),
        (lambda p: changed(p.frogs[1], x=0), "frogs[1]", "options.share_squares"),
        (lambda p: changed(p.frogs[0], y=1), "frogs[0]", "which it would flip"),
    ],
)
def test_an_impossible_race_is_refused_with_its_field_and_cause(change, field, cause):
    position = position_after(len(SETTING_UP))
    change(position)
    error = refusal(GAME, position)
    assert error.field == field
    assert cause in error.cause


@pytest.mark.parametrize(
    ("steps", "change", "field", "cause"),
    [
        (3, lambda p: changed(p, turn=0), "turn", "1 red and 2 green"),
        (3, lambda p: changed(p.pads[0], number=1), "pads", "symbol-up before the race"),
        (3, lambda p: changed(p, turns=1), "turns", "must be 0"),
        (10, lambda p: changed(p, phase=FroggyBottomPosition.PHASE_PLACE_RIVAL), "phase", "all"),
        (11, lambda p: changed(p, turn=0), "turn", "1 neutral"),
        (11, lambda p: changed(p.pads[NEUTRAL_ACE], number=1), "pads", "until both homes"),
        (20, lambda p: changed(p, turn=1), "pads", "needs 1 homes"),
        (21, lambda p: changed(p.frogs[0], x=1), "frogs[0]", "must be at home"),
        (22, lambda p: changed(p.pads[NEUTRAL_ACE + 1], number=1), "pads", "by row, then column"),
    ],
)
def test_an_impossible_setup_is_refused_with_its_field_and_cause(steps, change, field, cause):
    position = position_after(steps)
    change(position)
    error = refusal(GAME, position)
    assert error.field == field
    assert cause in error.cause


def test_pads_may_be_listed_in_any_order():
    position = position_after(len(SETTING_UP))
    state = GAME.state_from(position)
    position.pads.reverse()
    assert position.pads[0].kind == FroggyBottomPad.KIND_HOME
    assert GAME.state_from(position) == state


@pytest.mark.parametrize(
    ("player_coins", "neutral_coins", "turn_cap"),
    [([1], [1], 1), ([7], [7], 30), ([7] * 5, [7] * 20, 30), ([1] * 5, [1] * 20, 10000)],
)
def test_components_at_the_ends_of_their_ranges_play(player_coins, neutral_coins, turn_cap):
    components = {"player_coins": player_coins, "neutral_coins": neutral_coins}
    game = frogai.load_game("froggy-bottom", components=components, turn_cap=turn_cap)
    for seed, state in enumerate(walk(game, seed=1, skill=0.8)):
        check_playable(state, seed)


@pytest.mark.parametrize(
    "options",
    [{}, {"random_layout": True, "share_squares": True, "slide_under_frog": False}],
    ids=str,
)
def test_a_mutated_position_is_refused_or_plays_on(options):
    check_mutants(frogai.load_game("froggy-bottom", turn_cap=60, **options), 1000)
