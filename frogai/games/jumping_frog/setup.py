"""The board under one setup, and the names of the things on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Action, Tile
from frogai._base.errors import require
from frogai.games._grid import cell_at, cell_set, holds
from frogai.v1 import jumping_frog_pb2 as pb

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race, Rules

# These mirror rules.pxi.
MAX_FROGS = 4
MAX_JUMPS = 2
WIDTH = 7
LINES = range(1, 6)
FAR_BANK = 6
PILE_ROW = 7
MIDDLE = cell_set(cell_at(x, y) for y in LINES for x in range(1, WIDTH - 1))

COLOUR_NAMES = ("red", "green", "blue", "yellow")
TILE_NAMES = ("lily", "log", "water")
TYPED_TILES = (pb.JUMPING_FROG_TILE_LILY, pb.JUMPING_FROG_TILE_LOG, pb.JUMPING_FROG_TILE_WATER)
TYPED_POWERS = {
    Action.SPLASH: pb.JUMPING_FROG_POWER_SPLASH,
    Action.LEAP: pb.JUMPING_FROG_POWER_LEAP,
    Action.CORNER: pb.JUMPING_FROG_POWER_CORNER,
}
_TILES = tuple(Tile)
_TILES_IN_BOX = 32


class Board:
    def __init__(self, setup: pb.JumpingFrogSetup) -> None:
        self.players = setup.players
        self.options = setup.options
        self.components = setup.components
        self.start = cell_at(setup.components.start_column, 0)
        self.pile = cell_at(setup.components.pile_column, PILE_ROW)
        self.tiles = [getattr(setup.components.tiles, name) for name in TILE_NAMES]
        require(
            sum(self.tiles) == _TILES_IN_BOX,
            "components.tiles",
            f"lily, log and water must add up to {_TILES_IN_BOX}, not {sum(self.tiles)}",
        )
        self.entries = cell_set(self.entry(line) for line in LINES)
        self.ends = cell_set(cell_at(x, y) for y in LINES for x in (0, WIDTH - 1)) ^ self.entries

    def flows_right(self, line: int) -> bool:
        return self.options.flow[line - 1] == pb.JumpingFrogOptions.FLOW_RIGHT

    def entry(self, line: int) -> int:
        return cell_at(0 if self.flows_right(line) else WIDTH - 1, line)

    def rules(self) -> Rules:
        parts = self.components
        cells = [cell_at(x, y) for y in range(PILE_ROW) for x in range(WIDTH)]
        return {
            "players": self.players,
            "start": self.start,
            "pile": self.pile,
            "heats": parts.heats,
            "turn_cap": self.options.turn_cap,
            "starting_flies": parts.starting_flies,
            "tiles": self.tiles,
            "awards": [
                parts.near_bank_award,
                *parts.line_awards,
                parts.far_bank_award,
                parts.pile_award + 1,
            ],
            "clear_after_push": self.options.clear_after_push,
            "lay_tiles": self.options.lay_tiles,
            "entries": self.entries,
            "ends": self.ends,
            "board": cell_set([*cells, self.pile]),
        }


def tile_at(race: Race, cell: int) -> Tile | None:
    for tile, cells in zip(_TILES, race["tiles"], strict=True):
        if holds(cells, cell):
            return tile
    return None


def unused_powers(race: Race, seat: int) -> list[Action]:
    return [power for power in TYPED_POWERS if holds(race["powers"][seat], power)]
