"""The Shard among the stars, the frogs that are off it, and the key to its Lands."""

import math
from collections.abc import Sequence

from frogai._model.game import Game
from frogai._model.pictures import art
from frogai._model.pictures.pen import INK, PAPER, Pen, Point
from frogai._model.pictures.sheet import PANEL_WIDTH, Sheet
from frogai.games.cosmic_frog.picture import names, tiles
from frogai.games.cosmic_frog.picture.names import Hex, hex_of
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog as Frog
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition as Position
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile

_SPACE = "#191433"
_ACROSS = 36  # from one hex to the next
_DOWN = _ACROSS * math.sqrt(3) / 2
_TOP = "l17 9.8v19.6l-17 9.8l-17-9.8v-19.6Z"  # from its uppermost corner
_RADIUS = 19.6
_RISE = 3  # for each Land


def paint(sheet: Sheet, game: Game, position: Position) -> None:
    _shard(sheet, game, position)
    margin = 0 if sheet.narrow else 50
    _beyond(sheet.board(PANEL_WIDTH + 2 * margin, 56, _SPACE).at(margin, 0), game, position)


def paint_key(sheet: Sheet) -> None:
    pen = sheet.panel(36)
    for index, (terrain, name) in enumerate(names.TERRAINS.items()):
        x = 22 + 40 * index
        tiles.chip(pen, x, 13, 22, 18, Tile(terrain=Tile.Terrain.ValueType(terrain)))
        pen.text(x, 29, name.title(), 8.5, art.MUTED)


def _centre(hex_: Hex) -> Point:
    return _ACROSS * (hex_[0] + hex_[1] / 2), _DOWN * hex_[1]


def _outline(x: float, y: float) -> str:
    return f"M{x:g} {y - _RADIUS:.1f}{_TOP}"


def _shard(sheet: Sheet, game: Game, position: Position) -> None:
    hexes = sorted(names.drawn_hexes(position), key=lambda hex_: hex_[::-1])
    xs, ys = zip(*map(_centre, hexes), strict=True)
    margin = 0.36 * _ACROSS
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    pen = sheet.board(width, height, _SPACE)
    for count, size, opacity in ((range(1, 70), 1, 0.5), (range(70, 90), 2, 0.7)):
        stars = (f"M{n * n * 0.618 % 1 * width:.0f} {n * 0.755 % 1 * height:.0f}h.1" for n in count)
        pen.line("".join(stars), "#cfc4ff", size, opacity=opacity)
    pen = pen.at(margin - min(xs), margin - min(ys))
    ground = {hex_of(ground.hex): ground.lands[:2] for ground in position.shard}
    gone = (hex_ for hex_ in map(hex_of, position.setup.components.shard) if hex_ not in ground)
    pen.line("".join(_outline(*_centre(hex_)) for hex_ in gone), "#3a3260", 0.8)
    frogs = {
        hex_of(frog.hex): seat
        for seat, frog in enumerate(position.frogs[: game.players])
        if frog.place == Frog.PLACE_SHARD
    }
    tops = {}
    for hex_ in hexes:
        x, y = _centre(hex_)
        place, name = f"{hex_[0]},{hex_[1]}", "Aether"
        if hex_ in ground:
            y -= _RISE * len(ground[hex_])
            name = names.stack_name(ground[hex_]).capitalize() or "Barren"
            label = "" if sheet.narrow or hex_ in frogs else place
            _stack(pen, names.hex_target(hex_), x, y, ground[hex_], label, is_covered=hex_ in frogs)
        name += f" at {place}"
        if hex_ in frogs:
            tops[hex_] = x - 2, y - 5
            name += f", with {game.seat_names[frogs[hex_]]}"
        pen.spot(names.hex_target(hex_), name, x, y, _ACROSS - (1 if hex_ in ground else 6))
    for hex_, (x, y) in tops.items():
        piece = pen.piece("frog", names.hex_target(hex_), frogs[hex_])
        piece.circle(x, y, 14.5, INK, stroke=PAPER, stroke_width=2)
        art.frog(piece, x, y, 11, frogs[hex_])


def _stack(
    pen: Pen,
    target: str,
    x: float,
    y: float,
    lands: Sequence[Tile],
    label: str,
    *,
    is_covered: bool,
) -> None:
    """`y` is the middle of its top."""
    looks = [*map(tiles.look_of, lands), tiles.BARREN]
    for depth, look in reversed(list(enumerate(looks, 1))):
        pen.path(_outline(x, y + _RISE * depth), look.side)
    pen = pen.piece(names.TERRAINS.get(lands[0].terrain, "") if lands else "barren", target)
    pen.path(_outline(x, y), looks[0].top)
    if lands and is_covered:
        tiles.sign(pen, x + 7, y + 12, 4.5, lands[0])
    elif lands:
        tiles.sign(pen, x, y - 4 * bool(label), 9 if label else 10, lands[0])
    if label:
        pen.text(x, y + 9 * bool(lands), label, 6.5, looks[0].ink)


def _beyond(pen: Pen, game: Game, position: Position) -> None:
    """The Aether, with any frog that has not yet arrived, and the six Outer Dimensions."""
    frogs = dict(enumerate(position.frogs[: game.players]))
    pen.box(92, 22, 176, 36, "#332a66", rx=18)
    pen.text(92, 48, "Aether", 10, art.MUTED)
    pen.spot("aether", "The Aether", 92, 22, 176, 36)
    near = [s for s, f in frogs.items() if f.place in (Frog.PLACE_AETHER, Frog.PLACE_WAITING)]
    for index, seat in enumerate(near):
        x = 92 + 28 * (index - (len(near) - 1) / 2)
        is_waiting = frogs[seat].place == Frog.PLACE_WAITING
        piece = pen.piece("frog", "aether", seat)
        art.frog(piece.group(opacity=0.55 if is_waiting else 1), x, 22, 11.5, seat)
        name = f"{game.seat_names[seat]}, {'waiting' if is_waiting else 'in the Aether'}"
        pen.spot(f"frog:{seat}", name.capitalize(), x, 22, 28, 34)
    pen.text(273, 48, "Outer Dimensions", 10, art.MUTED)
    for dimension in names.DIMENSIONS:
        x = 171.5 + 29 * dimension
        pen.circle(x, 22, 13.5, "#0d0a1f", stroke="#5a4ca8")
        pen.text(x, 22, dimension, 12, "#8d80d6")
        pen.spot(f"dimension:{dimension}", f"Outer Dimension {dimension}", x, 22, 28, 36)
        out = [
            seat
            for seat, frog in frogs.items()
            if frog.place == Frog.PLACE_OUTER_DIMENSION and frog.dimension == dimension
        ]
        for index, seat in enumerate(out):
            y = 22 + 24 / len(out) * (index - (len(out) - 1) / 2)
            piece = pen.piece("frog", f"dimension:{dimension}", seat)
            art.frog(piece, x, y, 11 if len(out) == 1 else 8, seat)
            name = f"{game.seat_names[seat].capitalize()}, in Outer Dimension {dimension}"
            pen.spot(f"frog:{seat}", name, x, y, 28, 28 / len(out))
