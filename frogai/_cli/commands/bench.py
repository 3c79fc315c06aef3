"""`frogai bench`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from frogai._base.errors import require_range
from frogai._bench.run import run_benchmark
from frogai._bench.tables import tables
from frogai._cli.options import (
    ComponentsOption,
    GameArgument,
    JsonOption,
    PlayersOption,
    RulesOption,
    game_from_flags,
    print_json,
)
from frogai._search.budget import CEILINGS


def command(
    game: GameArgument,
    players: PlayersOption = None,
    option: RulesOption = None,
    components: ComponentsOption = None,
    seconds: Annotated[
        float, typer.Option(help="The time for each rate. Each search gets five times as long.")
    ] = 0.2,
    depth: Annotated[int, typer.Option(help="The deepest that expectimax goes.")] = 20,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot depth against cost: PNG, SVG or PDF.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure speed and search depth on an opening, a middle and a late position."""
    rules = game_from_flags(game, players, option, components)
    require_range(seconds, 0.001, 600, "--seconds")
    require_range(depth, 1, CEILINGS["depth"], "--depth")
    if plot:
        from frogai._bench.plot import check_destination, save_plot

        check_destination(plot)
    with Console(stderr=True).status("Starting") as status:
        benchmark = run_benchmark(
            rules, seconds, depth, lambda step: status.update(f"Measuring {step}")
        )
    if as_json:
        print_json(asdict(benchmark))
    else:
        Console(highlight=False, markup=False).print(*tables(benchmark))
    if plot:
        save_plot(benchmark, plot)
