"""The frogs, emblems and lily pads that the games share."""

from typing import NamedTuple

from frogai._model.pictures.pen import INK, PAPER, Pen

MUTED = "#a9b8c4"
GOLD = "#ffd257"
WATER = "#1f6580"
BOLD = "bold"


class Livery(NamedTuple):
    """How a seat looks. The emblem tells seats apart where colour does not."""

    colour: str
    on_colour: str
    emblem: str  # an outline, within 10 of the origin


_LIVERIES = (
    Livery("#e5483f", PAPER, "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"),
    Livery("#1f9e54", PAPER, "M0-10L10 7H-10Z"),
    Livery("#3f7df0", PAPER, "M-7-7H7V7H-7Z"),
    Livery("#f7cf35", INK, "M0-10L9 0L0 10L-9 0Z"),
    Livery("#a65ce0", PAPER, "M0-10L3-3H10L4 2L6 9L0 5L-6 9L-4 2L-10-3H-3Z"),
    Livery("#f78b2d", INK, "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z"),
)
_HAUNCHES = "M-5 9L-10 9.5L-8.5 7.5C-12 4-10-1-6 1H6C10-1 12 4 8.5 7.5L10 9.5L5 9Z"
_BODY = "M-1.2-7A3.4 3.4 0 1 0-7-4.5C-9.5 0-7 9.5 0 9.5S9.5 0 7-4.5A3.4 3.4 0 1 0 1.2-7Z"
_EYES = (
    "M-6.7-6.9a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0m9 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0"
)
_PUPILS = "M-4.3-7v.4M4.3-7v.4"
_SMILE = "M-4.5-2.8Q0 0 4.5-2.8"
_CROWN = "M-4-8.5L-5-14L-2-11.5L0-15L2-11.5L5-14L4-8.5Z"
_LEAF = "M3-4L4.5-8.9A10 10 0 1 0 7.4-6.7Z"
_VEINS = "M0 0L-3-8M0 0L-8-3M0 0L-7 5M0 0L0 8.5M0 0L7 5M0 0L8.3-2"


def livery(seat: int) -> Livery:
    return _LIVERIES[seat % len(_LIVERIES)]


def frog(pen: Pen, x: float, y: float, radius: float, seat: int, *, crowned: bool = False) -> None:
    colour, on_colour, outline = livery(seat)
    pen = pen.at(x, y, radius / 10, stroke=INK, stroke_width=0.8)
    if crowned:
        pen.path(_CROWN, GOLD)
    pen.path(_HAUNCHES, colour)
    pen.path(_BODY, colour)
    pen.path(_EYES, "#fff", stroke="none")
    pen.path(_PUPILS, stroke_width=2.2)
    pen.path(_SMILE)
    pen.path(outline, on_colour, stroke="none", transform="translate(0 4) scale(.4)")


def emblem(pen: Pen, x: float, y: float, radius: float, seat: int) -> None:
    colour, on_colour, outline = livery(seat)
    pen = pen.at(x, y, radius / 15)
    pen.circle(0, 0, 15, colour, stroke=INK, stroke_width=1.5)
    pen.path(outline, on_colour)


def lily_pad(
    pen: Pen, x: float, y: float, radius: float, fill: str = "#b5dc8c", rim: str = "#5c9a4c"
) -> None:
    pen = pen.at(x, y, radius / 10)
    pen.path(_LEAF, INK, opacity=0.25, transform="translate(0 .7)")
    pen.path(_LEAF, fill, stroke=rim, stroke_width=0.6)
    pen.line(_VEINS, rim, 0.25, opacity=0.35)


def log(pen: Pen, x: float, y: float, width: float, height: float) -> None:
    pen = pen.at(x, y, stroke="#4d3018", stroke_width=height / 28)
    end, half = height / 6, width / 2
    pen.box(0, 0, width, height, "#96622f", rx=end, ry=height / 2)
    grain = ((-0.8, -0.28, 0.9), (-0.5, 0, 0.95), (-0.75, 0.28, 0.6))
    bark = "".join(f"M{a * half:.1f} {b * height:.1f}h{c * half:.1f}" for a, b, c in grain)
    pen.path(bark, opacity=0.4)
    for size in (1, 0.5):
        pen.add("ellipse", cx=half - end, rx=end * size, ry=height / 2 * size, fill="#e0b67a")


def ripples(pen: Pen, width: float, height: float, step: float) -> None:
    """Small waves, scattered the same way every time."""
    wave = f"q{step / 16:g} {step / 16:g} {step / 8:g} 0t{step / 8:g} 0"
    starts = [
        (
            step * (column + (row * 0.37 + column * 0.21) % 0.7),
            step * (row + 0.2 + column * 0.43 % 0.7),
        )
        for row in range(int(height / step))
        for column in range(int(width / step))
    ]
    pen.line("".join(f"M{x:.0f} {y:.0f}{wave}" for x, y in starts), "#fff", step / 50, opacity=0.14)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
