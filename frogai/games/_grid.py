"""Cells of a board of at most 8 by 8, numbered as in ext/_frogai/games/bitboard.pxd."""

from collections.abc import Iterable
from typing import Protocol

from frogai._base.errors import require_range
from frogai._model.effects import Place

ROW = 8


class Point(Protocol):
    x: int
    y: int


def cell_at(x: int, y: int) -> int:
    return ROW * y + x


def coordinates(cell: int) -> dict[str, int]:
    """The fields of a cell message."""
    return {"x": cell % ROW, "y": cell // ROW}


def cell_text(cell: int) -> str:
    return f"{cell % ROW},{cell // ROW}"


def cell_place(cell: int) -> Place:
    return Place("cell", (cell % ROW, cell // ROW))


def read_cell(point: Point, width: int, height: int, field: str) -> int:
    x, y = point.x, point.y
    if not (0 <= x < width and 0 <= y < height):
        require_range(x, 0, width - 1, f"{field}.x")
        require_range(y, 0, height - 1, f"{field}.y")
    return cell_at(x, y)


def write_cell(point: Point, cell: int) -> None:
    point.y, point.x = divmod(cell, ROW)


def cell_set(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def holds(cells: int, cell: int) -> bool:
    return bool(cells >> cell & 1)


def members(cells: int) -> list[int]:
    """By row, then column."""
    return [cell for cell in range(cells.bit_length()) if cells >> cell & 1]
