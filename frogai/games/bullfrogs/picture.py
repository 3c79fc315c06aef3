"""The pond of cards, and each player's hand and supply."""

import cmath
import math
from collections.abc import Iterable
from itertools import groupby

from frogai._model.game import Game
from frogai._model.pictures import art
from frogai._model.pictures.painter import Gesture, Painter
from frogai._model.pictures.pen import INK, PAPER, Pen, Point
from frogai._model.pictures.sheet import PANEL_WIDTH, Sheet
from frogai.games.bullfrogs.setup import HAND_SIZE, ISAAC
from frogai.v1.bullfrogs_pb2 import BullfrogsCard as Card
from frogai.v1.bullfrogs_pb2 import BullfrogsCell, BullfrogsPad, BullfrogsPieces
from frogai.v1.bullfrogs_pb2 import BullfrogsMove as Move
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition as Position

Cell = tuple[int, int]

LOG = (0, 0)
_CELL = 100
_SHORE = 62  # the width of the empty cells round the edge
_CARD = 44  # the width of a card in a hand, with its gap


def colour_names(game: Game) -> tuple[str, ...]:
    return game.seat_names if game.players > 1 else (*game.seat_names, "Isaac")


def cell_of(cell: BullfrogsCell) -> Cell:
    return cell.x, cell.y


def cell_target(cell: Cell) -> str:
    return f"cell:{cell[0]},{cell[1]}"


def kind_of(card: Card) -> str:
    return f"{card.actions}/{card.spaces}" if card.kind == Card.KIND_PLAYER else "?"


def _targets(*cells: BullfrogsCell) -> tuple[str, ...]:
    return tuple(cell_target(cell_of(cell)) for cell in cells)


def _piece_name(piece: int) -> str:
    return "bullfrog" if piece == Move.PIECE_BULLFROG else "frog"


def card_name(card: Card) -> str:
    if card.kind != Card.KIND_PLAYER:
        return "a hidden card"
    return f"{art.counted(card.actions, 'action')}, {card.spaces} spaces"


def _groups(pieces: Iterable[BullfrogsPieces]) -> list[tuple[int, bool, int]]:
    """Each colour's bullfrogs, then its frogs: the colour, whether they are bullfrogs, how many."""
    return [
        (group.colour, is_bullfrog, count)
        for group in pieces
        for is_bullfrog, count in ((True, group.bullfrogs), (False, group.frogs))
        if count > 0
    ]


def _piece(pen: Pen, cell: Cell, at: Point, size: float, colour: int, is_bullfrog: bool) -> None:
    pen = pen.piece(f"{'bull' * is_bullfrog}frog", cell_target(cell), colour)
    art.frog(pen, *at, size, colour, crowned=is_bullfrog)


def _lanes(taken: Iterable[int], wanted: Iterable[int]) -> dict[int, tuple[float, float]]:
    """The middle and the width of each column or row, with room to play round the edge."""
    inner = range(min(taken := list(taken)), max(taken) + 1)
    outer = [inner.start - 1, inner.stop, *wanted]
    lanes, edge = {}, 0.0
    for lane in range(min(outer), max(outer) + 1):
        width: float = _CELL if lane in inner else _SHORE
        lanes[lane] = edge + width / 2, width
        edge += width
    return lanes


