"""A move as short text, as typed fields and in English."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Action, split_move
from frogai.games._grid import ROW, cell_text, holds, members, write_cell
from frogai.games.jumping_frog.setup import (
    COLOUR_NAMES,
    LINES,
    TILE_NAMES,
    TYPED_POWERS,
    TYPED_TILES,
    Board,
    tile_at,
)
from frogai.v1.jumping_frog_pb2 import JUMPING_FROG_POWER_UNSPECIFIED, JumpingFrogMove

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import JumpingFrog, Race

_JUMPS = {
    Action.JUMP: "Jump to",
    Action.SPLASH: "Use the Splash to land on",
    Action.LEAP: "Use the Leap to jump to",
    Action.CORNER: "Use the Corner to jump to",
}


def move_text(move: int) -> str:
    action, subject, cell = split_move(move)
    match action:
        case Action.FIRST:
            return f"first {COLOUR_NAMES[subject]}"
        case Action.LAY:
            return f"lay {TILE_NAMES[subject]} {cell_text(cell)}"
        case Action.PLACE:
            return f"place {TILE_NAMES[subject]} line {cell // ROW}"
        case Action.SEND:
            return f"send {COLOUR_NAMES[subject]} to {cell_text(cell)}"
        case Action.PUSH | Action.END:
            return action.name.lower()
        case _:
            return f"{action.name.lower()} {cell_text(cell)}"


def move_fields(move: int) -> JumpingFrogMove:
    """Setting fields costs a fraction of what nested constructors do."""
    action, subject, cell = split_move(move)
    typed = JumpingFrogMove()
    match action:
        case Action.PUSH:
            typed.push.SetInParent()
        case Action.END:
            typed.end.SetInParent()
        case Action.PLACE:
            typed.place.tile, typed.place.line = TYPED_TILES[subject], cell // ROW
        case Action.FIRST:
            typed.first.seat = subject
        case Action.LAY:
            typed.lay.tile = TYPED_TILES[subject]
            write_cell(typed.lay.target, cell)
        case Action.SEND:
            typed.send.seat = subject
            write_cell(typed.send.target, cell)
        case _:
            typed.jump.power = TYPED_POWERS.get(action, JUMPING_FROG_POWER_UNSPECIFIED)
            write_cell(typed.jump.target, cell)
    return typed


def move_english(board: Board, engine: JumpingFrog, state: bytes, move: int) -> str:
    action, subject, cell = split_move(move)
    match action:
        case Action.FIRST:
            return f"{COLOUR_NAMES[subject].capitalize()} goes first."
        case Action.LAY:
            return f"Lay a {TILE_NAMES[subject]} tile at {cell_text(cell)}."
        case Action.PLACE:
            return f"Place a {TILE_NAMES[subject]} tile on the arrow of line {cell // ROW}."
        case Action.SEND:
            place = place_name(board, engine.unpack(state), cell)
            return f"Send {COLOUR_NAMES[subject]}'s frog to {place}."
        case Action.PUSH:
            line = line_to_push(board, engine.unpack(state))
            return f"Push line {line} to the {'right' if board.flows_right(line) else 'left'}."
        case Action.END:
            has_jumped = engine.unpack(state)["jumps"]
            return "End the turn." if has_jumped else "End the turn, and earn a fly for resting."
        case _:
            race = engine.unpack(state)
            cost = " for a fly" if race["jumps"] else ""
            lands = action == Action.SPLASH or holds(engine.room_in(state), cell)
            fall = "" if lands else ", and be washed back to the start"
            return f"{_JUMPS[action]} {place_name(board, race, cell)}{cost}{fall}."


def line_to_push(board: Board, race: Race) -> int:
    return members(sum(race["tiles"]) & board.entries)[0] // ROW


def place_name(board: Board, race: Race, cell: int) -> str:
    if cell == board.pile:
        return "the pile of flies"
    tile = tile_at(race, cell)
    untiled = "water" if cell // ROW in LINES else "grass"
    return f"the {untiled if tile is None else TILE_NAMES[tile]} at {cell_text(cell)}"
