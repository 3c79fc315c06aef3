"""`frogai review`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from frogai._analysis.grading import Judge, reviewing_bot
from frogai._analysis.review import Review
from frogai._analysis.turns import split
from frogai._base.errors import require
from frogai._bots.builtin import resolve_bot
from frogai._cli.options import JsonOption, print_json
from frogai._cli.stored import open_game
from frogai._model.words import find_seats, seat_name
from frogai._search.budget import Limits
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
    simulations: Annotated[int, typer.Option(help="For that search.")] = 3200,
    seed: Annotated[int, typer.Option(help="Another seed gives a second opinion.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot the swings, as PNG, SVG or PDF.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Grade each turn of a game from what that seat knew, and show the better turn."""
    record, bots = open_game(file, number)
    bot = bot or reviewing_bot(record.game)
    resolve_bot(record.game, bot, Limits(simulations=simulations))
    if plot:
        check_plot(plot)
    turns, unknown = split(record)
    seats = find_seats(record.game, seat)
    for wanted in seats:
        name = seat_name(record.game, wanted)
        require(wanted not in unknown, "--seat", f"the record lacks what {name} knew")
    turns = [turn for turn in turns if not seats or turn.view.seat in seats]
    require(turns, str(file), "has no whole turn with a choice to grade")

    judge = Judge(bot, simulations, seed)
    errors = Console(stderr=True)
    progress = track(
        turns, "Grading", console=errors, transient=True, disable=not errors.is_terminal
    )
    review = Review(record.end(), bots, judge, list(map(judge.grade, progress)), unknown)
    if as_json:
        print_json(review.to_data())
    else:
        print_review(review)
    if plot:
        save_plot(review, plot)
