"""The river and the players, for a terminal. The frogs race up the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Tile
from frogai.games._grid import ROW, cell_at
from frogai.games.jumping_frog.setup import (
    COLOUR_NAMES,
    LINES,
    MAX_FROGS,
    PILE_ROW,
    TILE_NAMES,
    WIDTH,
    Board,
    tile_at,
    unused_powers,
)

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race

# The left edge, filling and right edge of a cell, and its colour.
_TILE_LOOKS = {
    Tile.LILY: ("(", " ", ")", "green"),
    Tile.LOG: ("=", "=", "=", "yellow"),
    Tile.WATER: ("~", "~", "~", "blue"),
}
_GRASS = ('"', '"', '"', "dim green")
_CELL_WIDTH = MAX_FROGS + 2


def draw(board: Board, race: Race) -> str:
    lines = [" " * 4 + " ".join(f"x={x}".center(_CELL_WIDTH) for x in range(WIDTH)).rstrip()]
    for y in reversed(range(PILE_ROW + 1)):
        cells = " ".join(_cell(board, race, cell_at(x, y)) for x in range(WIDTH))
        lines.append(f"y={y} {cells}".rstrip())
    lines.append('( ) is a lily, == a log, ~~ water, "" grass, and a letter a frog.')
    spare = zip(TILE_NAMES, race["spare"], strict=True)
    lines.append(
        f"Heat {race['heat']} of {board.components.heats}. "
        f"Spare tiles: {', '.join(f'{count} {name}' for name, count in spare)}."
    )
    lines += [_player(race, seat) for seat in range(board.players)]
    return "\n".join(lines)


def _cell(board: Board, race: Race, cell: int) -> str:
    row, tile = cell // ROW, tile_at(race, cell)
    if tile is None and (row in LINES or row == PILE_ROW):
        return _bare_cell(board, cell).center(_CELL_WIDTH)
    left, filling, right, colour = _GRASS if tile is None else _TILE_LOOKS[tile]
    names = [COLOUR_NAMES[seat] for seat in range(board.players) if race["frogs"][seat] == cell]
    frogs = "".join(f"[bold {name}]{name[0].upper()}[/]" for name in names)
    before, odd = divmod(MAX_FROGS - len(names), 2)
    left += filling * before
    right = filling * (before + odd) + right
    return f"[{colour}]{left}[/]{frogs}[{colour}]{right}[/]"


def _bare_cell(board: Board, cell: int) -> str:
    row = cell // ROW
    if row == PILE_ROW:
        return "flies" if cell == board.pile else ""
    if cell == board.entry(row):
        return "-->" if board.flows_right(row) else "<--"
    return "."


def _player(race: Race, seat: int) -> str:
    name = COLOUR_NAMES[seat]
    powers = " ".join(power.name.title() for power in unused_powers(race, seat)) or "none"
    flies = f"flies {race['flies'][seat]:2}  golden {race['golden_flies'][seat]}"
    return f"[{name}]{name:6}[/] {flies}  powers {powers}"
