"""`frogai bench`"""

import math
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console

from frogai._base.errors import require, require_range
from frogai._cli.options import (
    ComponentsOption,
    GameArgument,
    JsonOption,
    PlayersOption,
    RulesOption,
    game_from_flags,
    print_json,
)
from frogai._cli.output import optional, resumable
from frogai._model.game import Game
from frogai._search.budget import CEILINGS

if TYPE_CHECKING:
    from frogai._bench.run import Benchmark
    from frogai._bench.strength import Strength

_SECONDS, _DEPTH, _MINUTES = 0.2, 20, 3.0
_MOST_STEPS = 24  # in each series of --strength, which keeps both within a ladder's bots


def command(
    game: GameArgument,
    players: PlayersOption = None,
    option: RulesOption = None,
    components: ComponentsOption = None,
    bot: Annotated[
        list[str] | None,
        optional(
            "TEXT", "The search to measure, such as best. Give two for depth and simulations."
        ),
    ] = None,
    seconds: Annotated[
        float | None, optional("S", "The time for each rate: 0.2. A search gets five times that.")
    ] = None,
    depth: Annotated[int | None, optional("N", "The deepest that expectimax goes.")] = None,
    strength: Annotated[
        bool, typer.Option("--strength", help="Play a ladder: Elo by depth and by simulations.")
    ] = False,
    simulations: Annotated[int | None, optional("N", "--strength: the most simulations.")] = None,
    minutes: Annotated[
        float | None, optional("M", "--strength: how long to play: 3, unless --games is given.")
    ] = None,
    games: Annotated[int | None, optional("N", "--strength: games for each pair: 100.")] = None,
    seed: Annotated[int | None, optional("N", "--strength: settles the deals: 0.")] = None,
    workers: Annotated[int | None, optional("N", "--strength: processes: one a core.")] = None,
    out: Annotated[
        Path | None, optional("DIR", "--strength: keep the ladder here, and resume from it.")
    ] = None,
    plot: Annotated[Path | None, optional("FILE", "Plot the results: PNG, SVG or PDF.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure speed and search depth, or the strength that they buy."""
    from frogai._bench.tables import strength_tables, tables

    rules = game_from_flags(game, players, option, components)
    if depth is not None:
        require_range(depth, 1, _MOST_STEPS if strength else CEILINGS["depth"], "--depth")
    if plot:
        from frogai._bench.plot import draw
        from frogai._pages import charts

        charts.check_destination(plot)
    ladder_flags: dict[str, Any] = {
        "simulations": simulations,
        "minutes": minutes,
        "games": games,
        "seed": seed,
        "workers": workers,
        "out": out,
    }
    found: Benchmark | Strength
    if strength:
        require(seconds is None, "--seconds", "times no game: --strength takes --minutes")
        found = _strength(rules, bot or [], depth, **ladder_flags)
        shown = strength_tables(found)
    else:
        for flag, value in ladder_flags.items():
            require(value is None, f"--{flag}", "needs --strength")
        found = _speed(rules, bot or [], _SECONDS if seconds is None else seconds, depth or _DEPTH)
        shown = tables(found)
    try:
        if plot:
            charts.save(partial(draw, found), plot)
    finally:
        if as_json:
            print_json(asdict(found))
        else:
            Console(highlight=False, markup=False).print(*shown)


def _speed(game: Game, bots: list[str], seconds: float, depth: int) -> "Benchmark":
    from frogai._bench.run import run_benchmark
    from frogai._bench.subjects import choose_subjects

    require_range(seconds, 0.001, 600, "--seconds")
    subjects = choose_subjects(game, bots)
    with Console(stderr=True).status("Starting") as status:
        return run_benchmark(
            game, subjects, seconds, depth, lambda step: status.update(f"Measuring {step}")
        )


def _strength(
    game: Game,
    bots: list[str],
    depth: int | None,
    *,
    simulations: int | None,
    minutes: float | None,
    games: int | None,
    seed: int | None,
    workers: int | None,
    out: Path | None,
) -> "Strength":
    from frogai._bench import strength
    from frogai.ladder._ladder import notes_of
    from frogai.ladder._progress import progress_bar
    from frogai.ladder._run import run_folder
    from frogai.ladder._tables import warnings

    if simulations is not None:
        fewest = strength.FEWEST_SIMULATIONS
        require_range(simulations, fewest, fewest << _MOST_STEPS - 1, "--simulations")
    if minutes is None:
        minutes = _MINUTES if games is None else math.inf
    require(minutes > 0, "--minutes", "must be above zero")
    with resumable(out), run_folder(out, game.name) as folder:
        sweeps = strength.plan_sweeps(game, bots, depth, simulations, folder)
        ladder = strength.ladder_of(game, sweeps, games, seed or 0)
        for note in notes_of(ladder):
            print(note, file=sys.stderr)
        with progress_bar(minutes * 60) as meter:
            results = ladder.run(folder, workers=workers, progress=meter)
        for warning in warnings(results):
            print(warning, file=sys.stderr)
        return strength.strength_of(results, sweeps, folder)
