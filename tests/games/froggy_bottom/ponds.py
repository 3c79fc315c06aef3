"""Froggy Bottom positions in a few words, for the rule tests.

A pad is a number for a neutral coin, or words: "red home", "red symbol", or "red 3" once flipped.
"""

import frogai
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad, FroggyBottomPosition

COLOURS = ("red", "green")
# The coins that a test leaves out are parked here, out of the way of the top rows.
_PARKING = [(x, y) for y in (5, 4) for x in range(7, -1, -1)]


def pond(pads, red, green=(7, 5), *, turns=100, flipped=0, **options):
    """The start of a turn, with these pads by square, and the frogs on `red` and `green`.

    The neutral coins are those given, or else one ace. The first `flipped` of the red coins that
    are not given show their numbers, and all other coins not given show their symbols.
    """
    pads = dict(pads)
    free = (square for square in _PARKING if square not in (*pads, red, green))
    for pad in _left_out(list(pads.values()), flipped):
        pads[next(free)] = pad
    neutral_coins = [pad for pad in pads.values() if isinstance(pad, int)]
    game = frogai.load_game("froggy-bottom", components={"neutral_coins": neutral_coins}, **options)
    position = FroggyBottomPosition(
        setup=game.new_state().to_position().setup,
        phase="PHASE_SLIDE",
        turn=turns % 2,
        turns=turns,
        pads=[_pad_message(square, pad) for square, pad in pads.items()],
        frogs=[{"x": x, "y": y} for x, y in (red, green)],
    )
    return game.state_from(position)


def _left_out(given, flipped):
    rest = []
    for colour in ("green", "red"):
        if f"{colour} home" not in given:
            rest.append(f"{colour} home")
        unseen = [f"{colour} {n}" for n in range(1, 6) if f"{colour} {n}" not in given]
        count = len(unseen) - given.count(f"{colour} symbol")
        shown = unseen[:flipped] if colour == "red" else []
        rest += shown + [f"{colour} symbol"] * (count - len(shown))
    if not any(isinstance(pad, int) for pad in given):
        rest.append(1)
    return rest


def _pad_message(square, pad):
    cell = {"x": square[0], "y": square[1]}
    if isinstance(pad, int):
        return FroggyBottomPad(cell=cell, kind="KIND_NEUTRAL", number=pad)
    colour, face = pad.split()
    seat = COLOURS.index(colour)
    if face == "home":
        return FroggyBottomPad(cell=cell, kind="KIND_HOME", colour=seat)
    if face == "symbol":
        return FroggyBottomPad(cell=cell, kind="KIND_PLAYER", colour=seat, symbol_up=True)
    return FroggyBottomPad(cell=cell, kind="KIND_PLAYER", colour=seat, number=int(face))


def pad_on(state, square):
    """The pad on a square as `pond` takes it, or "neutral symbol", or None for water."""
    for pad in state.to_position().pads:
        if (pad.cell.x, pad.cell.y) != square:
            continue
        if pad.kind == FroggyBottomPad.KIND_NEUTRAL:
            return "neutral symbol" if pad.symbol_up else pad.number
        if pad.kind == FroggyBottomPad.KIND_HOME:
            return f"{COLOURS[pad.colour]} home"
        return f"{COLOURS[pad.colour]} {'symbol' if pad.symbol_up else pad.number}"
    return None


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def moves(state, verb=""):
    return {text for text in map(str, state.legal_moves()) if text.startswith(verb)}


def odds(state):
    return {str(move): probability for move, probability in state.chance_outcomes()}


def reach(state, slide="skip"):
    """The squares where the frog can end this turn, after the given slide."""
    targets = (text.removeprefix("frog to ") for text in moves(play(state.copy(), slide)))
    return {tuple(map(int, target.split(","))) for target in targets}
