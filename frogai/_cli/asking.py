"""What the commands that ask about a position share: where it comes from, and who answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

import frogai
from frogai._analysis.hint import Report, require_decision
from frogai._base.errors import InvalidInputError, in_file, require, within
from frogai._cli.components import named_file
from frogai._cli.stored import open_game
from frogai._model.records import load_example
from frogai._model.state import Snapshot, View
from frogai._model.words import printable

FileArgument = Annotated[
    Path | None, typer.Argument(metavar="FILE", help="A position file or a game record.")
]
ExampleOption = Annotated[
    str | None, typer.Option(metavar="GAME", help="Use a game's example position instead.")
]
AfterOption = Annotated[
    int | None, typer.Option(metavar="N", help="Go back to after N moves of the record.")
]
ThreadsOption = Annotated[int | None, typer.Option(help="By default 1.")]
ServerOption = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="Ask a server, and do not search here.")
]
TlsOption = Annotated[bool, typer.Option("--tls", help="Reach the server by TLS.")]
RootsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The same, trusting these certificates.")
]
TokenOption = Annotated[
    str | None, typer.Option(envvar="FROGAI_TOKEN", help="The server's bearer token.")
]
TrustedOption = Annotated[
    bool,
    typer.Option(
        "--trusted-network",
        envvar="FROGAI_TRUSTED_NETWORK",
        help="Send the token to another machine without TLS.",
    ),
]


@contextmanager
def analyst(
    server: str | None, tls: bool | Path, token: str | None, trusted_network: bool = False
) -> Iterator[Any]:
    """The library or a client, whose functions have the same names and arguments."""
    require(server or not tls, "--tls", "needs --server")
    if server is None:
        yield frogai
        return
    from frogai.client import Client  # gRPC is slow to import

    with Client(server, tls=tls, token=token, trusted_network=trusted_network) as client:
        yield client


def read_moment(
    file: Path | None, example: str | None, after: int | None, components: Path | None
) -> Snapshot:
    if file is not None and example is None:
        return open_game(file, None, after, components).record.end()
    if example is not None and file is None:
        require(after is None, "--after", "needs a record")
        return load_example(example, components=named_file(components)).end()
    raise InvalidInputError("", "give either a position FILE or --example GAME")


def view_of(moment: Snapshot, source: object, seat: int | None = None) -> View:
    """By default that of the seat to move, of which there must be one."""
    with in_file(source), within("position"):
        return moment.view(require_decision(moment) if seat is None else seat)


def split_moves(text: str) -> list[str]:
    """Moves as frogai prints them, with semicolons between."""
    return [move for part in text.split(";") if (move := part.strip())]


def plain_console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)


def print_report(console: Console, report: Report) -> None:
    work = (
        f"{report.simulations:,} simulations" if report.simulations else f"{report.nodes:,} nodes"
    )
    note = f"\nNote: {printable(report.note)}." if report.note else ""
    console.print(
        f"\n{work} in {report.seconds:.2f} s, depth {report.depth}, seed {report.seed}, "
        f"stop reason: {report.stop_reason}\n{printable(report.bot)}{note}",
        style="dim",
        soft_wrap=True,
    )
