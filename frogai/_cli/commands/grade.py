"""`frogai grade`."""

from typing import Annotated

import typer

from frogai._analysis.grading import DEFAULT_SIMULATIONS
from frogai._analysis.review import verdict_data
from frogai._cli import asking
from frogai._cli.options import ComponentsOption, JsonOption, print_json
from frogai._model.words import seat_name
from frogai._rpc.responses import fields_data, report_message
from frogai._terminal.review import print_verdict


def command(
    turn: Annotated[
        list[str], typer.Option(metavar="'MOVE; ...'", help="The turn, or its first moves.")
    ],
    file: asking.FileArgument = None,
    example: asking.ExampleOption = None,
    after: asking.AfterOption = None,
    bot: Annotated[str | None, typer.Option(help="The bot that looks for a better turn.")] = None,
    seconds: Annotated[float | None, typer.Option(help="In all.")] = None,
    simulations: Annotated[
        int | None, typer.Option(help=f"In all. With no other limit, {DEFAULT_SIMULATIONS}.")
    ] = None,
    threads: asking.ThreadsOption = None,
    seed: Annotated[int, typer.Option(help="Another seed gives a second opinion.")] = 0,
    server: asking.ServerOption = None,
    tls: asking.TlsOption = False,
    tls_roots: asking.RootsOption = None,
    token: asking.TokenOption = None,
    trusted_network: asking.TrustedOption = False,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Grade a turn for the seat to move, and show a better one if there is one."""
    with asking.analyst(server, tls_roots or tls, token, trusted_network) as analyst:
        view = asking.view_of(asking.read_moment(file, example, after, components), file or example)
        moves = asking.split_moves(";".join(turn))
        verdict = analyst.grade(
            view, moves, bot, seconds=seconds, simulations=simulations, threads=threads, seed=seed
        )
    if as_json:
        report = fields_data(report_message(verdict.report))
        print_json(verdict_data(view, verdict) | {"report": report})
        return
    console = asking.plain_console()
    print_verdict(console, view, verdict, f"The turn of {seat_name(view.game, view.seat)}")
    asking.print_report(console, verdict.report)
