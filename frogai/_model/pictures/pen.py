"""Builds SVG, and remembers where each thing was drawn."""

import functools
from html import escape
from typing import NamedTuple

from frogai._model.words import printable

Point = tuple[float, float]

INK = "#14202b"
PAPER = "#f7f4ea"


class Spot(NamedTuple):
    """Something that can be clicked or pointed at: its centre and size on the whole sheet."""

    name: str
    x: float
    y: float
    width: float
    height: float
    is_round: bool
    part: int  # of a sheet that is drawn apart: 0 is the board, and 1 the panels


@functools.lru_cache(maxsize=8192)
def _written(keyword: str, value: str | float) -> str:
    text = escape(value) if isinstance(value, str) else f"{value:.4g}"
    return ' {}="{}"'.format(keyword.strip("_").replace("_", "-"), text)


def _opening(tag: str, style: dict[str, str | float]) -> str:
    return f"<{tag}{''.join([_written(*each) for each in style.items()])}"


class Element:
    """One that holds others. Writing markup as it comes is twice as quick as ElementTree."""

    def __init__(self) -> None:
        self.contents: list[str | Element] = []

    def markup(self) -> str:
        return "".join([part if isinstance(part, str) else part.markup() for part in self.contents])

    def wrapped(self, tag: str, **style: str | float) -> str:
        return f"{_opening(tag, style)}>{self.markup()}</{tag}>"


class Pen:
    """Draws into one element, in that element's own coordinates.

    Keywords are presentation attributes, with _ for -.
    """

    def __init__(
        self,
        element: Element,
        spots: dict[str, Spot],
        part: int,
        origin: Point = (0, 0),
        scale: float = 1,
    ) -> None:
        self._element = element
        self._spots = spots
        self._part = part
        self._origin = origin
        self._scale = scale

    def add(self, tag: str, text: str = "", **style: str | float) -> None:
        rest = f">{escape(printable(text), quote=False)}</{tag}>" if text else "/>"
        self._element.contents.append(_opening(tag, style) + rest)

    def _nested(self, **style: str | float) -> Element:
        group = Element()
        self._element.contents += (f"{_opening('g', style)}>", group, "</g>")
        return group

    def group(self, **style: str | float) -> "Pen":
        return Pen(self._nested(**style), self._spots, self._part, self._origin, self._scale)

    def piece(self, name: str, target: str, colour: int | None = None) -> "Pen":
        """A group for something that can move, under the name that effects give it."""
        return self.group(
            data_piece=f"{name} {target}", data_colour="" if colour is None else colour
        )

    def at(self, x: float, y: float, scale: float = 1, **style: str | float) -> "Pen":
        """A pen whose origin is this point, and whose unit is `scale` of this pen's."""
        transform = f"translate({x:.1f} {y:.1f}) scale({scale:.3g})"
        group = self._nested(transform=transform, **style)
        return Pen(group, self._spots, self._part, self._on_sheet(x, y), self._scale * scale)

    def path(self, outline: str, fill: str = "none", **style: str | float) -> None:
        self.add("path", "", d=outline, fill=fill, **style)

    def line(self, outline: str, colour: str, width: float, **style: str | float) -> None:
        self.path(outline, "none", stroke=colour, stroke_width=width, **style)

    def circle(self, x: float, y: float, radius: float, fill: str, **style: str | float) -> None:
        self.add("circle", "", cx=x, cy=y, r=radius, fill=fill, **style)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, **style: str | float
    ) -> None:
        """A rectangle around a centre."""
        left, top = x - width / 2, y - height / 2
        self.add("rect", "", x=left, y=top, width=width, height=height, fill=fill, **style)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float,
        fill: str = PAPER,
        anchor: str = "middle",
        **style: str | float,
    ) -> None:
        """`y` is the middle of a capital letter."""
        y += 0.35 * size
        self.add(
            "text", str(text), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, **style
        )

    def spot(
        self, target: str, name: str, x: float, y: float, width: float, height: float | None = None
    ) -> None:
        """Says where a target is. Without a height it is round."""
        size = width * self._scale, (height or width) * self._scale
        self._spots[target] = Spot(name, *self._on_sheet(x, y), *size, height is None, self._part)

    def _on_sheet(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._scale, self._origin[1] + y * self._scale
