"""A position message to and from the engine's race, checking each value on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.faults import Faults
from frogai.games._grid import ROW, cell_at, coordinates, read_cell
from frogai.games.jumping_frog.setup import (
    FAR_BANK,
    LINES,
    MAX_FROGS,
    MAX_JUMPS,
    TILE_NAMES,
    TYPED_POWERS,
    TYPED_TILES,
    WIDTH,
    Board,
    tile_at,
    unused_powers,
)
from frogai.v1 import jumping_frog_pb2 as pb

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race

_PHASES = pb.JumpingFrogPosition.Phase.values()[1:]  # in the engine's order
_POWER_BITS = {typed: 1 << power for power, typed in TYPED_POWERS.items()}
_FLIES_A_HEAT = 2000  # more than the longest heat can earn, with the starting flies


def read_race(board: Board, position: pb.JumpingFrogPosition, faults: Faults) -> Race:
    """A value at fault is replaced with a harmless one, so that reading can go on."""
    phase, turns, spare = position.phase, position.turns, position.spare
    heats, cap = board.components.heats, board.options.turn_cap
    faults.require(phase in _PHASES, "phase", "must name a phase")
    if not 0 <= turns < cap:
        faults.add("turns", f"must be from 0 to {cap - 1}, below options.turn_cap, not {turns}")
    race: Race = {
        "phase": _PHASES.index(phase) if phase in _PHASES else 0,
        "turn": faults.in_range(position.turn, 0, board.players - 1, "turn"),
        "heat": faults.in_range(position.heat, 1, heats, "heat"),
        "jumps": faults.in_range(position.jumps, 0, MAX_JUMPS, "jumps"),
        "capped_heats": faults.in_range(position.capped_heats, 0, heats, "capped_heats"),
        "turns": turns,
        "splashing": position.splashing,
        "tiles": _read_river(position, faults),
        "spare": [spare.lily, spare.log, spare.water],
        "flies": [0] * MAX_FROGS,
        "golden_flies": [0] * MAX_FROGS,
        "frogs": [0] * MAX_FROGS,
        "powers": [0] * MAX_FROGS,
    }
    if (found := len(position.players)) != board.players:
        faults.add("players", f"needs {board.players} entries, not {found}")
    # The limit grows faster than anyone can earn, so no move leads to a position beyond it.
    heats_begun = race["heat"] + (phase == pb.JumpingFrogPosition.PHASE_OVER)
    most_flies = _FLIES_A_HEAT * heats_begun + max(turns, 0)
    for seat, player in enumerate(faults.each("players", position.players[: board.players])):
        faults.require(player.HasField("frog"), "frog", "is required")
        race["flies"][seat] = faults.in_range(player.flies, 0, most_flies, "flies")
        race["golden_flies"][seat] = faults.in_range(player.golden_flies, 0, heats, "golden_flies")
        frog = faults.attempt(read_cell, player.frog, WIDTH, FAR_BANK + 1, "frog")
        race["frogs"][seat] = frog or 0
        race["powers"][seat] = _read_powers(player, faults)
    return race


def _read_river(position: pb.JumpingFrogPosition, faults: Faults) -> list[int]:
    if (found := len(position.river)) != len(LINES):
        faults.add("river", f"needs {len(LINES)} lines, not {found}")
    cells = dict.fromkeys((*TYPED_TILES, pb.JUMPING_FROG_TILE_NONE), 0)
    for row, line in enumerate(faults.each("river", position.river[: len(LINES)]), LINES[0]):
        tiles = line.tiles[:]
        if len(tiles) != WIDTH and all(tiles[:WIDTH]):
            cause = f"needs {WIDTH} entries, or just the {WIDTH - 2} middle ones, not {len(tiles)}"
            faults.add("tiles", cause)
        for cell, tile in enumerate(tiles[:WIDTH], cell_at(0, row)):
            if tile in cells:
                cells[tile] |= 1 << cell
            else:
                faults.add(f"tiles[{cell % ROW}]", "must be none, lily, log or water")
    return [cells[tile] for tile in TYPED_TILES]


def _read_powers(player: pb.JumpingFrogPlayer, faults: Faults) -> int:
    bits = 0
    for power in faults.each("powers", player.powers):
        bit = _POWER_BITS.get(power, 0)
        faults.require(bit, "", "must be splash, leap or corner")
        faults.require(not bits & bit, "", "a frog has one of each power")
        bits |= bit
    return bits


def write_position(board: Board, race: Race) -> pb.JumpingFrogPosition:
    return pb.JumpingFrogPosition(
        turn=race["turn"],
        phase=_PHASES[race["phase"]],
        players=[_write_player(race, seat) for seat in range(board.players)],
        river=[_write_line(race, line) for line in LINES],
        spare=pb.JumpingFrogPosition.Spare(**dict(zip(TILE_NAMES, race["spare"], strict=True))),
        heat=race["heat"],
        turns=race["turns"],
        jumps=race["jumps"],
        splashing=bool(race["splashing"]),
        capped_heats=race["capped_heats"],
    )


def _write_player(race: Race, seat: int) -> pb.JumpingFrogPlayer:
    return pb.JumpingFrogPlayer(
        frog=pb.JumpingFrogCell(**coordinates(race["frogs"][seat])),
        flies=race["flies"][seat],
        golden_flies=race["golden_flies"][seat],
        powers=[TYPED_POWERS[power] for power in unused_powers(race, seat)],
    )


def _write_line(race: Race, line: int) -> pb.JumpingFrogLine:
    tiles = [tile_at(race, cell_at(x, line)) for x in range(WIDTH)]
    return pb.JumpingFrogLine(
        tiles=[pb.JUMPING_FROG_TILE_NONE if tile is None else TYPED_TILES[tile] for tile in tiles]
    )
