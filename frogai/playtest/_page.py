"""A playtest's page, and its charts."""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from frogai._base.messages import to_data
from frogai._pages.charts import GREY, svg
from frogai._pages.html import render
from frogai._pages.tables import Table
from frogai.playtest._figures import Key
from frogai.playtest._report import Report, assumed, par_of
from frogai.playtest._tables import comparison, section, summary, title
from frogai.playtest._words import SECTIONS, is_share, spoken

_MOST_BARS = 40
_HISTOGRAMS = {"length": "Turns", "scores": "Score", "margin": "Winner's margin"}
# The fields of a section that are drawn, in order of preference.
_DRAWN = {"seats": ("share", "payoff"), "score_lines": ("points",), "cards": ("worth",)}
_LONG = ("last_effects", "favourites", "moves", "effects")  # these tables are folded away


def page(report: Report) -> str:
    real = [each for each in report.differences if each.is_real]
    rest = [each for each in report.differences if not each.is_real]
    return render(
        "playtest",
        warnings=report.warnings,
        title=title(report),
        summary=summary(report),
        report=report,
        parts=[comparison(report, "What the variant changed", real), *_parts(report)],
        folded=[
            *(section(report, name) for name in _LONG),
            comparison(report, "Within noise", rest),
        ],
        assumed=assumed(report.game),
        setup=json.dumps(to_data(report.game.setup), indent=2),
    )


def _parts(report: Report) -> Iterator[Table | str]:
    figures = [key for setup in report.setups for key in setup.figures]
    for name in (name for name in SECTIONS if name not in _LONG):
        yield section(report, name)
        keys = [key for key in figures if key.section == name and key.field in _DRAWN.get(name, ())]
        if len(keys := list(dict.fromkeys(keys))) > 1:
            yield svg(partial(_intervals, report, keys))
        if not name:
            yield svg(partial(_histograms, report))
        if not name and any(key.section == "favourites" for key in figures):
            yield svg(partial(_favourites, report))


def _legend(report: Report, figure: Figure) -> None:
    if len(report.setups) > 1:
        handles, names = figure.axes[0].get_legend_handles_labels()
        figure.legend(handles, names, loc="outside upper right", ncols=2)


def _intervals(report: Report, keys: list[Key], figure: Figure) -> None:
    """A row for each item, with a dashed line where a balanced game would have it, or at 0."""
    base, count = report.setups[0], len(report.setups)
    if keys[0].section == "cards":
        keys = sorted(keys, key=lambda key: -base.figures[key].value if key in base.figures else 0)
    figure.set_figheight(0.6 + 0.25 * count + (0.18 + 0.08 * count) * len(keys))
    measure = SECTIONS[keys[0].section].fields[keys[0].field]
    axes = figure.add_subplot(xlabel=f"{measure}, with 95% intervals", ylim=(len(keys) - 0.5, -0.5))
    for place, setup in enumerate(report.setups):
        rows = np.array([row for row, key in enumerate(keys) if key in setup.figures])
        intervals = [setup.figures[keys[row]].interval() for row in rows]
        values, lows, highs = np.reshape(intervals, (-1, 3)).T
        rows = rows + 0.3 * (place - (count - 1) / 2)
        axes.errorbar(
            values, rows, xerr=[values - lows, highs - values], fmt="os"[place], label=setup.name
        )
        axes.axvline(par_of(setup, keys[0]) or 0, color=GREY, linestyle="--", linewidth=1)
    axes.set_yticks(range(len(keys)), [spoken(key.name) for key in keys])
    if is_share(report.game, keys[0]):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    _legend(report, figure)


def _histograms(report: Report, figure: Figure) -> None:
    names = [name for name in _HISTOGRAMS if any(each.histograms[name] for each in report.setups)]
    figure.set_size_inches(10, 3)
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(1, len(names), place, xlabel=_HISTOGRAMS[name])
        seen = [value for setup in report.setups for value in setup.histograms[name]]
        width = (max(seen) - min(seen)) // _MOST_BARS + 1
        edges = (np.arange(min(seen), max(seen) + width + 1, width) - 0.5).tolist()
        for setup in report.setups:
            counts = setup.histograms[name]
            shares = [count / counts.total() for count in counts.values()]
            axes.hist(list(counts), edges, weights=shares, alpha=0.6, label=setup.name)
        axes.set_xlim(edges[0] - 2, edges[-1] + 2)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    _legend(report, figure)


def _favourites(report: Report, figure: Figure) -> None:
    about = SECTIONS["favourites"]
    figure.set_figheight(3)
    axes = figure.add_subplot(xlabel=about.column, ylabel=about.fields["share"], ylim=(0, 1))
    axes.set_title(about.title)
    for setup in report.setups:
        curve = {
            k.name: v.interval() for k, v in setup.figures.items() if k.section == "favourites"
        }
        values, lows, highs = np.reshape(list(curve.values()), (-1, 3)).T
        axes.plot(list(curve), values, "o-", label=setup.name)
        axes.fill_between(range(len(curve)), lows, highs, alpha=0.2)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(report, figure)
