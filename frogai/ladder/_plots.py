"""The charts of a ladder's results."""

from collections.abc import Sequence
from functools import partial

from matplotlib.figure import Figure

from frogai._pages.charts import RED, svg
from frogai.ladder._ratings import Estimate
from frogai.ladder._results import Results, SprtResult, Standing
from frogai.ladder._sweep import Sweep

_LONGEST_LABEL = 40  # characters
_MOST_LABELS = 10  # along one axis


def plots(results: Results) -> dict[str, str]:
    """The SVG of every chart that these results call for, by a name for its file."""
    drawn = {"standings": svg(partial(_standings, results))}
    if results.sweep:
        drawn["sweep"] = svg(partial(_sweep, results, results.sweep))
    if results.sprt:
        drawn["sprt"] = svg(partial(_sprt, results.sprt))
    return drawn


def _short(name: str) -> str:
    """Names tend to differ at their ends, so it is the middle that goes."""
    half = _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def _strengths(standings: Sequence[Standing]) -> tuple[list[float], list[float]]:
    estimates = [each.elo or each.score or Estimate(0.0) for each in standings]
    return [each.value for each in estimates], [each.margin for each in estimates]


def _measure(results: Results) -> str:
    measure = "Mean score" if results.players == 1 else f"Elo over {_short(results.anchor)}"
    return f"{measure}, with 95% intervals"


def _standings(results: Results, figure: Figure) -> None:
    (values, margins), rows = _strengths(results.standings), range(len(results.standings))
    figure.set_figheight(0.8 + 0.3 * len(rows))
    axes = figure.add_subplot(xlabel=_measure(results), ylim=(len(rows) - 0.5, -0.5))
    axes.errorbar(values, rows, xerr=margins, fmt="o")
    axes.set_yticks(rows, [_short(each.name) for each in results.standings])


def _sweep(results: Results, sweep: Sweep, figure: Figure) -> None:
    """The values stand evenly apart, so a doubling sweep has a logarithmic axis."""
    places, step = range(len(sweep.values)), -(-len(sweep.values) // _MOST_LABELS)
    swept = [results.standing(results.bots[place]) for place in places]
    axes = figure.add_subplot(xlabel=sweep.option, title=_measure(results))
    axes.errorbar(places, *_strengths(swept), fmt="o-")
    axes.set_xticks(places[::step], sweep.values[::step])


def _sprt(sprt: SprtResult, figure: Figure) -> None:
    axes = figure.add_subplot(xlabel="Games", ylabel="Log-likelihood ratio")
    axes.plot(*zip(*sprt.trace, strict=True))
    for name, elo, bound in zip(("H0", "H1"), (sprt.elo0, sprt.elo1), sprt.bounds, strict=True):
        axes.axhline(bound, color=RED)
        axes.annotate(f"{name}: {elo:g} Elo", (0, bound), (0, 4), textcoords="offset points")
