"""A ladder's results in the terminal."""

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from frogai.ladder import _tables
from frogai.ladder._results import Results

_UNBOUNDED = 10_000  # columns, for a file or a pipe


def print_results(results: Results) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _UNBOUNDED
    for warning in _tables.warnings(results):
        console.print(Text(warning, "bold red"))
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
