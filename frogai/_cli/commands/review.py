"""`frogai review`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from frogai._analysis.grading import DEFAULT_SIMULATIONS
from frogai._analysis.review import turns_to_review
from frogai._base.documents import write_atomically
from frogai._base.errors import require
from frogai._cli import asking
from frogai._cli.options import ComponentsOption, JsonOption, print_json
from frogai._cli.stored import open_game
from frogai._terminal.review import print_review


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
    threads: asking.ThreadsOption = None,
    seed: Annotated[int, typer.Option(help="Another seed gives a second opinion.")] = 0,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page, with pictures.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot the swings, as PNG, SVG or PDF.")
    ] = None,
    server: asking.ServerOption = None,
    tls: asking.TlsOption = False,
    tls_roots: asking.RootsOption = None,
    token: asking.TokenOption = None,
    trusted_network: asking.TrustedOption = False,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Grade each turn of a game from what that seat knew, and show the better turn."""
    record, bots = open_game(file, number, components=components)
    if plot or html:  # their libraries are slow to import
        from frogai._pages import charts
        from frogai._terminal.review_page import draw_swings, page
    if plot:
        charts.check_destination(plot)
    if html:
        require(html.parent.is_dir(), str(html), "cannot be written: there is no such folder")
    turns, _ = turns_to_review(record, seat, "--seat")
    require(turns, str(file), "has no whole turn with a choice to grade")
    with (
        asking.analyst(server, tls_roots or tls, token, trusted_network) as analyst,
        _progress() as progress,
    ):
        task = progress.add_task("Grading", total=len(turns))
        review = analyst.review(
            record,
            seat,
            bot,
            simulations=simulations,
            threads=threads,
            seed=seed,
            on_turn=lambda *_: progress.advance(task),
        )
    review = replace(review, bots=bots)
    try:
        if html:
            write_atomically(html, page(review))
        if plot:
            charts.save(partial(draw_swings, review), plot)
    finally:
        if as_json:
            print_json(review.to_data())
        else:
            print_review(review)


def _progress() -> Progress:
    errors = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
