"""A benchmark as a picture: depth against its cost, or strength against both."""

from pathlib import Path

from frogai._base.errors import FrogaiError, InvalidInputError, require
from frogai._bench.run import Benchmark
from frogai._bench.strength import Strength
from frogai._bench.tables import described

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise FrogaiError("--plot needs matplotlib: install frogai[plot]") from error

_FORMATS = (".png", ".svg", ".pdf")


def check_destination(path: Path) -> None:
    """Refuses a bad path before the benchmark has been waited for."""
    require(path.suffix.lower() in _FORMATS, "--plot", f"must end in {' or '.join(_FORMATS)}")
    require(path.parent.is_dir(), "--plot", f"there is no folder {path.parent}")


def save_plot(found: Benchmark | Strength, path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"{found.game} for {found.players}")
    if isinstance(found, Strength):
        _draw_strength(figure, found)
    else:
        _draw_depths(figure, found)
    try:
        figure.savefig(path)
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None


def _title(axes: Axes, text: str) -> None:
    axes.set_title(text, fontsize="medium", parse_math=False)


def _draw_strength(figure: Figure, strength: Strength) -> None:
    """Steps stand evenly apart, so doubling simulations have a logarithmic axis."""
    panels = figure.subplots(1, len(strength.series), sharey=True)
    for axes, series in zip(panels, strength.series, strict=True):
        places = range(len(series.steps))
        values, margins = zip(
            *((step.strength.value, step.strength.margin) for step in series.steps), strict=True
        )
        axes.errorbar(places, values, margins, fmt="o-", capsize=3)
        axes.set_xticks(places, [f"{s.limit:,}\n{s.seconds * 1000:,.1f}" for s in series.steps])
        axes.set_xlabel(f"{series.option}, and milliseconds a turn")
        axes.grid(alpha=0.3)
        _title(axes, described(series))
    measure = "Mean score" if strength.players == 1 else "Elo over the shallowest"
    panels[0].set_ylabel(f"{measure}, with 95% intervals")


def _draw_depths(figure: Figure, benchmark: Benchmark) -> None:
    expectimax, mcts = figure.add_subplot(121), figure.add_subplot(122)
    for stage in benchmark.stages:
        times = [level.seconds * 1000 for level in stage.expectimax]
        expectimax.plot(times, [level.depth for level in stage.expectimax], "o-", label=stage.name)
        budgets = [reach.simulations for reach in stage.mcts]
        mcts.plot(budgets, [reach.depth for reach in stage.mcts], "o-")
    expectimax.set(xlabel="milliseconds", ylabel="depth, in decisions")
    mcts.set(xlabel="simulations", ylabel="deepest line, in decisions")
    _title(expectimax, described(benchmark.bots.depth))
    _title(mcts, described(benchmark.bots.simulations))
    expectimax.legend()
    for axes in (expectimax, mcts):
        axes.set_xscale("log")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
