"""A benchmark as a picture: search depth against its cost."""

from pathlib import Path

from frogai._base.errors import FrogaiError, InvalidInputError, require
from frogai._bench.run import Benchmark

try:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise FrogaiError("--plot needs matplotlib: install frogai[plot]") from error

_FORMATS = (".png", ".svg", ".pdf")


def check_destination(path: Path) -> None:
    """Refuses a bad path before the benchmark has been waited for."""
    require(path.suffix.lower() in _FORMATS, "--plot", f"must end in {' or '.join(_FORMATS)}")
    require(path.parent.is_dir(), "--plot", f"there is no folder {path.parent}")


def save_plot(benchmark: Benchmark, path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"{benchmark.game} for {benchmark.players}")
    expectimax, mcts = figure.add_subplot(121), figure.add_subplot(122)
    for stage in benchmark.stages:
        times = [level.seconds * 1000 for level in stage.expectimax]
        expectimax.plot(times, [level.depth for level in stage.expectimax], "o-", label=stage.name)
        budgets = [reach.simulations for reach in stage.mcts]
        mcts.plot(budgets, [reach.depth for reach in stage.mcts], "o-")
    expectimax.set(title="Expectimax", xlabel="milliseconds", ylabel="depth, in decisions")
    mcts.set(title="MCTS", xlabel="simulations", ylabel="deepest line, in decisions")
    expectimax.legend()
    for axes in (expectimax, mcts):
        axes.set_xscale("log")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    try:
        figure.savefig(path)
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None
