"""`frogai hint`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from frogai._analysis.hint import Hint, Report, require_decision, suggest
from frogai._base.documents import write_atomically
from frogai._base.errors import InvalidInputError, in_file, require, within
from frogai._cli.options import ComponentsOption, JsonOption, print_json
from frogai._model import pictures
from frogai._model.records import load_example, load_record
from frogai._model.state import View
from frogai._rpc.responses import fields_data, hint_fields, turn_messages


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A position file or a game record.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="GAME", help="Use a game's example position instead.")
    ] = None,
    bot: Annotated[str, typer.Option(help="Such as mcts:eval=rollout.")] = "best",
    seconds: Annotated[float | None, typer.Option(help="With no other limit, 1.")] = None,
    simulations: Annotated[int | None, typer.Option(help="For the whole turn.")] = None,
    depth: Annotated[int | None, typer.Option(help="In decisions, for expectimax.")] = None,
    threads: Annotated[int | None, typer.Option(help="By default 1.")] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a search limited by counts.")] = None,
    candidates: Annotated[int, typer.Option(help="The most turns to list.")] = 3,
    server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Ask a server, and do not search here.")
    ] = None,
    tls: Annotated[bool, typer.Option("--tls", help="Reach the server by TLS.")] = False,
    tls_roots: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The same, trusting these certificates.")
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="FROGAI_TOKEN", help="The server's bearer token.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the best turn, as SVG.")
    ] = None,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the best turns for the seat to move."""
    require(server or not (tls or tls_roots), "--tls", "needs --server")
    view = _read_view(file, example, components)
    search: dict[str, Any] = {
        "seconds": seconds,
        "simulations": simulations,
        "depth": depth,
        "threads": threads,
        "seed": seed,
        "candidates": candidates,
    }
    if server is None:
        hint = suggest(view, bot, **search)
    else:
        from frogai.client import Client

        with Client(server, tls=tls_roots or tls, token=token) as client:
            hint = client.suggest(view, bot, **search)
    if as_json:
        print_json(fields_data(hint_fields(view, hint)))
    else:
        _print_hint(view, hint)
    if picture:  # last, so that a bad path loses no search
        write_atomically(picture, pictures.picture(view, hint.turn))


def _read_view(file: Path | None, example: str | None, components: Path | None) -> View:
    if file is not None and example is None:
        record = load_record(file, components=components)
    elif example is not None and file is None:
        record = load_example(example, components=components)
    else:
        raise InvalidInputError("", "give either a position FILE or --example GAME")
    moment = record.end()
    with in_file(file or example), within("position"):
        return moment.view(require_decision(moment))


def _print_hint(view: View, hint: Hint) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(view, soft_wrap=True)
    is_chance_of_winning = view.game.payoff_range == (0, 1)
    for rank, candidate in enumerate(hint.candidates, 1):
        if is_chance_of_winning:
            worth = f"{candidate.value:.0%} to win"
        else:
            worth = f"expected payoff {candidate.value:.2f}"
        visits = f", {candidate.visits:,} visit{'s' * (candidate.visits > 1)}"
        console.print(f"\n{rank}. {worth}{visits if candidate.visits else ''}", style="bold")
        moves = Table.grid(padding=(0, 0, 0, 3), pad_edge=True)
        moves.add_column(style="cyan", overflow="fold")
        moves.add_column(overflow="fold")
        for message in turn_messages(view, candidate.turn):
            moves.add_row(Text(message.text), Text(message.description))
        console.print(moves)
    console.print(f"\n{_summary(hint.report)}", style="dim", soft_wrap=True)


def _summary(report: Report) -> str:
    work = (
        f"{report.simulations:,} simulations" if report.simulations else f"{report.nodes:,} nodes"
    )
    # These come from the server, if there is one.
    bot, note = ("".join(filter(str.isprintable, text)) for text in (report.bot, report.note))
    return (
        f"{work} in {report.seconds:.2f} s, depth {report.depth}, seed {report.seed}, "
        f"stop reason: {report.stop_reason}\n{bot}"
    ) + (f"\nNote: {note}." if note else "")
