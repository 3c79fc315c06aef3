"""A benchmark as a picture: depth against its cost, or strength against both."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from frogai._bench.run import Benchmark
from frogai._bench.strength import Strength
from frogai._bench.tables import described


def draw(found: Benchmark | Strength, figure: Figure) -> None:
    figure.set_size_inches(10, 4)
    figure.suptitle(f"{found.game} for {found.players}")
    if isinstance(found, Strength):
        _draw_strength(figure, found)
    else:
        _draw_depths(figure, found)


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
        axes.set_title(described(series))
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
    expectimax.set_title(described(benchmark.bots.depth))
    mcts.set_title(described(benchmark.bots.simulations))
    expectimax.legend()
    for axes in (expectimax, mcts):
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.xaxis.set_minor_formatter("")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
