"""A move as short text, as typed fields and in English."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Action, split_move
from frogai.games._grid import ROW, cell_text, coordinates, holds, members
from frogai.games.jumping_frog.setup import (
    COLOUR_NAMES,
    LINES,
    TILE_NAMES,
    TYPED_POWERS,
    TYPED_TILES,
    Board,
    tile_at,
)
from frogai.v1.jumping_frog_pb2 import JumpingFrogCell, JumpingFrogMove

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race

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
    action, subject, cell = split_move(move)
    target = JumpingFrogCell(**coordinates(cell))
    typed = JumpingFrogMove
    match action:
        case Action.FIRST:
            return typed(first=typed.First(seat=subject))
        case Action.LAY:
            return typed(lay=typed.Lay(tile=TYPED_TILES[subject], target=target))
        case Action.PLACE:
            return typed(place=typed.Place(tile=TYPED_TILES[subject], line=target.y))
        case Action.SEND:
            return typed(send=typed.Send(seat=subject, target=target))
        case Action.PUSH:
            return typed(push=typed.Push())
        case Action.END:
            return typed(end=typed.End())
        case Action.JUMP:
            return typed(jump=typed.Jump(target=target))
        case _:
            return typed(jump=typed.Jump(target=target, power=TYPED_POWERS[action]))


def move_english(board: Board, race: Race, room: int, move: int) -> str:
    """`room` is the set of cells on which one more frog can land."""
    action, subject, cell = split_move(move)
    match action:
        case Action.FIRST:
            return f"{COLOUR_NAMES[subject].capitalize()} goes first."
        case Action.LAY:
            return f"Lay a {TILE_NAMES[subject]} tile at {cell_text(cell)}."
        case Action.PLACE:
            return f"Place a {TILE_NAMES[subject]} tile on the arrow of line {cell // ROW}."
        case Action.SEND:
            return f"Send {COLOUR_NAMES[subject]}'s frog to {_place(board, race, cell)}."
        case Action.PUSH:
            line = line_to_push(board, race)
            return f"Push line {line} to the {'right' if board.flows_right(line) else 'left'}."
        case Action.END:
            return "End the turn." if race["jumps"] else "End the turn, and earn a fly for resting."
        case _:
            cost = " for a fly" if race["jumps"] else ""
            lands = action == Action.SPLASH or holds(room, cell)
            fall = "" if lands else ", and be washed back to the start"
            return f"{_JUMPS[action]} {_place(board, race, cell)}{cost}{fall}."


def line_to_push(board: Board, race: Race) -> int:
    return members(sum(race["tiles"]) & board.entries)[0] // ROW


def _place(board: Board, race: Race, cell: int) -> str:
    if cell == board.pile:
        return "the pile of flies"
    tile = tile_at(race, cell)
    untiled = "water" if cell // ROW in LINES else "grass"
    return f"the {untiled if tile is None else TILE_NAMES[tile]} at {cell_text(cell)}"
