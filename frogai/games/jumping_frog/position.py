"""A position message to and from the engine's race, checking each value on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Tile
from frogai._base.errors import require, require_range, within
from frogai.games._grid import cell_at, coordinates, read_cell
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


def read_race(board: Board, position: pb.JumpingFrogPosition) -> Race:
    require(position.phase in _PHASES, "phase", "must name a phase")
    require_range(position.turn, 0, board.players - 1, "turn")
    require_range(position.heat, 1, board.components.heats, "heat")
    require_range(position.jumps, 0, MAX_JUMPS, "jumps")
    require_range(position.capped_heats, 0, board.components.heats, "capped_heats")
    cap = board.options.turn_cap
    require(
        0 <= position.turns < cap,
        "turns",
        f"must be from 0 to {cap - 1}, below options.turn_cap, not {position.turns}",
    )
    race: Race = {
        "tiles": _read_river(position),
        "flies": [0] * MAX_FROGS,
        "golden_flies": [0] * MAX_FROGS,
        "frogs": [0] * MAX_FROGS,
        "powers": [0] * MAX_FROGS,
        "spare": [getattr(position.spare, name) for name in TILE_NAMES],
        "phase": _PHASES.index(position.phase),
        "turns": position.turns,
        "heat": position.heat,
        "turn": position.turn,
        "jumps": position.jumps,
        "splashing": position.splashing,
        "capped_heats": position.capped_heats,
    }
    found = len(position.players)
    require(found == board.players, "players", f"needs {board.players} entries, not {found}")
    # The limit grows faster than anyone can earn, so no move leads to a position beyond it.
    heats_begun = position.heat + (position.phase == position.PHASE_OVER)
    most_flies = _FLIES_A_HEAT * heats_begun + position.turns
    for seat, player in enumerate(position.players):
        with within(f"players[{seat}]"):
            require(player.HasField("frog"), "frog", "is required")
            require_range(player.flies, 0, most_flies, "flies")
            require_range(player.golden_flies, 0, board.components.heats, "golden_flies")
            race["frogs"][seat] = read_cell(player.frog, WIDTH, FAR_BANK + 1, "frog")
            race["flies"][seat] = player.flies
            race["golden_flies"][seat] = player.golden_flies
            race["powers"][seat] = _read_powers(player)
    return race


def _read_river(position: pb.JumpingFrogPosition) -> list[int]:
    found = len(position.river)
    require(found == len(LINES), "river", f"needs {len(LINES)} lines, not {found}")
    tiles = [0] * len(Tile)
    for index, line in enumerate(position.river):
        field = f"river[{index}].tiles"
        require(
            len(line.tiles) == WIDTH,
            field,
            f"needs {WIDTH} entries, with the entry and end cells, not {len(line.tiles)}",
        )
        for x, tile in enumerate(line.tiles):
            if tile != pb.JUMPING_FROG_TILE_NONE:
                require(tile in TYPED_TILES, f"{field}[{x}]", "must be none, lily, log or water")
                tiles[TYPED_TILES.index(tile)] |= 1 << cell_at(x, LINES[index])
    return tiles


def _read_powers(player: pb.JumpingFrogPlayer) -> int:
    bits = 0
    for index, power in enumerate(player.powers):
        require(power in _POWER_BITS, f"powers[{index}]", "must be splash, leap or corner")
        require(not bits & _POWER_BITS[power], f"powers[{index}]", "a frog has one of each power")
        bits |= _POWER_BITS[power]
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
