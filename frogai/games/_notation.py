"""The short forms that the games' files share. Each turns a text into plain data."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from frogai._base.errors import InvalidInputError, quote, unknown
from frogai.games._grid import Point

CELL = r"\(?(-?\d+),(-?\d+)\)?"


def tidy(text: str) -> str:
    """In lower case, with single spaces, and none beside a comma, a slash or a bracket."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").lower()
    return re.sub(r"(?<=[(,/]) | (?=[),/])", "", " ".join(text.split()))


def parts_of(text: str, pattern: str, example: str) -> Sequence[str]:
    """The groups of a pattern that the whole text must match. One that is absent is empty."""
    match = re.fullmatch(pattern, tidy(text))
    if match is None:
        raise InvalidInputError("", f"expected {example}, not {quote(text)}")
    return match.groups("")


def cell(text: str) -> dict[str, str]:
    x, y = parts_of(text, CELL, "a cell such as '0,1'")
    return {"x": x, "y": y}


def point_text(point: Point) -> str:
    return f"{point.x},{point.y}"


def seat_reader(names: Sequence[str], **aliases: int) -> Callable[[str], object]:
    """Reads a seat's name. A number is left as it is."""
    seats: Mapping[str, int] = {name: seat for seat, name in enumerate(names)} | aliases

    def read(text: str) -> object:
        name = tidy(text)
        if name in seats:
            return seats[name]
        if name[:1].isalpha():
            raise InvalidInputError("", unknown("colour", name, seats))
        return text

    return read
