"""Jumping Frog positions in a few words, for the rule tests.

A line of the river is drawn from x = 0: `o` is a lily, `=` a log, `~` water and `.` no tile. By
default lines 1, 3 and 5 flow to the right, the start space is 3,0 and the pile is 3,7.
"""

from collections import Counter
from itertools import cycle, islice

import frogai
from frogai.v1.jumping_frog_pb2 import (
    JumpingFrogPlayer,
    JumpingFrogPosition,
    JumpingFrogPower,
    JumpingFrogTile,
)

START = (3, 0)
POWERS = ("splash", "leap", "corner")
# Only line 1 is open, so its push is the fifth.
FOUR_CLOSED = {2: "oooooo.", 3: ".oooooo", 4: "oooooo.", 5: ".oooooo"}

_KINDS = {"o": "lily", "=": "log", "~": "water"}
_TILES = {
    sign: JumpingFrogTile.Value(f"JUMPING_FROG_TILE_{kind.upper()}")
    for sign, kind in {**_KINDS, ".": "none"}.items()
}
_SIGNS = {tile: sign for sign, tile in _TILES.items()}


def frog(x, y, *, flies=10, golden=0, powers=POWERS):
    return JumpingFrogPlayer(
        frog={"x": x, "y": y},
        flies=flies,
        golden_flies=golden,
        powers=[f"JUMPING_FROG_POWER_{power.upper()}" for power in powers],
    )


def table(*players, river=None, spare=None, turn=0, heat=1, turns=None, components=None, **options):
    """The start of a turn. Lines not given are five lilies, and a lone frog's rival is at START.

    The mix of tiles is whatever the river and the spares add up to.
    """
    if len(players) == 1:
        players = (*players, frog(*START))
    lines = [(river or {}).get(line, ".ooooo.") for line in range(1, 6)]
    laid = Counter(_KINDS[sign] for sign in "".join(lines) if sign != ".")
    spare = Counter(spare or islice(cycle(_KINDS.values()), 32 - laid.total()))
    tiles = {kind: laid[kind] + spare[kind] for kind in _KINDS.values()}
    game = frogai.load_game(
        "jumping-frog",
        players=len(players),
        components={"tiles": tiles, **(components or {})},
        **options,
    )
    position = JumpingFrogPosition(
        setup=game.new_state().to_position().setup,
        phase="PHASE_PLACE",
        turn=turn,
        players=players,
        river=[{"tiles": [_TILES[sign] for sign in line]} for line in lines],
        spare=dict(spare),
        heat=heat,
        turns=laid.total() - 25 if turns is None else turns,
    )
    return game.state_from(position)


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def rest(state, line, tile="lily"):
    """Plays a whole turn without a jump."""
    return play(state, f"place {tile} line {line}", "push", "end")


def moves(state, verb=""):
    return {text for text in map(str, state.legal_moves()) if text.startswith(verb)}


def cells(state):
    return [(player.frog.x, player.frog.y) for player in state.to_position().players]


def flies(state):
    return [player.flies for player in state.to_position().players]


def golden_flies(state):
    return [player.golden_flies for player in state.to_position().players]


def powers(state, seat):
    unused = state.to_position().players[seat].powers
    return {JumpingFrogPower.Name(power).rpartition("_")[2].lower() for power in unused}


def line(state, number):
    return "".join(_SIGNS[tile] for tile in state.to_position().river[number - 1].tiles)


def spares(state):
    spare = state.to_position().spare
    return spare.lily + spare.log + spare.water