class BullfrogsPainter(Painter[Position, Move]):
    def gesture(self, move: Move) -> Gesture:
        match move.WhichOneof("move"):
            case "play":
                card, target = move.play.card, _targets(move.play.target)
                hand = f"hand:{self.position.turn}:{kind_of(card)}"
                return Gesture(f"Play {card_name(card)}", (hand, *target), target)
            case "deploy":
                label = f"Deploy a {_piece_name(move.deploy.piece)}"
                return Gesture(label, _targets(move.deploy.target))
            case "redeploy":
                return Gesture("Redeploy", _targets(move.redeploy.source, move.redeploy.target))
            case "sabotage":
                label = f"Sabotage {self._name(move.sabotage.colour)}'s frog"
                return Gesture(label, _targets(move.sabotage.source, move.sabotage.target))
            case "battle":
                return Gesture("Decide this battle", _targets(move.battle))
            case "jump":
                jump = move.jump
                label = f"Jump {self._name(jump.colour)}'s {_piece_name(jump.piece)}"
                route = _targets(self.position.battle.cell, jump.target)
                return Gesture(label, route[1:], route)
            case "slide":
                return Gesture("Slide", _targets(move.slide.source, move.slide.target))
            case "isaac":
                route = _targets(self.position.isaac, move.isaac)
                return Gesture("Move Isaac", route[1:], route)
            case "draw":
                return Gesture(f"Draw {card_name(move.draw)}")
            case "roll":
                movement = Move.Movement.Name(move.roll.movement).removeprefix("MOVEMENT_")
                return Gesture(f"{movement.title()}, {art.counted(move.roll.actions, 'action')}")
            case _:
                return Gesture("Take no more actions")

    def paint(self, sheet: Sheet) -> None:
        self._pond(sheet)
        scores = self.moment.scores() if self.moment else []
        for colour in self.seats(sheet, len(self.position.players)):
            self._player(sheet, colour, scores[colour] if colour < len(scores) else None)
        if self.position.actions_left and not self.moment:
            sheet.note(f"{art.counted(self.position.actions_left, 'action')} left.")
        if self.position.discarded:
            sheet.note(f"Sunk in a tie: {self._worths(self.position.discarded)}")

    def _name(self, colour: int) -> str:
        names = colour_names(self.game)
        return names[colour % len(names)]

    def _points(self, card: Card) -> int:
        box = self.position.setup.components
        if card.kind == Card.KIND_STARTING:
            return box.starting_pad_points
        kinds = (k for k in box.deck if (k.actions, k.spaces) == (card.actions, card.spaces))
        return next((kind.points for kind in kinds), 0)

    def _worths(self, cards: Iterable[Card]) -> str:
        return " ".join(str(self._points(card)) for card in cards)

    def _census(self, pieces: Iterable[BullfrogsPieces]) -> str:
        counts = [
            art.counted(count, f"{self._name(colour)} {'bull' * is_bullfrog}frog")
            for colour, is_bullfrog, count in _groups(pieces)
        ]
        return ", ".join(counts) or "empty"

    # ---- The pond

    def _pond(self, sheet: Sheet) -> None:
        pads = {cell_of(pad.cell): pad for pad in self.position.pads}
        named = [target[5:].split(",") for target in sheet.wanted if target.startswith("cell:")]
        columns, rows = (
            _lanes((cell[axis] for cell in (LOG, *pads)), (int(cell[axis]) for cell in named))
            for axis in (0, 1)
        )
        width, height = (sum(size for _, size in lanes.values()) for lanes in (columns, rows))
        pen = sheet.board(width, height, art.WATER)
        art.ripples(pen, width, height, _CELL)
        size = 6 + width / 70
        for column, (x, _) in columns.items():
            pen.text(x, size, column, size, opacity=0.55)
        for row, (y, down) in rows.items():
            pen.text(size, y, row, size, opacity=0.55)
            for column, (x, across) in columns.items():
                cell = column, row
                name = f"Open water at {column},{row}"
                if cell == LOG:
                    name = self._log(pen.at(x, y))
                elif cell in pads:
                    name = self._pad(pen.piece("pad", cell_target(cell)).at(x, y), pads[cell])
                pen.spot(cell_target(cell), name, x, y, across - 3, down - 3)
        column, row = cell_of(self.position.isaac)
        if self.position.HasField("isaac") and column in columns and row in rows:
            x, y = columns[column][0] - 22, rows[row][0] + 42
            pen = pen.piece("isaac", cell_target((column, row)))
            pen.box(x, y, 52, 20, art.livery(ISAAC).colour, rx=10, stroke=PAPER, stroke_width=2)
            pen.text(x, y, "Isaac", 15, font_weight=art.BOLD)

    def _log(self, pen: Pen) -> str:
        art.log(pen, 0, 0, 96, 80)
        groups = _groups(self.position.log)
        across = 2 if len(groups) <= 4 else 3
        step, rows = 78 / across, math.ceil(len(groups) / across)
        for index, (colour, is_bullfrog, count) in enumerate(groups):
            row, column = divmod(index, across)
            x, y = (column - across / 2 + 0.3) * step, (row - rows / 2 + 0.5) * step * 0.95
            _piece(pen, LOG, (x, y), step * 0.33, colour, is_bullfrog)
            if count > 1:
                pen.circle(x + step * 0.34, y + step * 0.2, step * 0.24, PAPER)
                pen.text(
                    x + step * 0.34, y + step * 0.2, count, step * 0.38, INK, font_weight=art.BOLD
                )
        if not groups:
            pen.text(-10, 0, "Log", 20, font_weight=art.BOLD)
        return f"The Log: {self._census(self.position.log)}"

    def _pad(self, pen: Pen, pad: BullfrogsPad) -> str:
        position, card = self.position, pad.card
        is_starting = card.kind == Card.KIND_STARTING
        spaces = position.setup.components.starting_pad_spaces if is_starting else card.spaces
        is_sinking = position.HasField("battle") and position.battle.cell == pad.cell
        if position.HasField("played") and position.played == pad.cell:
            pen.circle(0, 0, 50, PAPER)
        if is_sinking:
            pen.circle(0, 0, 50, "none", stroke=PAPER, stroke_width=3, stroke_dasharray="5 8")
        art.lily_pad(pen, 0, 0, 46, "#7fb8a8" if is_sinking else "#c3e39c")
        pieces = [group[:2] for group in _groups(pad.pieces) for _ in range(min(group[2], 16))]
        places = min(max(spaces, len(pieces)), 16)
        radius = min(14, 76 / max(places, 1))
        for place in range(places):
            point = cmath.rect(29, math.tau * (place + 0.5) / places - 0.92)
            if place < len(pieces):
                colour, is_bullfrog = pieces[place]
                size = radius * (1.15 if is_bullfrog else 1)
                _piece(pen, cell_of(pad.cell), (point.real, point.imag), size, colour, is_bullfrog)
            else:
                pen.circle(point.real, point.imag, radius * 0.7, "#4f8a45", opacity=0.6)
        pen.text(0, 0, self._points(card), 22, "#24451f", font_weight=art.BOLD)
        if not is_starting:
            art.emblem(pen, 36, -37, 9, card.colour)
        owner = "Starting" if is_starting else f"{self._name(card.colour).capitalize()}'s"
        return (
            f"{owner} pad at {pad.cell.x},{pad.cell.y}, worth {self._points(card)}, "
            f"with {spaces} spaces: {self._census(pad.pieces)}"
        )

    # ---- The players

    def _player(self, sheet: Sheet, colour: int, score: int | None) -> None:
        player, name = self.position.players[colour], self._name(colour)
        has_turn = colour == self.position.turn and self.position.phase != Position.PHASE_OVER
        pen = sheet.seat_panel(74, colour, name, has_turn=has_turn)
        pen.spot(f"seat:{colour}", f"{name.capitalize()}'s cards and supply", 112, 37, 220, 70)
        is_isaac = colour == self.game.players
        if score is not None:
            label = art.counted(score, "point")
            if self.game.players == 1:
                label = f"score {score}"
            pen.text(218, 18, label, 14, art.GOLD, "end", font_weight=art.BOLD)
        if self.moment:
            art.frog(pen, 20, 45, 7, colour)
            pen.text(31, 45, player.frogs, 13, anchor="start")
        if self.moment and not is_isaac:
            art.frog(pen, 66, 46, 8, colour, crowned=True)
            pen.text(78, 45, player.bullfrogs, 13, anchor="start")
            pen.text(218, 45, f"{player.draw_pile} to draw", 12, art.MUTED, "end")
        lost = f"; lost {art.counted(player.lost_bullfrogs, 'bullfrog')}" * bool(
            player.lost_bullfrogs
        )
        won = f"Won {self._worths(player.score_pile) or 'no pads'}{lost}"
        pen.text(12, 63, won, min(12, 420 / len(won)), art.MUTED, "start")
        left = PANEL_WIDTH - 4 - HAND_SIZE * _CARD
        for kind, alike in groupby(sorted(player.hand, key=kind_of), kind_of):
            cards = list(alike)
            for index, card in enumerate(cards):
                self._card(pen.at(left + _CARD * (index + 0.5), 37), card, colour)
            width, label = _CARD * len(cards), f"In {name}'s hand: {card_name(cards[0])}"
            pen.spot(f"hand:{colour}:{kind}", label, left + width / 2, 37, width, 66)
            left += width

    def _card(self, pen: Pen, card: Card, colour: int) -> None:
        if card.kind != Card.KIND_PLAYER:
            pen.box(0, 0, 40, 62, "#31485a", rx=5, stroke=art.livery(colour).colour)
            art.lily_pad(pen, 0, 0, 12, "#3f5d73", "#587a92")
            return
        pen.box(0, 0, 40, 62, PAPER, rx=5)
        art.lily_pad(pen, 0, -10, 17, "#c3e39c")
        for space in range(min(card.spaces, 8)):
            point = cmath.rect(12, math.tau * (space + 0.5) / card.spaces - 0.92)
            pen.circle(point.real, point.imag - 10, 2.7, "#4f8a45")
        pen.text(0, -10, self._points(card), 13, "#24451f", font_weight=art.BOLD)
        pen.text(0, 16, card.actions, 13, INK, font_weight=art.BOLD)
        pen.text(0, 26, "action" + "s" * (card.actions != 1), 8, INK)


PAINTER = BullfrogsPainter
