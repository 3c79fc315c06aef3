"""A move as short text, as typed fields and in English."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.froggy_bottom.engine import Action, Phase, split_move
from frogai.games._grid import cell_text, holds, write_cell
from frogai.games.froggy_bottom.setup import COLOUR_NAMES, coin_at
from frogai.v1.froggy_bottom_pb2 import FroggyBottomMove

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import FroggyBottom, Pond


def move_text(move: int) -> str:
    action, detail, square = split_move(move)
    match action:
        case Action.PLACE:
            return f"place {cell_text(square)}"
        case Action.SLIDE:
            return f"slide {cell_text(detail)} to {cell_text(square)}"
        case Action.SKIP:
            return "skip"
        case Action.FROG:
            return f"frog to {cell_text(square)}"
        case Action.FLIP:
            return f"flip {cell_text(square)} shows {detail}"


def move_fields(engine: FroggyBottom, state: bytes, move: int) -> FroggyBottomMove:
    action, detail, square = split_move(move)
    typed = FroggyBottomMove()
    match action:
        case Action.PLACE:
            write_cell(typed.place, square)
        case Action.SLIDE:
            write_cell(typed.slide.source, detail)
            write_cell(typed.slide.target, square)
        case Action.SKIP:
            typed.skip.SetInParent()
        case Action.FROG:
            write_cell(typed.frog.target, square)
            for landing in engine.path_to(state, square):
                write_cell(typed.frog.path.add(), landing)
        case Action.FLIP:
            write_cell(typed.flip.cell, square)
            typed.flip.number = detail
    return typed


def move_english(engine: FroggyBottom, state: bytes, move: int) -> str:
    action, detail, square = split_move(move)
    pond = engine.unpack(state)
    match action:
        case Action.PLACE:
            return f"Place {coin_to_place(pond)} at {cell_text(square)}."
        case Action.SLIDE:
            return (
                f"Slide {pad_name(pond, detail)} from {cell_text(detail)} to {cell_text(square)}."
            )
        case Action.SKIP:
            return "Slide no pad."
        case Action.FROG:
            hops = ", then ".join(map(cell_text, engine.path_to(state, square)))
            way = f"Hop to {hops}" if hops else f"Swim to {cell_text(square)}"
            return f"{way}{_arrival(pond, square)}."
        case Action.FLIP:
            return f"The coin at {cell_text(square)} shows {detail}."


def coin_to_place(pond: Pond) -> str:
    if pond["phase"] == Phase.PLACE_RIVAL:
        return f"a {COLOUR_NAMES[1 - pond['turn']]} coin"
    if pond["phase"] == Phase.PLACE_NEUTRAL:
        return "a neutral coin"
    return f"the {COLOUR_NAMES[pond['turn']]} home"


def pad_name(pond: Pond, square: int) -> str:
    coin = coin_at(pond, square)
    if coin and coin.is_home:
        return f"the {COLOUR_NAMES[coin.colour]} home"
    return f"the {pond['numbers'][square]}"


def _arrival(pond: Pond, square: int) -> str:
    symbols = pond["symbols"][pond["turn"]]
    if holds(symbols, square):
        return ", and flip the coin there"
    return ", and win" if not symbols and square == pond["homes"][pond["turn"]] else ""
