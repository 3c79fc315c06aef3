"""The river between its banks, which the frogs cross up the page, and each player's flies."""

from frogai._model.pictures import art
from frogai._model.pictures.painter import Gesture, Painter
from frogai._model.pictures.pen import INK, PAPER, Pen, Point
from frogai._model.pictures.sheet import PANEL_WIDTH, Sheet
from frogai.games.jumping_frog.setup import FAR_BANK, LINES, PILE_ROW, WIDTH
from frogai.v1 import jumping_frog_pb2 as pb
from frogai.v1.jumping_frog_pb2 import JumpingFrogMove as Move
from frogai.v1.jumping_frog_pb2 import JumpingFrogPosition as Position

TILES = {
    pb.JUMPING_FROG_TILE_LILY: "lily",
    pb.JUMPING_FROG_TILE_LOG: "log",
    pb.JUMPING_FROG_TILE_WATER: "water",
}
POWERS = {
    pb.JUMPING_FROG_POWER_SPLASH: "splash",
    pb.JUMPING_FROG_POWER_LEAP: "leap",
    pb.JUMPING_FROG_POWER_CORNER: "corner",
}
_CELL = 50
_MARGIN = 15  # for the coordinates
_GRASS = "#4f8a45"
_WAVES = "M-15-8q4-4 8 0t8 0t8 0M-9 1q4-4 8 0t8 0t8 0M-15 10q4-4 8 0t8 0t8 0"
_ARROW = "M-13 0H13M3-10L13 0L3 10"
_TUFT = "m-4 0l-2-5m6 5v-7m4 7l2-5"
_WINGS = "M0-1C-12-12-13 3 0-1C12-12 13 3 0-1"
# Where one to four frogs sit on a cell, and their radius.
_HUDDLES = (
    ([(0, 0)], 16),
    ([(-12, -3), (12, 3)], 12),
    ([(0, -11), (-12, 11), (12, 11)], 11),
    ([(-12, -11), (12, -11), (-12, 12), (12, 12)], 10.5),
)


def cell_target(x: int, y: int) -> str:
    return f"cell:{x},{y}"


def _centre(x: int, y: int) -> Point:
    return _MARGIN + _CELL * (x + 0.5), _CELL * (PILE_ROW - y + 0.5)


def _fly(pen: Pen, x: float, y: float, scale: float = 1, colour: str = "#39434d") -> None:
    pen = pen.at(x, y, scale)
    pen.add("ellipse", cy=1, rx=3.4, ry=5.5, fill=colour, stroke=PAPER, stroke_width=0.7)
    pen.path(_WINGS, "#e4f4ff", opacity=0.85)
    pen.circle(0, -4.5, 2.4, colour, stroke=PAPER, stroke_width=0.7)


def _tile(pen: Pen, x: float, y: float, tile: int) -> None:
    pen.box(x, y, _CELL - 3, _CELL - 3, "#3489a8", rx=6)
    if tile == pb.JUMPING_FROG_TILE_LILY:
        art.lily_pad(pen, x, y, 20)
    elif tile == pb.JUMPING_FROG_TILE_LOG:
        art.log(pen, x, y, 43, 26)
    else:
        pen.at(x, y).line(_WAVES, "#a8dcee", 1.6)


