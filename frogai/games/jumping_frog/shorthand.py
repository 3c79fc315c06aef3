"""Positions as people write them: in the notation, and without what follows from the rest."""

from collections import Counter
from typing import Any

from frogai._base.blanks import Blanks
from frogai._base.messages import short_names
from frogai.games._grid import coordinates
from frogai.games._notation import cell, point_text, seat_reader, tidy
from frogai.games.jumping_frog.setup import (
    COLOUR_NAMES,
    LINES,
    TILE_NAMES,
    TYPED_TILES,
    WIDTH,
    Board,
)
from frogai.v1 import jumping_frog_pb2 as pb

_NO_TILE = pb.JUMPING_FROG_TILE_NONE
_TILE_WORDS = dict(zip(TYPED_TILES, TILE_NAMES, strict=True)) | {_NO_TILE: "-"}
_POWER_WORDS = {code: name for name, code in short_names(pb.JumpingFrogPower.DESCRIPTOR).items()}


def _line(text: str) -> dict[str, Any]:
    words = tidy(text).replace(",", " ").split()
    return {"tiles": ["none" if word in ("-", ".") else word for word in words]}


_colour = seat_reader(COLOUR_NAMES)

NOTATION = {
    "JumpingFrogCell": cell,
    "JumpingFrogLine": _line,
    "JumpingFrogPosition.turn": _colour,
    "ToMove.seat": _colour,
}

FIELD_NOTES = {
    "turn": "Whose turn it is. In turn order the seats are red, green, blue and yellow.",
    "heat": "From 1.",
    "turns": "The turns completed in this heat. Only the turn cap needs it.",
    "river": "The five lines, from the near bank. Each has seven cells from x = 0: lily, log, "
    "water, or - for no tile. The spare tiles are worked out.",
    "players": "One for each seat. A frog's cell is x,y, where y is 0 on the near bank, 1 to 5 in "
    "the river and 6 on the far bank. The powers are those not yet used.",
    "jumps": "In the middle of a turn, the jumps made so far.",
    "phase": 'Set it to "end" once the new tile is pushed in.',
}


def complete(board: Board, position: pb.JumpingFrogPosition, blanks: Blanks) -> None:
    for line in position.river:
        if len(line.tiles) == WIDTH - 2 and all(line.tiles):  # one at fault keeps its index
            line.tiles[:] = [_NO_TILE, *line.tiles, _NO_TILE]
    laid = Counter(tile for line in position.river for tile in line.tiles)
    for name, tile, total in zip(TILE_NAMES, TYPED_TILES, board.tiles, strict=True):
        blanks.fill(position.spare, **{name: max(total - laid[tile], 0)})
    for player in position.players:
        blanks.fill(player, frog=coordinates(board.start))
    ended = position.capped_heats + sum(player.golden_flies for player in position.players)
    entries = [
        line.tiles[0 if board.flows_right(number) else -1]
        for number, line in zip(LINES, position.river, strict=False)
        if line.tiles
    ]
    is_entering = any(tile in TYPED_TILES for tile in entries)
    blanks.fill(
        position,
        heat=min(max(ended, 0) + 1, board.components.heats),
        phase=position.PHASE_PUSH if is_entering else position.PHASE_PLACE,
    )


def short_form(position: pb.JumpingFrogPosition) -> dict[str, Any]:
    players = [
        {
            "frog": point_text(player.frog),
            "flies": player.flies,
            "golden_flies": player.golden_flies,
            "powers": [_POWER_WORDS[power] for power in player.powers],
        }
        for player in position.players
    ]
    lines = [[f"{_TILE_WORDS[tile]:5}" for tile in line.tiles] for line in position.river]
    return {
        "turn": COLOUR_NAMES[position.turn],
        "heat": position.heat,
        "turns": position.turns,
        "river": [" ".join(words).rstrip() for words in lines],
        "players": players,
        "capped_heats": position.capped_heats or None,
    }
