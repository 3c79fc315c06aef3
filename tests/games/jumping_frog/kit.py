from collections import Counter

from frogai.v1 import jumping_frog_pb2 as pb

_NO_AWARDS = {"pile_award": 0, "far_bank_award": 0, "line_awards": [0] * 5}
_FLOODED = {"tiles": {"lily": 10, "log": 3, "water": 19}}
_ODD_BOARD = {"start_column": 0, "pile_column": 6, "heats": 2, "near_bank_award": 1}


def _one_heat(**tiles):
    return {"heats": 1, "tiles": tiles}


SETUPS = [
    {},
    {"players": 3, "turn_cap": 20, "clear_after_push": True},
    {"players": 4, "turn_cap": 24, "components": _FLOODED},
    {"players": 2, "turn_cap": 25, "components": {"starting_flies": 0, **_NO_AWARDS}},
    {"players": 4, "turn_cap": 20, "lay_tiles": True, "components": _ODD_BOARD},
    {"players": 3, "turn_cap": 12, "lay_tiles": True, "flow": ["left"] * 5},
    {"players": 4, "turn_cap": 16, "components": _one_heat(lily=8, log=8, water=16)},
    {"players": 4, "turn_cap": 16, "components": _one_heat(lily=0, log=32, water=0)},
    {"players": 2, "turn_cap": 20, "components": _one_heat(lily=32, log=0, water=0)},
    {"players": 3, "turn_cap": 1},
]
AGREEMENT_GAMES = 40

_TILES = {
    "lily": pb.JUMPING_FROG_TILE_LILY,
    "log": pb.JUMPING_FROG_TILE_LOG,
    "water": pb.JUMPING_FROG_TILE_WATER,
}


def pieces(position):
    laid = Counter(tile for line in position.river for tile in line.tiles)
    return {name: laid[tile] + getattr(position.spare, name) for name, tile in _TILES.items()}
