"""`frogai review`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from frogai._analysis.grading import DEFAULT_SIMULATIONS
from frogai._analysis.review import review, turns_to_review
from frogai._base.errors import require
from frogai._cli.options import JsonOption, print_json
from frogai._cli.stored import open_game
from frogai._terminal.review import print_review
from frogai._terminal.review_plot import check_plot, save_plot


def command(
    file: Annotated[
        Path, typer.Argument(metavar="RECORD", help="A game record, or a ladder's folder.")
    ],
    number: Annotated[
        int | None, typer.Option("--game", help="Which of a ladder's games, from 1.")
    ] = None,
    seat: Annotated[
        list[str] | None, typer.Option(help="Grade only this colour or seat. May be repeated.")
    ] = None,
    bot: Annotated[str | None, typer.Option(help="The bot that looks for a better turn.")] = None,
    simulations: Annotated[int, typer.Option(help="For each turn, in all.")] = DEFAULT_SIMULATIONS,
    seed: Annotated[int, typer.Option(help="Another seed gives a second opinion.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot the swings, as PNG, SVG or PDF.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Grade each turn of a game from what that seat knew, and show the better turn."""
    record, bots = open_game(file, number)
    if plot:
        check_plot(plot)
    turns, _ = turns_to_review(record, seat, "--seat")
    require(turns, str(file), "has no whole turn with a choice to grade")
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Grading", total=len(turns))
        result = review(
            record,
            seat,
            bot,
            simulations=simulations,
            seed=seed,
            on_turn=lambda *_: progress.advance(task),
        )
    result = replace(result, bots=bots)
    if as_json:
        print_json(result.to_data())
    else:
        print_review(result)
    if plot:
        save_plot(result, plot)
