"""Tables of plain text, which the terminal and a page both show, and rows for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

_UNBOUNDED = 10_000  # columns, for a file or a pipe
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    headings: list[str]
    rows: list[list[str]]
    words: tuple[int, ...] = (0,)  # the columns that hold no numbers


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def print_report(
    warnings: Iterable[str], title: str, summary: Iterable[str], tables: Iterable[Table]
) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _UNBOUNDED
    for warning in warnings:
        console.print(Text(warning, "bold red"))
    console.print(Text(title, "bold"))
    for line in summary:
        console.print(Text(line))
    print_tables(console, tables)


def print_tables(console: Console, tables: Iterable[Table]) -> None:
    for table in tables:
        if table.rows:
            console.print(Text.assemble("\n", (f"{table.title}. ", "bold"), (table.note, "dim")))
            console.print(_drawn(table))


def _drawn(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for column, heading in enumerate(map(Text, table.headings)):
        if column in table.words:
            drawn.add_column(heading, overflow="fold")
        else:
            drawn.add_column(heading, justify="right", no_wrap=True)
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    return drawn


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    """To be saved as `utf-8-sig`, whose byte order mark tells a spreadsheet the encoding."""
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({key: _inert(cell) for key, cell in row.items()} for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