class JumpingFrogPainter(Painter[Position, Move]):
    def gesture(self, move: Move) -> Gesture:
        names = self.game.seat_names
        match move.WhichOneof("move"):
            case "first":
                return Gesture(f"{names[move.first.seat].capitalize()} goes first")
            case "lay":
                at = (cell_target(move.lay.target.x, move.lay.target.y),)
                return Gesture(TILES[move.lay.tile].capitalize(), at)
            case "place":
                name, line = TILES[move.place.tile], move.place.line
                entry = cell_target(self._entry(line), line)
                return Gesture(f"Place {name}", (f"spare:{name}", entry), (entry,))
            case "push":
                line = next(y for y in LINES if self._tile_at(self._entry(y), y) in TILES)
                ends = self._entry(line), WIDTH - 1 - self._entry(line)
                return Gesture(f"Push line {line}", route=tuple(cell_target(x, line) for x in ends))
            case "jump":
                label = POWERS.get(move.jump.power, "jump").capitalize()
                return self._flight(label, self.position.turn, move.jump.target)
            case "send":
                return self._flight(
                    f"Send {names[move.send.seat]}", move.send.seat, move.send.target
                )
            case _:
                return Gesture("End the turn")

    def cost(self, move: Move) -> str:
        if move.HasField("jump"):
            return "1 fly" if self.position.jumps else ""
        return "+1 fly" if move.HasField("end") and not self.position.jumps else ""

    def paint(self, sheet: Sheet) -> None:
        width, height = _CELL * WIDTH + _MARGIN + 4, _CELL * (PILE_ROW + 1) + _MARGIN
        pen = sheet.board(width, height, _GRASS)
        pen.box(width / 2, _centre(0, 3)[1], width, _CELL * len(LINES) + 4, art.WATER)
        for x in range(WIDTH):
            pen.text(_centre(x, 0)[0], height - 8, x, 10, opacity=0.7)
        for y in range(FAR_BANK + 1):
            pen.text(8, _centre(0, y)[1], y, 10, opacity=0.7)
            for x in range(WIDTH):
                self._cell(pen, x, y)
        self._pile(pen)
        self._frogs(pen)
        if self.moment:
            self._spare_tiles(pen)
        for seat in self.seats(sheet, self.game.players):
            self._player(sheet, seat)
        position = self.position
        facts = [f"Heat {position.heat} of {position.setup.components.heats}"]
        facts += [f"{art.counted(position.turns, 'turn')} played"] * bool(position.turns)
        facts += [f"{art.counted(position.jumps, 'jump')} this turn"] * bool(position.jumps)
        sheet.note(", ".join(facts) + ".")
        if self.moment:
            scores = map("{} {}".format, self.game.seat_names, self.moment.scores())
            sheet.note(f"Scores: {', '.join(scores)}.")

    def _flight(self, label: str, seat: int, target: pb.JumpingFrogCell) -> Gesture:
        frog = self.position.players[seat].frog
        route = cell_target(frog.x, frog.y), cell_target(target.x, target.y)
        return Gesture(label, route[1:], route)

    def _entry(self, line: int) -> int:
        flow = self.position.setup.options.flow[line - 1]
        return 0 if flow == pb.JumpingFrogOptions.FLOW_RIGHT else WIDTH - 1

    def _tile_at(self, x: int, y: int) -> pb.JumpingFrogTile.ValueType:
        river = self.position.river
        is_listed = y - 1 < len(river) and x < len(river[y - 1].tiles)
        return river[y - 1].tiles[x] if is_listed else pb.JUMPING_FROG_TILE_NONE

    # ---- The board

    def _cell(self, pen: Pen, x: int, y: int) -> None:
        at = _centre(x, y)
        ground = self._river(pen, x, y) if y in LINES else self._bank(pen, x, y)
        seats = self._huddles().get((x, y), [])
        frogs = "".join(f", with {self.game.seat_names[seat]}'s frog" for seat in seats)
        pen.spot(cell_target(x, y), f"{ground} at {x},{y}{frogs}", *at, _CELL - 2, _CELL - 2)

    def _huddles(self) -> dict[tuple[int, int], list[int]]:
        """The seats whose frogs are on each cell."""
        huddles: dict[tuple[int, int], list[int]] = {}
        for seat, player in enumerate(self.position.players[: self.game.players]):
            huddles.setdefault((player.frog.x, player.frog.y), []).append(seat)
        return huddles

    def _frogs(self, pen: Pen) -> None:
        for cell, seats in self._huddles().items():
            (x, y), (places, radius) = _centre(*cell), _HUDDLES[len(seats) - 1]
            for seat, (across, down) in zip(seats, places, strict=True):
                piece = pen.piece("frog", cell_target(*cell), seat)
                art.frog(piece, x + across, y + down, radius, seat)

    def _bank(self, pen: Pen, x: int, y: int) -> str:
        left, top = _centre(x, y)
        if (x, y) == (self.position.setup.components.start_column, 0):
            pen.box(left, top, _CELL - 3, _CELL - 5, "#dcc48a", rx=8)
            pen.text(left, top, "Start", 12, "#5b4717", font_weight=art.BOLD)
            return "The start space"
        pen.box(left, top, _CELL - 3, _CELL - 5, "#63a055", rx=8)
        pen.line(f"M{left - 8 + x * 7 % 17:g} {top - 2 + x * 11 % 15:g}{_TUFT}", "#3f7638", 1.4)
        return "The far bank" if y else "The near bank"

    def _river(self, pen: Pen, x: int, y: int) -> str:
        at, tile, entry = _centre(x, y), self._tile_at(x, y), self._entry(y)
        way = -1 if entry else 1
        if tile in TILES:
            _tile(pen.piece(TILES[tile], cell_target(x, y)), *at, tile)
        elif x == entry:
            pen.at(*at, way).line(_ARROW, "#a8dcee", 4)
        else:
            pen.box(
                *at, 42, 42, "none", rx=6, stroke="#a8dcee", stroke_dasharray="3 5", opacity=0.5
            )
        if x:
            pen.path(
                f"M{at[0] - _CELL / 2 - 2 * way:g} {at[1] + 14:g}l{5 * way} 4l{-5 * way} 4Z", PAPER
            )
        if tile in TILES:
            return TILES[tile].capitalize()
        return f"The entry of line {y}" if x == entry else "No tile"

    def _pile(self, pen: Pen) -> None:
        column = self.position.setup.components.pile_column
        x, y = _centre(column, PILE_ROW)
        pen.circle(x, y + 1, 22, "#2f5a2c", stroke=art.GOLD, stroke_width=1.5)
        for across, down in ((-11, 8), (11, 8), (0, 13)):
            _fly(pen, x + across, y + down, 0.75)
        _fly(pen, x, y - 5, 1.25, art.GOLD)
        pen.spot(cell_target(column, PILE_ROW), "The pile of flies", x, y + 1, _CELL - 2)

    def _spare_tiles(self, pen: Pen) -> None:
        """They lie beside the pile, on the side that has more room."""
        is_left = self.position.setup.components.pile_column >= len(TILES)
        for column, (tile, name) in enumerate(TILES.items(), 0 if is_left else WIDTH - len(TILES)):
            (x, y), count = _centre(column, PILE_ROW), getattr(self.position.spare, name)
            _tile(pen.at(x, y, 0.8, opacity=1 if count else 0.3), 0, 0, tile)
            pen.circle(x + 14, y + 14, 8, INK)
            pen.text(x + 14, y + 14, count, 11, font_weight=art.BOLD)
            pen.spot(f"spare:{name}", f"Spare {name} tiles: {count}", x, y, _CELL - 4, _CELL - 4)

    # ---- The panels

    def _player(self, sheet: Sheet, seat: int) -> None:
        player, name = self.position.players[seat], self.game.seat_names[seat]
        has_turn = seat == self.position.turn
        has_turn &= self.position.phase not in (Position.PHASE_FIRST_PLAYER, Position.PHASE_OVER)
        pen = sheet.seat_panel(38, seat, name, has_turn=has_turn)
        pen.spot(
            f"seat:{seat}",
            f"{name.capitalize()}'s flies and powers",
            PANEL_WIDTH / 2,
            19,
            PANEL_WIDTH,
            38,
        )
        for x, count, colour in (
            (110, player.flies, "#39434d"),
            (166, player.golden_flies, art.GOLD),
        ):
            _fly(pen, x, 19, 1.15, colour)
            pen.text(x + 14, 19, count, 14, anchor="start", font_weight=art.BOLD)
        for index, (power, word) in enumerate(POWERS.items()):
            x = 226 + 54 * index
            if power in player.powers:
                pen.box(x, 19, 50, 22, PAPER, rx=11)
                pen.text(x, 19, word.capitalize(), 12, INK)
            else:
                pen.text(x, 19, word.capitalize(), 12, art.MUTED, text_decoration="line-through")


PAINTER = JumpingFrogPainter
