"""The page that a game is drawn on: a board, panels beside or under it, and a layer of targets."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from frogai._model.pictures import art
from frogai._model.pictures.pen import INK, PAPER, Element, Pen, Spot
from frogai._model.words import printable

PANEL_WIDTH = 364
_WIDE_BOARD = 560
_TALLEST = 1.15  # a part of the board, in widths
_GAP = 5
_PANEL = "#22323f"


@dataclass(frozen=True)
class Choice:
    """A move or an edit, and the clicks that make it."""

    text: str
    label: str  # for a button; it tells apart the choices that have the same path
    path: tuple[str, ...] = ()  # the targets to click, in order
    cost: str = ""
    group: str = ""  # a heading for its button
    card: str = ""  # the card whose text goes with it
    route: tuple[str, ...] = ()  # the targets that its arrow joins


@dataclass(frozen=True)
class Drawing:
    svg: str
    choices: list[Choice]
    targets: dict[str, str]  # the accessible name of each
    cards: dict[str, str]  # the text of each card that is shown or on offer
    spots: dict[str, Spot]  # every place that is drawn
    panels: str  # a picture of their own, if they are drawn apart from the board
    backdrop: str  # the colour round the board


class Sheet:
    """With `apart` the board and the panels are two pictures, for a page to lay out."""

    def __init__(
        self, *, narrow: bool = False, apart: bool = False, wanted: Collection[str] = ()
    ) -> None:
        self.narrow = narrow
        self.wanted = wanted  # the targets that will be clicked or marked
        self.spots: dict[str, Spot] = {}
        self.cards: set[str] = set()
        self._roots = [Element() for _ in range(1 + apart)]
        pens = [Pen(root, self.spots, part) for part, root in enumerate(self._roots)]
        if not apart:
            pens[0].add("rect", width="100%", height="100%", rx=10, fill=INK)
        font = "Helvetica, Arial, sans-serif"
        self.pens = [
            pen.group(font_family=font, stroke_linecap="round", stroke_linejoin="round")
            for pen in pens
        ]
        self._backdrop = ""
        self._board_width = PANEL_WIDTH if narrow else _WIDE_BOARD
        self._margin = 0 if apart else _GAP
        is_stacked = narrow and not apart
        self._panels_left = 1 if apart else _GAP if narrow else _WIDE_BOARD + 2 * _GAP
        self.widths = [self._panels_left + PANEL_WIDTH + max(self._margin, 1)]  # of each part
        self.widths[:0] = [self._board_width] * apart
        self._bottoms: list[float] = [_GAP] if is_stacked else [self._margin, max(self._margin, 1)]

    def board(self, width: float, height: float, fill: str) -> Pen:
        """A pen for a part of the board of this size, which is scaled to fit its column."""
        scale = min(self._board_width / width, self._board_width * _TALLEST / height)
        top, middle = self._bottoms[0], self._margin + self._board_width / 2
        height *= scale
        if self._margin:
            self.pens[0].box(middle, top + height / 2, self._board_width, height, fill, rx=8)
        self._backdrop = self._backdrop or fill
        self._bottoms[0] += height + self._margin
        return self.pens[0].at(middle - width * scale / 2, top, scale)

    def panel(self, height: float, outline: str = "none") -> Pen:
        pen = self.pens[-1].at(self._panels_left, self._bottoms[-1])
        pen.box(PANEL_WIDTH / 2, height / 2, PANEL_WIDTH, height, _PANEL, rx=8, stroke=outline)
        self._bottoms[-1] += height + _GAP
        return pen

    def seat_panel(self, height: float, seat: int, name: str, *, has_turn: bool) -> Pen:
        """A panel headed by a seat's frog and name."""
        pen = self.panel(height, art.GOLD if has_turn else "none")
        art.frog(pen, 22, 19, 12, seat)
        pen.text(41, 18, name.capitalize(), 15, anchor="start", font_weight=art.BOLD)
        if has_turn:
            pen.path("M0 11l7 7l-7 7Z", art.GOLD)
        return pen

    def note(self, text: str) -> None:
        """A panel that holds only words."""
        lines = textwrap.wrap(text, 54)
        pen = self.panel(12 + 17 * len(lines))
        for row, line in enumerate(lines):
            pen.text(10, 14.5 + 17 * row, line, 13, anchor="start")

    def caption(self, heading: str, sentences: Sequence[str]) -> None:
        """Words at the foot of the shorter column."""
        column = self._bottoms.index(min(self._bottoms))
        left = _GAP + column * (self._board_width + _GAP)
        letters = int((PANEL_WIDTH if column else self._board_width) / 7.3)
        y = self._bottoms[column] + 14
        for text in (heading, *sentences):
            weight = art.BOLD if text is heading else "normal"
            for line in textwrap.wrap(text, letters):
                self.pens[0].text(left + 10, y, line, 14, PAPER, "start", font_weight=weight)
                y += 20
        self._bottoms[column] = y

    def svg(self, role: str, label: str, part: int = 0) -> str:
        bottom = self._bottoms[part] if self._roots[1:] else max(self._bottoms)
        width, height = f"{self.widths[part]}", f"{bottom:.0f}"
        return self._roots[part].wrapped(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            role=role,
            aria_label=printable(label),
        )

    def drawing(self, label: str, choices: Sequence[Choice], cards: dict[str, str]) -> Drawing:
        """Lays the choices' targets on top. A path skips what is not drawn, like a hidden card."""
        choices = [
            replace(choice, path=tuple(filter(self.spots.__contains__, choice.path)))
            for choice in choices
        ]
        used = {target for choice in choices for target in choice.path}
        targets = {target: spot for target, spot in self.spots.items() if target in used}
        for target, spot in targets.items():
            self._target(target, spot)
        shown = self.cards | {choice.card for choice in choices}
        return Drawing(
            self.svg("group", label),
            choices,
            {target: spot.name for target, spot in targets.items()},
            {name: text for name, text in cards.items() if name in shown},
            self.spots,
            self.svg("group", "The players", 1) if self._roots[1:] else "",
            self._backdrop,
        )

    def _target(self, target: str, spot: Spot) -> None:
        name, x, y, width, height, is_round, part = spot
        pen = self.pens[part].group(class_="target", data_target=target, aria_label=name)
        pen.box(x, y, width, height, "transparent", rx=width / 2 if is_round else 6, class_="halo")
        outlined = {"stroke": INK, "stroke_width": "4", "paint_order": "stroke"}
        x, y, size = x + width * 0.28, y - height * 0.26, 10 if self.narrow else 13
        pen.text(x, y, "", size, art.GOLD, class_="note", pointer_events="none", **outlined)
