"""A position message to and from the engine's pond, checking each value on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.errors import require, require_range, within
from frogai.games._grid import cell_text, coordinates, holds, read_cell
from frogai.games.froggy_bottom.setup import (
    COLOUR_NAMES,
    HEIGHT,
    NEUTRAL,
    NUMBERS,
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


def read_pond(rules: Rules, position: FroggyBottomPosition) -> Pond:
    require(position.phase in _PHASES, "phase", "must name a phase")
    require_range(position.turn, 0, 1, "turn")
    over = position.phase == position.PHASE_OVER
    most = rules["turn_cap"] - (not over)
    require(
        0 <= position.turns <= most,
        "turns",
        f"must be from 0 to {most} by options.turn_cap, not {position.turns}",
    )
    if position.HasField("winner"):
        require(over, "winner", "is set only in PHASE_OVER")
        require(position.winner == position.turn, "winner", "must be the seat that went last")
    pond: Pond = {
        "pads": 0,
        "symbols": [0, 0, 0],
        "numbers": [0] * (WIDTH * HEIGHT),
        "unseen": [list(coins) for coins in rules["coins"]],
        "homes": [0, 0],
        "frogs": [0, 0],
        "turn": position.turn,
        "phase": _PHASES.index(position.phase),
        "won": position.HasField("winner"),
        "homes_placed": 0,
        "turns": position.turns,
        "flipped": [0, 0],
    }
    homes = []
    for index, pad in enumerate(position.pads):
        with within(f"pads[{index}]"):
            coin = _read_coin(pad)
            if coin.is_home:
                require(coin.colour not in homes, "", f"{COLOUR_NAMES[coin.colour]} has two homes")
                homes.append(coin.colour)
            _put_coin(pond, _read_square(pad), coin)
    if len(homes) == 1:
        first = rules["first_player"]
        require(homes == [first], "pads", f"{COLOUR_NAMES[first]}'s home is missing")
    found = len(position.frogs)
    require(found == len(homes), "frogs", f"needs one for each home, {len(homes)}, not {found}")
    for index, seat in enumerate(sorted(homes)):
        pond["frogs"][seat] = read_cell(position.frogs[index], WIDTH, HEIGHT, f"frogs[{index}]")
    return pond


def _read_square(pad: FroggyBottomPad) -> int:
    require(pad.HasField("cell"), "cell", "is required")
    return read_cell(pad.cell, WIDTH, HEIGHT, "cell")


def _read_coin(pad: FroggyBottomPad) -> Coin:
    require(pad.kind in _KINDS, "kind", "must be player, neutral or home")
    neutral = pad.kind == pad.KIND_NEUTRAL
    require(pad.HasField("colour") != neutral, "colour", "is set for all but a neutral pad")
    require_range(pad.colour, 0, 1, "colour")
    colour = NEUTRAL if neutral else pad.colour
    if pad.kind == pad.KIND_HOME:
        require(not pad.WhichOneof("face"), "", "a home is blank: it has no symbol_up or number")
        return Coin(colour, 0)
    if pad.symbol_up:
        return Coin(colour, None)
    require(pad.HasField("number"), "", "needs a number, or symbol_up set to true")
    require_range(pad.number, 1, NUMBERS - 1, "number")
    return Coin(colour, pad.number)


def _put_coin(pond: Pond, square: int, coin: Coin) -> None:
    require(not holds(pond["pads"], square), "cell", f"{cell_text(square)} already has a coin")
    pond["pads"] |= 1 << square
    pond["numbers"][square] = coin.number or 1
    if coin.number is None:
        pond["symbols"][coin.colour] |= 1 << square
    elif coin.is_home:
        pond["homes"][coin.colour] = square
        pond["homes_placed"] += 1
    else:
        key = "neutral_coins" if coin.colour == NEUTRAL else "player_coins"
        require(
            pond["unseen"][coin.colour][coin.number],
            "number",
            f"more {COLOUR_NAMES[coin.colour]} coins show {coin.number} than components.{key} has",
        )
        pond["unseen"][coin.colour][coin.number] -= 1
        if coin.colour != NEUTRAL:
            pond["flipped"][coin.colour] |= 1 << square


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
