"""Plots of results, as SVG trees. Names enter them only as text nodes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from frogai.ladder._ratings import Estimate
from frogai.ladder._results import Results, SprtResult, Standing
from frogai.ladder._sweep import Sweep

_WIDTH, _HEIGHT = 720, 340
_MARGIN, _AXIS_ROOM, _ROW = 24, 56, 28
_LETTER_WIDTH = 7.8
_LONGEST_LABEL = 40  # characters
_MOST_LABELS = 10  # along one axis
_INK, _GRID, _GREEN, _RED = "#24292f", "#dde2e6", "#1f7a4d", "#b5452f"


@dataclass(frozen=True)
class _Scale:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def fitting(cls, values: Sequence[float], start: float, end: float) -> "_Scale":
        room = (max(values) - min(values)) / 20 or 1
        return cls(min(values) - room, max(values) + room, start, end)

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self) -> list[float]:
        least = (self.high - self.low) / 8
        power = 10 ** math.floor(math.log10(least))
        step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high // step) + 1)]


class _Canvas:
    def __init__(self, title: str, height: float) -> None:
        self.bottom = height - _AXIS_ROOM
        self.svg = Element(
            "svg",
            {"font-family": "sans-serif", "font-size": "13", "fill": _INK, "role": "img"},
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_WIDTH} {height}",
            width=str(_WIDTH),
        )
        self.add("title").text = title
        self.add("rect", width="100%", height="100%", fill="white")

    def add(self, tag: str, **attributes: str | float) -> Element:
        written = {
            key.replace("_", "-"): value if isinstance(value, str) else f"{value:.1f}"
            for key, value in attributes.items()
        }
        return SubElement(self.svg, tag, written)

    def text(self, x: float, y: float, words: str, anchor: str = "middle") -> Element:
        label = self.add("text", x=x, y=y, dy="0.35em", text_anchor=anchor)
        label.text = words
        return label

    def line(self, points: Iterable[tuple[float, float]], colour: str, width: float = 1) -> None:
        listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.add("polyline", points=listed, fill="none", stroke=colour, stroke_width=width)

    def dot(self, x: float, y: float) -> None:
        self.add("circle", cx=x, cy=y, r=4.5, fill=_GREEN)

    def across(self, scale: _Scale, marks: Iterable[tuple[float, str]], label: str) -> None:
        for value, words in marks:
            self.line([(scale(value), _MARGIN), (scale(value), self.bottom)], _GRID)
            self.text(scale(value), self.bottom + 14, words)
        self.text((scale.start + scale.end) / 2, self.bottom + 38, label)

    def upward(self, values: Sequence[float], label: str) -> _Scale:
        scale, left = _Scale.fitting(values, self.bottom, _MARGIN), _AXIS_ROOM + _MARGIN
        for value, words in _numbered(scale.ticks()):
            self.line([(left, scale(value)), (_WIDTH - _MARGIN, scale(value))], _GRID)
            self.text(left - 8, scale(value), words, "end")
        middle = (self.bottom + _MARGIN) / 2
        self.text(18, middle, label).set("transform", f"rotate(-90 18 {middle})")
        return scale


def plots(results: Results) -> dict[str, Element]:
    """Every plot that these results call for, by a name for its file."""
    drawn = {"standings": _standings(results)}
    if results.sweep:
        drawn["sweep"] = _sweep(results, results.sweep)
    if results.sprt:
        drawn["sprt"] = _sprt(results.sprt)
    return drawn


def _numbered(values: Iterable[float]) -> list[tuple[float, str]]:
    return [(value, f"{value:,.10g}") for value in values]


def _short(name: str) -> str:
    """Names tend to differ at their ends, so it is the middle that goes."""
    half = _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def _span(standing: Standing) -> tuple[float, float, float]:
    estimate = standing.elo or standing.score or Estimate(0.0)
    if estimate.low is None or estimate.high is None:
        return estimate.value, estimate.value, estimate.value
    return estimate.low, estimate.value, estimate.high


def _measure(results: Results) -> str:
    return "Mean score" if results.players == 1 else f"Elo over {_short(results.anchor)}"


def _standings(results: Results) -> Element:
    spans = [_span(standing) for standing in results.standings]
    names = [_short(standing.name) for standing in results.standings]
    label = f"{_measure(results)}, with 95% intervals"
    canvas = _Canvas(label, _MARGIN + _ROW * len(spans) + _AXIS_ROOM)
    left = _MARGIN + _LETTER_WIDTH * max(map(len, names))
    x = _Scale.fitting([end for span in spans for end in span], left, _WIDTH - _MARGIN)
    canvas.across(x, _numbered(x.ticks()), label)
    for row, (name, (low, value, high)) in enumerate(zip(names, spans, strict=True)):
        y = _MARGIN + _ROW * (row + 0.5)
        canvas.text(left - 8, y, name, "end")
        canvas.line([(x(low), y), (x(high), y)], _GREEN, 2)
        canvas.dot(x(value), y)
    return canvas.svg


def _sweep(results: Results, sweep: Sweep) -> Element:
    """The values stand evenly apart, so a doubling sweep has a logarithmic axis."""
    spans = [_span(results.standing(name)) for name in results.bots[: len(sweep.values)]]
    canvas = _Canvas(f"{_measure(results)} against {sweep.option}", _HEIGHT)
    x = _Scale(-0.5, len(spans) - 0.5, _AXIS_ROOM + _MARGIN, _WIDTH - _MARGIN)
    unit = "Mean score" if results.players == 1 else "Elo"
    y = canvas.upward([end for span in spans for end in span], unit)
    marks = list(enumerate(sweep.values))[:: math.ceil(len(spans) / _MOST_LABELS)]
    canvas.across(x, marks, sweep.option)
    canvas.text(x.end, _MARGIN / 2, f"{_measure(results)}, with 95% intervals", "end")
    canvas.line([(x(place), y(span[1])) for place, span in enumerate(spans)], _GREEN)
    for place, (low, value, high) in enumerate(spans):
        canvas.line([(x(place), y(low)), (x(place), y(high))], _GREEN, 2)
        canvas.dot(x(place), y(value))
    return canvas.svg


def _sprt(sprt: SprtResult) -> Element:
    canvas = _Canvas("The sequential test, deal by deal", _HEIGHT)
    x = _Scale(0, max(sprt.trace[-1][0], 8), _AXIS_ROOM + _MARGIN, _WIDTH - _MARGIN)
    y = canvas.upward([*sprt.bounds, sprt.llr], "Log-likelihood ratio")
    canvas.across(x, _numbered(x.ticks()), "Games")
    for bound, words, shift in (
        (sprt.bounds[0], f"H0: {sprt.elo0:g} Elo", -12),
        (sprt.bounds[1], f"H1: {sprt.elo1:g} Elo", 12),
    ):
        canvas.line([(x.start, y(bound)), (x.end, y(bound))], _RED, 1.5)
        canvas.text(x.start + 6, y(bound) + shift, words, "start")
    canvas.line([(x(games), y(llr)) for games, llr in sprt.trace], _GREEN, 2)
    return canvas.svg
