"""Sweeps: one bot at several values of one option."""

import math
import re
from dataclasses import dataclass

from frogai._base.errors import quote, require

_MOST_VALUES = 32
_NUMBER = r"(\d{1,12}(?:\.\d{1,12})?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:([x+]){_NUMBER})?")


@dataclass(frozen=True)
class Sweep:
    option: str
    values: tuple[str, ...]


def parse_sweep(text: str) -> Sweep:
    """Reads `depth=1..6`, `depth=2..8+2`, `simulations=100..3200x2` or `eval=rollout,heuristic`."""
    option, _, listed = "".join(text.split()).partition("=")
    example = "such as depth=1..6, simulations=100..3200x2 or worlds=1,4,16"
    require(option.isidentifier() and listed, "", f"expected a sweep {example}, not {quote(text)}")
    if found := _RANGE.fullmatch(listed.lower()):
        values = _range(float(found[1]), float(found[2]), found[3] == "x", float(found[4] or 1))
    else:
        require(".." not in listed, "", f"expected a range {example}, not {quote(text)}")
        values = [value for value in listed.split(",") if value]
    require(len(set(values)) == len(values), "", f"{quote(text)} repeats a value")
    require(
        2 <= len(values) <= _MOST_VALUES, "", f"{quote(text)} must give 2 to {_MOST_VALUES} values"
    )
    return Sweep(option, tuple(values))


def _range(value: float, last: float, multiply: bool, step: float) -> list[str]:
    values: list[str] = []
    while (value < last or math.isclose(value, last)) and len(values) <= _MOST_VALUES:
        values.append(f"{value:.12g}")
        value = value * step if multiply else value + step
    return values
