"""`frogai hint`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from frogai._analysis.hint import Candidate, Hint
from frogai._analysis.words import margin_text
from frogai._base.documents import write_atomically
from frogai._cli import asking
from frogai._cli.options import ComponentsOption, JsonOption, print_json
from frogai._model import pictures
from frogai._model.game import Game
from frogai._model.state import View
from frogai._model.words import narrate, pays_by_winning, printable
from frogai._rpc.responses import fields_data, hint_fields

_INDENT = (0, 0, 0, 3)
_REPLIES_SHOWN = 8


def command(
    file: asking.FileArgument = None,
    example: asking.ExampleOption = None,
    after: asking.AfterOption = None,
    bot: Annotated[str, typer.Option(help="Such as mcts:eval=rollout.")] = "best",
    seconds: Annotated[float | None, typer.Option(help="With no other limit, 1.")] = None,
    simulations: Annotated[int | None, typer.Option(help="For the whole turn.")] = None,
    depth: Annotated[int | None, typer.Option(help="In decisions, for expectimax.")] = None,
    threads: asking.ThreadsOption = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a search limited by counts.")] = None,
    candidates: Annotated[int, typer.Option(help="The most turns to list.")] = 3,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="'MOVE; ...'", help="Weigh a turn that starts so. May be repeated."),
    ] = None,
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="'MOVE; ...'", help="List no turn that starts so. May be repeated."),
    ] = None,
    server: asking.ServerOption = None,
    tls: asking.TlsOption = False,
    tls_roots: asking.RootsOption = None,
    token: asking.TokenOption = None,
    trusted_network: asking.TrustedOption = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the best turn, as SVG.")
    ] = None,
    components: ComponentsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the best turns for the seat to move."""
    with asking.analyst(server, tls_roots or tls, token, trusted_network) as analyst:
        view = asking.view_of(asking.read_moment(file, example, after, components), file or example)
        hint = analyst.suggest(
            view,
            bot,
            seconds=seconds,
            simulations=simulations,
            depth=depth,
            threads=threads,
            seed=seed,
            candidates=candidates,
            only=list(map(asking.split_moves, only or [])),
            avoid=list(map(asking.split_moves, avoid or [])),
        )
    if as_json:
        print_json(fields_data(hint_fields(view, hint)))
    else:
        _print_hint(view, hint)
    if picture:  # last, so that a bad path loses no search
        write_atomically(picture, pictures.picture(view, hint.turn))


def _print_hint(view: View, hint: Hint) -> None:
    console = asking.plain_console()
    console.print(view, soft_wrap=True)
    for rank, candidate in enumerate(hint.candidates, 1):
        console.print(f"\n{rank}. {_figures(view.game, candidate)}", style="bold")
        moves = Table.grid(padding=_INDENT, pad_edge=True)
        moves.add_column(style="cyan", overflow="fold")
        moves.add_column(overflow="fold")
        for line in narrate(view, candidate.turn):
            moves.add_row(Text(line.text), Text(line.english))
        console.print(moves)
        remarks = Text(printable(candidate.reason))
        if replies := candidate.replies:
            more = " ..." * (len(replies) > _REPLIES_SHOWN)
            remarks.append(f"\nThen: {'; '.join(map(str, replies[:_REPLIES_SHOWN]))}{more}", "dim")
        console.print(Padding(remarks, _INDENT, expand=False))
    asking.print_report(console, hint.report)


def _figures(game: Game, candidate: Candidate) -> str:
    value, visits = candidate.value, candidate.visits
    figures = [
        f"{value:.0%} to win" if pays_by_winning(game) else f"expected payoff {value:.2f}",
        margin_text(game, candidate.margin),
        f"{visits:,} visit{'s' * (visits > 1)}" if visits else "",
    ]
    return ", ".join(filter(None, figures))
