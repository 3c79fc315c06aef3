"""Moves drawn over a picture, as rings, arrows and badges."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from frogai._model.pictures.art import BOLD, GOLD
from frogai._model.pictures.pen import INK, PAPER, Spot
from frogai._model.pictures.sheet import Sheet

Route = tuple[str, ...]  # the targets that a move passes through

_BADGE = 18  # high
_ATTACK = "#ff5747"
_HEAD = 11  # of an arrow


class Marks:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._arrows = [pen.group(pointer_events="none") for pen in sheet.pens]
        self._badges = [pen.group(pointer_events="none", font_weight=BOLD) for pen in sheet.pens]
        self._stacked: Counter[Spot] = Counter()

    def trail(self, routes: Sequence[Route]) -> None:
        for route in routes:
            self._mark(route, PAPER, 2)

    def attack(self, route: Route) -> None:
        self._mark(route, _ATTACK, 4)

    def line(self, routes: Sequence[Route]) -> None:
        for number, route in enumerate(routes, 1):
            if spot := self._mark(route, GOLD, 4):
                across = self._stacked[spot] * _BADGE - 0.36 * spot.width
                self._badge(spot, across, -0.36 * spot.height, str(number), GOLD)

    def _mark(self, route: Route, colour: str, width: float) -> Spot | None:
        """Returns where the route ends, if that is in the picture."""
        spots = [self._sheet.spots[target] for target in route if target in self._sheet.spots]
        if not spots:
            return None
        _, x, y, across, down, is_round, part = spots[-1]
        radius = across / 2 if is_round else 6
        self._arrows[part].box(
            x, y, across, down, "none", rx=radius, stroke=colour, stroke_width=width / 1.6
        )
        if outline := arrows(self._sheet.spots, route):
            self._arrows[0].line(outline, INK, width + 3, opacity=0.7)
            self._arrows[0].line(outline, colour, width)
        return spots[-1]

    def _badge(self, spot: Spot, across: float, down: float, text: str, colour: str) -> None:
        self._stacked[spot] += 1
        pen, width = self._badges[spot.part], max(_BADGE, 7 * len(text) + 6)
        x = min(max(spot.x + across, width / 2), self._sheet.widths[spot.part] - width / 2)
        y = max(spot.y + down, _BADGE / 2)
        pen.box(x, y, width, _BADGE, colour, rx=_BADGE / 2, stroke=INK, stroke_width=1.5)
        pen.text(x, y, text, 12, INK)


def arrows(spots: Mapping[str, Spot], route: Route) -> str:
    """An outline along as much of a route as lies on the board."""
    drawn = [spots[target] for target in route if target in spots and not spots[target].part]
    legs = (leg for leg in pairwise(drawn) if leg[0] != leg[1])
    return "".join(_arrow(*leg) for leg in legs if not any(map(_is_region, leg)))


def _is_region(spot: Spot) -> bool:
    """A strip at the edge, such as the Aether, which an arrow would cross the whole board for."""
    return spot.width > 3 * spot.height


def _arrow(start: Spot, end: Spot) -> str:
    """It bows to its left, so that a way there and a way back do not overlap."""
    tail, tip = complex(start.x, start.y), complex(end.x, end.y)
    bow = (tail + tip) / 2 - 0.14j * (tip - tail)
    tail += _unit(bow - tail) * min(start.width, start.height) * 0.22
    tip += _unit(bow - tip) * min(end.width, end.height) * 0.18
    left, right = (tip + _unit(bow - tip) * _HEAD * complex(0.87, side) for side in (0.5, -0.5))
    points = (f"{point.real:.1f} {point.imag:.1f}" for point in (tail, bow, tip, left, tip, right))
    return "M{}Q{} {}M{}L{}L{}".format(*points)


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or math.inf)
