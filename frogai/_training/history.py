"""What the matches of a run showed, and its chart of strength against time."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from frogai._training.gate import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Z = 1.96
_WIDEST_LEAD = 0.99  # a clean sweep has no finite Elo


class Match(NamedTuple):
    round: int
    seconds: float  # since the run began, less any time that it stood still
    result: Result


def describe(result: Result, *, is_solitaire: bool) -> str:
    if is_solitaire:
        lead = f"leads by {result.lead:+.2f} ± {_Z * result.error:.2f} points"
        raw = f"{result.raw_lead:+.2f}"
    else:
        lead = f"scores {(1 + result.lead) / 2:.1%} ± {_Z * result.error / 2:.1%}"
        raw = f"{(1 + result.raw_lead) / 2:.1%}"
    fate = "and replaces the weights" if result.won else "which is not enough"
    return f"the candidate {lead} in {result.games:,} games ({raw} with luck left in), {fate}"


def plot(matches: Sequence[Match], path: Path, *, is_solitaire: bool) -> None:
    from frogai._pages import charts

    charts.save(partial(_draw, matches, is_solitaire), path)


def _elo(lead: float) -> float:
    return 800 / math.log(10) * math.atanh(min(max(lead, -_WIDEST_LEAD), _WIDEST_LEAD))


def _draw(matches: Sequence[Match], is_solitaire: bool, figure: "Figure") -> None:
    """Each candidate stands above the weights that it met by as much as it beat them."""
    strength = float if is_solitaire else _elo
    minutes = [match.seconds / 60 for match in matches]
    kept, bars = [0.0], []
    for _, _, result in matches:
        bars.append([kept[-1] + strength(result.lead + z * result.error) for z in (-_Z, 0, _Z)])
        kept.append(bars[-1][1] if result.won else kept[-1])
    unit = "Points" if is_solitaire else "Elo"
    axes = figure.add_subplot(xlabel="Minutes of training", ylabel=f"{unit} over the first weights")
    axes.step([0, *minutes], kept, where="post", label="The weights")
    margins = [[value - low for low, value, _ in bars], [high - value for _, value, high in bars]]
    values = [value for _, value, _ in bars]
    axes.errorbar(minutes, values, margins, fmt="o", label="Candidates, with 95% intervals")
    figure.legend(loc="outside upper center", ncols=2)
