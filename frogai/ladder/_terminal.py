"""A ladder in the terminal: its progress, and its results."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from frogai.ladder import _tables
from frogai.ladder._results import Results
from frogai.ladder._run import Progress

_LINE_EVERY = 30.0  # seconds between lines of progress, where no bar can be drawn
_SPEED_PERIOD = 600.0  # seconds over which the time left is estimated
_UNBOUNDED = 10_000  # columns, for a file or a pipe


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows progress on stderr: a bar in a terminal, and elsewhere a line now and then."""
    console = Console(stderr=True)
    bar = rich.progress.Progress(
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        "games",
        rich.progress.TimeElapsedColumn(),
        "gone",
        rich.progress.TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=_SPEED_PERIOD,
        disable=not console.is_terminal,
    )
    printed = time.monotonic()

    def show(played: int, total: int) -> None:
        nonlocal printed
        if not bar.tasks:
            bar.add_task("", completed=played, total=total)
        task = bar.tasks[0]
        bar.update(task.id, completed=played)
        if bar.disable and time.monotonic() - printed >= _LINE_EVERY:
            printed = time.monotonic()
            left = f", about {task.time_remaining:.0f} s left" if task.time_remaining else ""
            console.out(f"{played}/{total} games{left}", highlight=False)

    with bar:
        yield show


def print_results(results: Results) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _UNBOUNDED
    console.print(Text(_tables.title(results), "bold"))
    for line in _tables.summary(results):
        console.print(Text(line))
    for table in [_tables.standings(results), *_tables.details(results)]:
        if table.rows:
            console.print(Text.assemble("\n", (f"{table.title}. ", "bold"), (table.note, "dim")))
            console.print(_drawn(table))


def _drawn(table: _tables.Table) -> rich.table.Table:
    drawn = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for column, heading in enumerate(table.headings):
        if column in table.words:
            drawn.add_column(heading, overflow="fold")
        else:
            drawn.add_column(heading, justify="right", no_wrap=True)
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    return drawn
