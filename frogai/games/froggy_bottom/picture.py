"""The pond, with its coins as lily pads."""

from collections import Counter

from frogai._model.pictures import art
from frogai._model.pictures.painter import Gesture, Painter
from frogai._model.pictures.pen import PAPER, Pen, Point
from frogai._model.pictures.sheet import PANEL_WIDTH, Sheet
from frogai.games.froggy_bottom.setup import HEIGHT, WIDTH
from frogai.v1.froggy_bottom_pb2 import FroggyBottomCell as Cell
from frogai.v1.froggy_bottom_pb2 import FroggyBottomMove as Move
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad as Pad
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPosition as Position

CELLS = [Cell(x=x, y=y) for y in range(HEIGHT) for x in range(WIDTH)]
_SQUARE = 50
_MARGIN = 14  # for the coordinates
_HOUSE = "M0-12L13 0H9V10H-9V0H-13Z"


def cell_target(cell: Cell) -> str:
    return f"cell:{cell.x},{cell.y}"


def frogs_by_seat(position: Position) -> dict[int, Cell]:
    """While the homes are being placed, only a seat with a home has a frog."""
    homes = sorted(pad.colour for pad in position.pads if pad.kind == Pad.KIND_HOME)
    return dict(zip(homes if len(position.frogs) < 2 else (0, 1), position.frogs, strict=False))


def _centre(cell: Cell) -> Point:
    return _MARGIN + _SQUARE * (cell.x + 0.5), _MARGIN + _SQUARE * (cell.y + 0.5)


class FroggyBottomPainter(Painter[Position, Move]):
    def gesture(self, move: Move) -> Gesture:
        match move.WhichOneof("move"):
            case "place":
                return Gesture("Place it here", (cell_target(move.place),))
            case "slide":
                path = cell_target(move.slide.source), cell_target(move.slide.target)
                return Gesture("Slide", path)
            case "frog":
                route = tuple(map(cell_target, self._way(move)))
                return Gesture("Hop" if move.frog.path else "Swim", route[-1:], route)
            case "flip":
                return Gesture(f"It shows {move.flip.number}", route=(cell_target(move.flip.cell),))
            case _:
                return Gesture("Slide no pad")

    def paint(self, sheet: Sheet) -> None:
        width, height = _SQUARE * WIDTH + _MARGIN + 4, _SQUARE * HEIGHT + _MARGIN + 4
        pen = sheet.board(width, height, art.WATER)
        art.ripples(pen, width, height, 68)
        for x in range(WIDTH):
            pen.text(_centre(Cell(x=x))[0], 8, x, 10, opacity=0.6)
        for y in range(HEIGHT):
            pen.text(8, _centre(Cell(y=y))[1], y, 10, opacity=0.6)
        pads = {(pad.cell.x, pad.cell.y): pad for pad in self.position.pads}
        frogs = frogs_by_seat(self.position)
        for cell in CELLS:
            here = [self._name(seat) for seat, at in frogs.items() if at == cell]
            self._square(pen, cell, pads.get((cell.x, cell.y)), here)
        for seat, cell in frogs.items():
            piece = pen.piece("frog", cell_target(cell), seat).at(*_centre(cell))
            if list(frogs.values()).count(cell) > 1:
                art.frog(piece, 22 * seat - 11, -8, 11, seat)
            else:
                art.frog(piece, -4, -4, 15, seat)
        for seat in range(self.game.players):
            self._player(sheet, seat)
        if self.position.turns:
            cap = self.position.setup.options.turn_cap
            sheet.note(f"{art.counted(self.position.turns, 'turn')} played. A draw at {cap}.")

    def _way(self, move: Move) -> list[Cell]:
        return [self.position.frogs[self.position.turn], *(move.frog.path or [move.frog.target])]

    def _name(self, seat: int) -> str:
        return self.game.seat_names[seat % self.game.players]

    def _square(self, pen: Pen, cell: Cell, pad: Pad | None, frogs: list[str]) -> None:
        x, y = _centre(cell)
        pen.box(
            x,
            y,
            _SQUARE - 2,
            _SQUARE - 2,
            "#fff",
            rx=6,
            opacity=0.07 - (cell.x + cell.y) % 2 * 0.04,
        )
        name = f"{self._pad_name(pad) if pad else 'Water'} at {cell.x},{cell.y}"
        name += "".join(f", with {frog}'s frog" for frog in frogs)
        pen.spot(cell_target(cell), name, x, y, _SQUARE - 2, _SQUARE - 2)
        if pad:
            pen = pen.piece("pad", cell_target(cell))
            tint = art.livery(pad.colour).colour
            is_unvisited = pad.kind == Pad.KIND_PLAYER and pad.symbol_up
            fill = PAPER if is_unvisited or pad.kind == Pad.KIND_HOME else "#b5dc8c"
            art.lily_pad(pen, x, y, 22, fill, tint if fill == PAPER else "#5c9a4c")
            if frogs:  # the face moves out from under the frog
                pen.circle(x + 15, y + 15, 9.5, fill)
            self._face(pen.at(x + 15, y + 15, 0.62) if frogs else pen.at(x, y), pad)

    def _pad_name(self, pad: Pad) -> str:
        owner = "A neutral" if pad.kind == Pad.KIND_NEUTRAL else f"{self._name(pad.colour)}'s"
        face = "symbol" if pad.symbol_up else str(pad.number)
        return f"{owner} {'home' if pad.kind == Pad.KIND_HOME else face}".capitalize()

    def _face(self, pen: Pen, pad: Pad) -> None:
        colour, on_colour, emblem = art.livery(pad.colour)
        if pad.kind == Pad.KIND_HOME:
            pen.path(_HOUSE, colour)
            pen.at(0, 2.5, 0.5).path(emblem, on_colour)
        elif pad.kind == Pad.KIND_PLAYER and pad.symbol_up:
            pen.path(emblem, colour, transform="scale(1.15)")
        else:
            pen.text(
                0, 0, "?" if pad.symbol_up else pad.number, 22, "#24451f", font_weight=art.BOLD
            )
            if pad.kind == Pad.KIND_PLAYER:
                art.emblem(pen, -13, 11, 5.5, pad.colour)

    def _player(self, sheet: Sheet, seat: int) -> None:
        position = self.position
        has_turn = seat == position.turn and position.phase != Position.PHASE_OVER
        pen = sheet.seat_panel(58, seat, self._name(seat), has_turn=has_turn)
        coins = position.setup.components.player_coins
        own = [pad for pad in position.pads if pad.kind == Pad.KIND_PLAYER and pad.colour == seat]
        seen = [pad.number for pad in own if not pad.symbol_up]
        hidden = sorted((Counter(coins) - Counter(seen)).elements())
        progress = f"{len(seen)} of {len(coins)} visited"
        if position.HasField("winner") and position.winner == seat:
            progress = "Winner"
        pen.text(PANEL_WIDTH - 12, 18, progress, 14, art.GOLD, "end", font_weight=art.BOLD)
        to_find = (
            f"Still face down: {' '.join(map(str, hidden))}" if hidden else "Every coin is visited"
        )
        pen.text(12, 44, to_find, 13, art.MUTED, "start")


PAINTER = FroggyBottomPainter
