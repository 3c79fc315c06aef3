"""Positions as people write them: in the notation, and without what follows from the rest."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from frogai._base.blanks import Blanks
from frogai.games._notation import CELL, cell, parts_of, point_text, seat_reader, tidy
from frogai.games.froggy_bottom.setup import COLOUR_NAMES, NEUTRAL, SEATS
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad as Pad
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPosition as Position

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Rules


def _pad(text: str) -> dict[str, Any]:
    example = "a pad such as '3,2 4', '3,2 red 4', '3,2 red ?' or '3,2 red home'"
    x, y, colour, face = parts_of(text, rf"{CELL} (?:([a-z]+) )?(\d+|\?|home)", example)
    is_neutral = colour in ("", COLOUR_NAMES[NEUTRAL])
    return {
        "cell": {"x": x, "y": y},
        "kind": "home" if face == "home" else "neutral" if is_neutral else "player",
        "colour": None if is_neutral else colour,
        "symbol_up": face == "?" or None,
        "number": face if face.isdigit() else None,
    }


def _step(text: str) -> dict[str, Any]:
    if tidy(text) == "skip":
        return {}
    example = "a step such as '2,0 to 3,0' or 'skip'"
    x, y, to_x, to_y = parts_of(text, rf"(?:slide |frog )?{CELL} to {CELL}", example)
    return {"source": {"x": x, "y": y}, "target": {"x": to_x, "y": to_y}}


_colour = seat_reader(COLOUR_NAMES[:NEUTRAL])

NOTATION = {
    "FroggyBottomCell": cell,
    "FroggyBottomPad": _pad,
    "FroggyBottomStep": _step,
    "FroggyBottomPad.colour": _colour,
    "FroggyBottomPosition.turn": _colour,
    "FroggyBottomPosition.winner": _colour,
    "FroggyBottomOptions.first_player": _colour,
    "ToMove.seat": _colour,
}

FIELD_NOTES = {
    "turn": "Whose turn it is: red or green.",
    "frogs": "Red's square, then green's. A square is x,y, from 0,0 at the top left to 7,5.",
    "pads": "Every coin: its square, its colour unless it is neutral, and then its number, ? if it "
    "is symbol-up, or home. The numbers not yet seen are worked out.",
    "turns": "The turns completed, of both players together, for the turn cap and for history.",
    "phase": 'Set it to "frog" once the player has slid a pad, or skipped that.',
    "history": 'The latest steps, like ["skip", "3,2 to 3,4", "1,1 to 1,0", '
    '"7,5 to 6,5"]: a slide or a skip, then the frog\'s move. Clear it if you edit the pond.',
}


def complete(rules: Rules, position: Position, blanks: Blanks) -> None:
    for pad in position.pads:
        if not pad.HasField("colour"):
            blanks.fill(pad, kind=Pad.KIND_NEUTRAL)
        elif pad.WhichOneof("face"):
            blanks.fill(pad, kind=Pad.KIND_PLAYER)
        if pad.kind in (Pad.KIND_PLAYER, Pad.KIND_NEUTRAL) and not pad.WhichOneof("face"):
            pad.symbol_up = True
    if position.pads and blanks.is_blank(position, "phase"):
        _fill_phase(rules, position, blanks)
    if position.phase < Position.PHASE_SLIDE:
        homes = {pad.colour: pad.cell for pad in position.pads if pad.kind == Pad.KIND_HOME}
        blanks.fill(position, frogs=[homes[seat] for seat in sorted(homes)])


def _fill_phase(rules: Rules, position: Position, blanks: Blanks) -> None:
    """Until both frogs are in the pond, the coins say which round of placing it is, and whose."""
    placed = Counter(pad.kind for pad in position.pads)
    if len(SEATS) <= max(len(position.frogs), placed[Pad.KIND_HOME]):
        position.phase = Position.PHASE_SLIDE
        return
    if placed[Pad.KIND_PLAYER] < len(SEATS) * rules["player_coins"]:
        position.phase, kind = Position.PHASE_PLACE_RIVAL, Pad.KIND_PLAYER
    elif placed[Pad.KIND_NEUTRAL] < rules["neutral_coins"]:
        position.phase, kind = Position.PHASE_PLACE_NEUTRAL, Pad.KIND_NEUTRAL
    else:
        position.phase, kind = Position.PHASE_PLACE_HOME, Pad.KIND_HOME
    blanks.fill(position, turn=(rules["first_player"] + placed[kind]) % len(SEATS))


def short_form(position: Position) -> dict[str, Any]:
    pads = sorted(position.pads, key=lambda pad: (pad.kind == Pad.KIND_NEUTRAL, pad.colour))
    steps = [
        f"{point_text(step.source)} to {point_text(step.target)}" if step.ListFields() else "skip"
        for step in position.history
    ]
    return {
        "turn": COLOUR_NAMES[position.turn],
        "frogs": [*map(point_text, position.frogs)],
        "pads": [*map(_pad_text, pads)],
        "turns": position.turns,
        "history": steps or None,
    }


def _pad_text(pad: Pad) -> str:
    colour = "" if pad.kind == Pad.KIND_NEUTRAL else f" {COLOUR_NAMES[pad.colour]}"
    face = "home" if pad.kind == Pad.KIND_HOME else pad.number or "?"
    return f"{point_text(pad.cell)}{colour} {face}"
