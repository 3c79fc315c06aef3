"""What a game looks like in the terminal."""

import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import groupby, takewhile

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from frogai._model.effects import Prominence
from frogai._model.state import Move, Snapshot
from frogai._model.words import Line, printable
from frogai._terminal.menu import Entry

_WHOLE_MENU = 16  # moves; in a longer menu, the larger groups fold into a line each
_WHOLE_GROUP = 4
_PAGE_WIDTH = 100
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it

Row = tuple[str, str, str | Text]  # as a Line

HELP = {
    "NUMBER or TEXT": "Make a move. A few of its words, or their first letters, will do.",
    "A; B; C": "Make several moves.",
    "hint": "Show the best turn.",
    "ok": "Play the turn that the hint showed.",
    "undo": "Take back your last choice, and all that followed it.",
    "moves": "List every move.",
    "board": "Draw the board.",
    "score": "Show where everybody's points come from.",
    "rules": "Explain how to play.",
    "card NAME": "Show a card's dice and powers.",
    "edit": "List the edits that put a position right. Type them as you would moves.",
    "resign [SEAT]": "Give up.",
    "draw": "Agree a draw. Bots take one when a position keeps recurring.",
    "save [FILE]": "Save now, or under another name from now on.",
    "quit": "Leave. The game is saved.",
}


def grid(lines: Iterable[Row], style: str = "") -> Table:
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(style="bold", justify="right")
    table.add_column(style="cyan", overflow="fold")
    table.add_column(style=style, overflow="fold")
    for line in lines:
        table.add_row(*map(Text.assemble, line))
    return table


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._forget_typing: Callable[[], None] = lambda: None
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # which gives input() its editing keys and its history

                self._forget_typing = readline.clear_history

    def wipe(self) -> None:
        """Leaves nothing to scroll back to, and no typed line to recall."""
        self._forget_typing()
        print(_WIPE, end="", flush=True)

    def ask(self, prompt: str) -> str:
        try:
            typed = input(prompt)
        except UnicodeDecodeError:
            return ""
        if not sys.stdin.isatty():
            self.say(typed)
        return typed

    def say(self, text: str, style: str = "") -> None:
        self._console.print(printable(text), style=style, soft_wrap=True)

    def heading(self, text: str) -> None:
        self._console.print()
        self.say(text, "bold")

    def refuse(self, cause: str) -> None:
        for line in cause.split("\n"):
            self.say(line, "yellow")

    def thinking(self, who: str) -> AbstractContextManager[object]:
        if not self._console.is_terminal:
            return nullcontext()
        return self._console.status(Text(f"{who} is thinking"))

    def board(self, moment: Snapshot) -> None:
        """The board, less its last line: the situation is told beside the menu."""
        self._console.print()
        *rows, _ = moment.__rich__().split("\n")
        self._console.print(Text("\n").join(rows), soft_wrap=True)

    def lines(self, lines: Iterable[Row], style: str = "") -> None:
        self._console.print(grid(lines, style))

    def block(self, block: RenderableType) -> None:
        self._console.print()
        self._console.print(block)

    def page(self, markdown: str) -> None:
        self._console.print(Markdown(markdown), width=min(self._console.width, _PAGE_WIDTH))

    def help(self) -> None:
        self.lines(Line("", *item) for item in HELP.items())

    def entries(self, moment: Snapshot, entries: Iterable[Entry]) -> None:
        self.lines(_spelt_out(moment, entries))

    def matches(self, moment: Snapshot, entries: list[Entry]) -> None:
        """In columns, without their English, if there are too many to list down the screen."""
        if len(entries) <= _WHOLE_MENU:
            self.entries(moment, entries)
            return
        cells = [Text.assemble((f"{n:4}  ", "bold"), (move.text, "cyan")) for n, move in entries]
        self._console.print(Columns(cells, column_first=True))

    def menu(self, moment: Snapshot, entries: list[Entry]) -> None:
        lines = []
        for verb, members in groupby(entries, lambda entry: entry.verb):
            group = list(members)
            if len(entries) <= _WHOLE_MENU or len(group) <= _WHOLE_GROUP:
                lines += _spelt_out(moment, group)
                continue
            numbers = f"{group[0].number}-{group[-1].number}"
            advice = f"Such as '{group[0].move}'. Type {verb} to list them."
            lines.append(Line(numbers, f"{_shared_words(group)} ...", advice))
        self.lines(lines)


def _shared_words(entries: list[Entry]) -> str:
    columns = zip(*(move.text.split() for _, move in entries), strict=False)
    return " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def _spelt_out(moment: Snapshot, entries: Iterable[Entry]) -> list[Line]:
    return [Line(str(number), move.text, _preview(moment, move)) for number, move in entries]


def _preview(moment: Snapshot, move: Move) -> str:
    """What a move is, and what it would cost and set off."""
    sequel = (each for each in moment.effects(move)[1:] if each.prominence > Prominence.QUIET)
    return " ".join([moment.describe(move), *map(str, sequel)])
