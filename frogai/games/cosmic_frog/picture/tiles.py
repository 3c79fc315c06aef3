"""How the Lands look: a hue for each Domain, pale for its lowland, and a sign for each type."""

from typing import NamedTuple

from frogai._model.pictures.art import BOLD, GOLD
from frogai._model.pictures.pen import INK, Pen
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile


class Look(NamedTuple):
    top: str
    side: str
    ink: str
    sign: str  # a line, within 10 of the origin


BARREN = Look("#4b4463", "#322d45", "#b0a9c9", "M-6-3l4 2l1 5M-2-1l4-4l4 1M3 4l3-1")
_LOOKS: dict[int, Look] = {
    Tile.TERRAIN_HILL: Look("#cfc6bd", "#948a80", "#554b42", "M-9 4Q-4-8 2 4M0 0Q5-6 9 4"),
    Tile.TERRAIN_DESERT: Look(
        "#f2d791", "#b99c52", "#80590f", "M0 7V-7M-5-3V0Q-5 2 0 2M5-5V-2Q5 0 0 0"
    ),
    Tile.TERRAIN_SWAMP: Look("#9bd3d6", "#5c979c", "#1d5c63", "M-8 6H8M-4 3L-6-4M0 3V-7M4 3L6-4"),
    Tile.TERRAIN_MEADOW: Look(
        "#bfe38f", "#7fa650", "#3b6616", "M0 7V0M0 5L4 2M-3-3.5a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
    ),
    Tile.TERRAIN_MOUNTAIN: Look("#82766c", "#544a42", "#fff", "M-9 6L-3-7L1 1L4-3L9 6Z"),
    Tile.TERRAIN_MESA: Look("#cc6d2e", "#8a4417", "#fff", "M-9 6L-6 2L-5-5H5L6 2L9 6Z"),
    Tile.TERRAIN_LAKE: Look(
        "#2b7fc4", "#19517f", "#fff", "M-8-3q2.7-4 5.3 0t5.3 0t5.3 0M-8 4q2.7-4 5.3 0t5.3 0t5.3 0"
    ),
    Tile.TERRAIN_FOREST: Look("#2c7d43", "#194f29", "#fff", "M0 8V5M0-8L4-2H2L6 5H-6L-2-2H-4Z"),
}
_BACKS: dict[int, str] = {Tile.BACK_ABUNDANT: "A", Tile.BACK_HARMONIOUS: "H"}


def look_of(tile: Tile) -> Look:
    return _LOOKS.get(tile.terrain, BARREN)


def sign(pen: Pen, x: float, y: float, radius: float, tile: Tile) -> None:
    look = look_of(tile)
    pen = pen.at(x, y, radius / 10)
    pen.line(look.sign, look.ink, 1.7)
    if tile.back in _BACKS:
        pen.circle(7, -8, 5.5, GOLD)
        pen.text(7, -8, _BACKS[tile.back], 9, INK, font_weight=BOLD)


def chip(pen: Pen, x: float, y: float, width: float, height: float, tile: Tile) -> None:
    """A tile off the Shard."""
    pen.box(x, y, width, height, look_of(tile).top, rx=4, stroke=INK)
    sign(pen, x, y, min(width, height) * 0.45, tile)
