"""`frogai evaluate`."""

from typing import Annotated

import typer
from rich.table import Table

from frogai._analysis.evaluation import Evaluation, default_seat
from frogai._cli import asking
from frogai._cli.options import ComponentsOption, JsonOption, print_json
from frogai._model.state import View
from frogai._model.words import find_seats, payoff_name, payoff_text, seat_name
from frogai._rpc.analysis import evaluation_fields
from frogai._rpc.responses import fields_data


def command(
    file: asking.FileArgument = None,
    example: asking.ExampleOption = None,
    after: asking.AfterOption = None,
    seat: Annotated[
        str | None, typer.Option(help="Whose knowledge to judge by. By default the mover's.")
    ] = None,
    bot: Annotated[str, typer.Option(help="Such as best:weights=FILE.")] = "best",
    seconds: Annotated[float | None, typer.Option(help="With no other limit, 1.")] = None,
    simulations: Annotated[int | None, typer.Option(help="In all.")] = None,
    threads: asking.ThreadsOption = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a search limited by counts.")] = None,
    server: asking.ServerOption = None,
    tls: asking.TlsOption = False,
    tls_roots: asking.RootsOption = None,
    token: asking.TokenOption = None,
    trusted_network: asking.TrustedOption = False,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show each seat's chance of winning and expected score, at any moment."""
    with asking.analyst(server, tls_roots or tls, token, trusted_network) as analyst:
        moment = asking.read_moment(file, example, after, components)
        (viewer,) = [default_seat(moment)] if seat is None else find_seats(moment.game, [seat])
        view = asking.view_of(moment, file or example, viewer)
        evaluation = analyst.evaluate(
            view, bot, seconds=seconds, simulations=simulations, threads=threads, seed=seed
        )
    if as_json:
        print_json(fields_data(evaluation_fields(view, evaluation)))
    else:
        _print_evaluation(view, evaluation)


def _print_evaluation(view: View, evaluation: Evaluation) -> None:
    game, console = view.game, asking.plain_console()
    console.print(view, soft_wrap=True)
    console.print(f"\nAs far as {seat_name(game, view.seat)} can tell:", style="bold")
    table = Table("Seat", box=None, pad_edge=False)
    for heading in (payoff_name(game).capitalize(), "Score now", "Expected score"):
        table.add_column(heading, justify="right")
    rows = zip(game.seat_names, evaluation.payoffs, view.scores(), evaluation.scores, strict=True)
    for name, payoff, now, expected in rows:
        table.add_row(name, payoff_text(game, payoff), str(now), f"{expected:.1f}")
    console.print(table)
    if game.players > 1:
        console.print(f"The chance of a draw is {evaluation.draw:.0%}.")
    asking.print_report(console, evaluation.report)
