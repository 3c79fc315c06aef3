"""Checks that the parts of a race fit together, and fit its phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Action, Phase, Tile
from frogai._base.errors import InvalidInputError, require
from frogai._base.faults import Faults
from frogai.games._grid import ROW, cell_text, holds, members
from frogai.games.jumping_frog.setup import (
    LINES,
    MIDDLE,
    TILE_NAMES,
    TYPED_POWERS,
    Board,
    tile_at,
    unused_powers,
)

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race

_CAPACITY = {Tile.LILY: 1, Tile.LOG: 2}
_IN_A_TURN = (Phase.PLACING, Phase.PUSHING, Phase.ENDING)


def validate(board: Board, race: Race, faults: Faults) -> None:
    """Raises all faults, with those found in reading the race."""
    faults.run_checks(_CHECKS, board, race)


def _refuse_cells(cells: int, cause: str) -> None:
    if cells:
        y, x = divmod(members(cells)[0], ROW)
        raise InvalidInputError(f"river[{y - 1}].tiles[{x}]", cause)


def _check_tile_counts(board: Board, race: Race) -> None:
    for name, total, cells, spare in zip(
        TILE_NAMES, board.tiles, race["tiles"], race["spare"], strict=True
    ):
        laid = cells.bit_count()
        if laid + spare != total or spare < 0:
            cause = f"components.tiles has {total} {name} tiles, and the river holds {laid}"
            require(laid <= total, "river", cause)
            raise InvalidInputError(f"spare.{name}", f"{cause}, so {spare} cannot be spare")


def _check_sides(board: Board, race: Race) -> None:
    """The entry and end cells."""
    tiled = sum(race["tiles"])
    phase, entering, ends = race["phase"], tiled & board.entries, tiled & board.ends
    if phase != Phase.PUSHING:
        _refuse_cells(entering, "by options.flow this is an entry cell: empty but in PHASE_PUSH")
    else:
        found = entering.bit_count()
        require(
            found == 1,
            "river",
            f"PHASE_PUSH needs one tile on an entry cell (see options.flow), not {found}",
        )
        if members(entering)[0] // ROW in [cell // ROW for cell in members(ends)]:
            _refuse_cells(entering, "a line whose end cell has a tile takes no other")
    if phase not in _IN_A_TURN:
        _refuse_cells(ends, "an end cell is empty outside a heat")
    awaits_clearing = phase == Phase.ENDING and not board.options.clear_after_push
    if awaits_clearing:
        require(ends, "river", "in PHASE_END the line just pushed has a tile on its end cell")
    else:
        require(ends != board.ends, "river", "five end tiles would have been cleared by now")


def _check_middle(board: Board, race: Race) -> None:
    tiled = sum(race["tiles"])
    if race["phase"] < Phase.PLACING:
        _check_opening(board, race, tiled)
    else:
        _refuse_cells(MIDDLE & ~tiled, "a middle cell always has a tile once the race is on")


def _check_opening(board: Board, race: Race, tiled: int) -> None:
    require(race["heat"] == 1, "heat", "must be 1 before the race")
    for seat in range(board.players):
        flies = board.components.starting_flies
        cause = f"must be {flies} (components.starting_flies) before the race"
        require(race["flies"][seat] == flies, f"players[{seat}].flies", cause)
        has_all = len(unused_powers(race, seat)) == len(TYPED_POWERS)
        require(has_all, f"players[{seat}].powers", "all three are unused before the race")
    if race["phase"] == Phase.FIRST_PLAYER:
        require(race["turn"] == 0, "turn", "must be 0 until the first player is picked")
        _refuse_cells(tiled, "no tile is laid until the first player is picked")
    require(MIDDLE & ~tiled, "phase", "all 25 tiles are laid, so the race has begun")
    if not board.options.lay_tiles:
        gap = members(MIDDLE & ~tiled)[0]
        _refuse_cells(tiled >> gap << gap, f"chance lays in order, and {cell_text(gap)} is empty")


def _check_between_heats(board: Board, race: Race) -> None:
    if race["phase"] in _IN_A_TURN:
        return
    require(race["turns"] == 0, "turns", "must be 0 outside a heat")
    require(race["jumps"] == 0, "jumps", "must be 0 outside a heat")
    for seat in range(board.players):
        require(
            race["frogs"][seat] == board.start,
            f"players[{seat}].frog",
            f"must be on the start space, {cell_text(board.start)} by components.start_column",
        )


def _check_frogs(board: Board, race: Race) -> None:
    # Only a Splash can put a frog on a full tile.
    splashes = sum(not holds(powers, Action.SPLASH) for powers in race["powers"][: board.players])
    frogs = race["frogs"]
    for seat, cell in enumerate(frogs[: board.players]):
        if cell // ROW not in LINES:
            continue
        tile = tile_at(race, cell)
        if tile is None or tile not in _CAPACITY:
            cause = f"{cell_text(cell)} has no lily or log to stand on"
            raise InvalidInputError(f"players[{seat}].frog", cause)
        splashes -= frogs[:seat].count(cell) >= _CAPACITY[tile]
        if splashes < 0:
            cause = (
                f"the {TILE_NAMES[tile]} at {cell_text(cell)} is full, and no Splash explains it"
            )
            raise InvalidInputError(f"players[{seat}].frog", cause)


def _check_heats(board: Board, race: Race) -> None:
    over, last = race["phase"] == Phase.OVER, board.components.heats
    if over and race["heat"] != last:
        raise InvalidInputError("heat", f"must be {last} once the game is over")
    ended = race["heat"] - 1 + over
    if race["capped_heats"] > ended:
        raise InvalidInputError("capped_heats", f"exceeds the heats ended, {ended}")
    golden, won = sum(race["golden_flies"]), ended - race["capped_heats"]
    if golden > won:
        cause = f"{golden} golden flies, but {won} heats ended at the pile"
        raise InvalidInputError("players", cause)


def _check_splash(board: Board, race: Race) -> None:
    if race["splashing"]:
        require(race["jumps"], "splashing", "a Splash is a jump, but jumps is 0")
        spent = Action.SPLASH not in unused_powers(race, race["turn"])
        require(spent, "splashing", "the mover still has the Splash among its powers")


# Each check, with the fields that must have been read for it.
_CHECKS = (
    (_check_tile_counts, "river spare"),
    (_check_sides, "phase river"),
    (_check_middle, "phase turn heat river players.flies players.powers"),
    (_check_between_heats, "phase turns jumps players.frog"),
    (_check_frogs, "river players.frog players.powers"),
    (_check_heats, "phase heat capped_heats players.golden_flies"),
    (_check_splash, "turn jumps players.powers"),
)
