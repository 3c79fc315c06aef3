"""A position message to and from the engine's pond, checking each value on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.errors import InvalidInputError, require, require_range
from frogai._base.faults import Faults
from frogai.games._grid import cell_text, coordinates, read_cell
from frogai.games._parts import PartReader, or_none, written_parts
from frogai.games.froggy_bottom.setup import (
    COLOUR_NAMES,
    HEIGHT,
    NEUTRAL,
    NUMBERS,
    SEATS,
    WIDTH,
    Coin,
    coins_of,
    frogs_by_seat,
)
from frogai.v1.froggy_bottom_pb2 import FroggyBottomCell, FroggyBottomPad, FroggyBottomPosition

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond, Rules

_PHASES = FroggyBottomPosition.Phase.values()[1:]  # in the engine's order
_KINDS = FroggyBottomPad.Kind.values()[1:]
_NEUTRAL_PAD, _HOME_PAD = FroggyBottomPad.KIND_NEUTRAL, FroggyBottomPad.KIND_HOME
_NO_HOME = -1


def read_pond(rules: Rules, position: FroggyBottomPosition, faults: Faults) -> Pond:
    """A value at fault is replaced with a harmless one, so that reading can go on."""
    phase = position.phase
    faults.require(phase in _PHASES, "phase", "must name a phase")
    pond: Pond = {
        "pads": 0,
        "symbols": [0, 0, 0],
        "numbers": [0] * (WIDTH * HEIGHT),
        "unseen": [list(coins) for coins in rules["coins"]],
        "homes": [_NO_HOME, _NO_HOME],
        "frogs": [0, 0],
        "turn": faults.in_range(position.turn, 0, 1, "turn"),
        "phase": _PHASES.index(phase) if phase in _PHASES else 0,
        "won": position.HasField("winner"),
        "homes_placed": 0,
        "turns": position.turns,
        "flipped": [0, 0],
    }
    _check_progress(rules, position, faults)
    for pad in _PADS.each("pads", written_parts(position).pads, faults):
        if pad:
            faults.attempt(_put_pad, pond, *pad)
    seats = [seat for seat in SEATS if pond["homes"][seat] != _NO_HOME]
    pond["homes"] = [max(home, 0) for home in pond["homes"]]
    if any(fault.field.startswith("pads") for fault in faults):
        seats = list(SEATS[: len(position.frogs)])  # a home may be among the pads at fault
    elif seats == [1 - rules["first_player"]]:
        faults.add("pads", f"{COLOUR_NAMES[rules['first_player']]}'s home is missing")
    elif (found := len(position.frogs)) != len(seats):
        faults.add("frogs", f"needs one for each home, {len(seats)}, not {found}")
    for index, (seat, frog) in enumerate(zip(seats, position.frogs, strict=False)):
        pond["frogs"][seat] = faults.attempt(read_cell, frog, WIDTH, HEIGHT, f"frogs[{index}]") or 0
    return pond


def _check_progress(rules: Rules, position: FroggyBottomPosition, faults: Faults) -> None:
    turns, cap = position.turns, rules["turn_cap"]
    over = position.phase == FroggyBottomPosition.PHASE_OVER
    most = cap - (not over)
    if not 0 <= turns <= most:
        faults.add("turns", f"must be from 0 to {most} by options.turn_cap, not {turns}")
    if position.HasField("winner"):
        faults.require(over, "winner", "is set only in PHASE_OVER")
        faults.require(
            position.winner == position.turn, "winner", "must be the seat that went last"
        )
    elif over and turns != cap and not (position.history and rules["repetition_draw"]):
        faults.add("winner", f"is required before options.turn_cap, {cap} turns")


def _pad(pad: FroggyBottomPad) -> tuple[int, int, int | None]:
    """Its square, its colour, and its number: 0 for a symbol, and None for a home."""
    kind, face = pad.kind, pad.WhichOneof("face")
    require(kind in _KINDS, "kind", "must be player, neutral or home")
    if pad.HasField("colour") == (kind == _NEUTRAL_PAD):
        raise InvalidInputError("colour", "is set for all but a neutral pad")
    colour = NEUTRAL if kind == _NEUTRAL_PAD else pad.colour
    if kind != _NEUTRAL_PAD:
        require_range(colour, 0, 1, "colour")
    require(pad.HasField("cell"), "cell", "is required")
    square = read_cell(pad.cell, WIDTH, HEIGHT, "cell")
    if kind == _HOME_PAD:
        require(not face, "", "a home is blank: it has no symbol_up or number")
        return square, colour, None
    if face == "number":
        require_range(pad.number, 1, NUMBERS - 1, "number")
    else:
        require(pad.symbol_up, "", "needs a number, or symbol_up set to true")
    return square, colour, pad.number


_PADS = PartReader(FroggyBottomPad, or_none(_pad))


def _put_pad(pond: Pond, square: int, colour: int, number: int | None) -> None:
    if pond["numbers"][square]:
        raise InvalidInputError("cell", f"{cell_text(square)} already has a coin")
    pond["pads"] |= 1 << square
    pond["numbers"][square] = 1
    if number is None:
        _put_home(pond, square, colour)
    elif number:
        _show_number(pond, square, colour, number)
    else:
        pond["symbols"][colour] |= 1 << square


def _put_home(pond: Pond, square: int, seat: int) -> None:
    if pond["homes"][seat] != _NO_HOME:
        raise InvalidInputError("", f"{COLOUR_NAMES[seat]} has two homes")
    pond["homes"][seat] = square
    pond["homes_placed"] += 1


def _show_number(pond: Pond, square: int, colour: int, number: int) -> None:
    unseen = pond["unseen"][colour]
    if not unseen[number]:
        key = "neutral_coins" if colour == NEUTRAL else "player_coins"
        cause = f"more {COLOUR_NAMES[colour]} coins show {number} than components.{key} has"
        raise InvalidInputError("number", cause)
    unseen[number] -= 1
    pond["numbers"][square] = number
    if colour != NEUTRAL:
        pond["flipped"][colour] |= 1 << square


def write_position(pond: Pond) -> FroggyBottomPosition:
    return FroggyBottomPosition(
        turn=pond["turn"],
        phase=_PHASES[pond["phase"]],
        pads=[_write_pad(square, coin) for square, coin in coins_of(pond).items()],
        frogs=[FroggyBottomCell(**coordinates(frog)) for frog in frogs_by_seat(pond).values()],
        turns=pond["turns"],
        winner=pond["turn"] if pond["won"] else None,
    )


def _write_pad(square: int, coin: Coin) -> FroggyBottomPad:
    pad = FroggyBottomPad(cell=FroggyBottomCell(**coordinates(square)))
    if coin.colour == NEUTRAL:
        pad.kind = pad.KIND_NEUTRAL
    else:
        pad.kind = pad.KIND_HOME if coin.is_home else pad.KIND_PLAYER
        pad.colour = coin.colour
    if coin.number is None:
        pad.symbol_up = True
    elif not coin.is_home:
        pad.number = coin.number
    return pad
