"""A review in the terminal: the costliest turns, the totals, every turn and the swings."""

from textwrap import shorten

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from frogai._analysis.grading import Grade, Verdict
from frogai._analysis.review import Review, ReviewedTurn, payoff_axis
from frogai._analysis.words import amount_text, fault_text
from frogai._model.narrator import sentence
from frogai._model.state import View
from frogai._model.words import (
    narrate,
    payoff_name,
    payoff_text,
    pays_by_winning,
    printable,
    seat_name,
)
from frogai._pages.tables import print_tables
from frogai._terminal.review_tables import luck_text, strokes, totals, ungraded
from frogai._terminal.screen import grid

_STYLES = {
    Grade.BEST: "green",
    Grade.GOOD: "",
    Grade.INACCURACY: "yellow",
    Grade.MISTAKE: "red",
    Grade.BLUNDER: "bold red",
}
_MARKS = {Grade.INACCURACY: "i", Grade.MISTAKE: "M", Grade.BLUNDER: "B"}
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " ...:::##"
_CHART_ROWS = 5
_FIGURES_WIDTH = 66  # the columns to the left of the moves
_AXIS_WIDTH = 8
_WIDEST_BAR = 4


def print_review(review: Review) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(
        "The costliest turns" if review.costliest else "No turn was a fault.", style="bold"
    )
    for turn in review.costliest:
        _print_fault(console, review, turn)
    print_tables(console, [totals(review), strokes(review)])
    for line in ungraded(review):
        console.print(line)
    console.print()
    console.print(_turns(review, console.width))
    for seat in (summary.seat for summary in review.seats):
        title = f"\nThe {payoff_name(review.game)} of {review.name(seat)}, after each of its turns"
        console.print(title, style="bold")
        blocks = _PLAIN_BLOCKS if console.options.ascii_only else _BLOCKS
        console.print(_chart(review, seat, console.width - _AXIS_WIDTH, blocks), soft_wrap=True)
    console.print("i is an inaccuracy, M a mistake and B a blunder.\n", style="dim")
    console.print(sentence(review.end.situation))


def print_verdict(console: Console, view: View, verdict: Verdict, title: str) -> None:
    game, better = view.game, verdict.better
    outcome = f"{verdict.grade}, {fault_text(game, verdict)}" if better else verdict.grade
    console.print(f"{title}: {outcome}", style=_STYLES[verdict.grade])
    pairs = enumerate(zip(verdict.played, better or [], strict=False))
    shared = next((index for index, (one, other) in pairs if one != other), 0)
    if shared:
        console.print(f"  Both begin: {'; '.join(map(str, verdict.played[:shared]))}")
    lines = []
    for label, moves, value in [
        ("played", verdict.played, verdict.value),
        ("better", better, verdict.best_value),
    ]:
        if moves:
            first, *rest = narrate(view, moves)[shared:]
            lines += [first._replace(label=f"{label}, {payoff_text(game, value)}"), *rest]
    console.print(grid(lines))
    console.print(Padding(Text(printable(verdict.reason)), (0, 0, 0, 2), expand=False))


def _print_fault(console: Console, review: Review, turn: ReviewedTurn) -> None:
    title = f"\nTurn {turn.turn} (--after {turn.after}), {review.name(turn.seat)}"
    print_verdict(console, turn.view, turn, title)


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def _turns(review: Review, width: int) -> Table:
    """A line a turn, however long it was."""
    game = review.game
    value = "Win" if pays_by_winning(game) else "Value"
    table = _table("Turn", "After", "Seat", "Luck", value, "Lost", "Points", "Grade", "Played")
    room = max(width - _FIGURES_WIDTH, _FIGURES_WIDTH // 5)
    for column in (0, 1, 3, 4, 5, 6):
        table.columns[column].justify = "right"
    for turn in review.turns:
        table.add_row(
            str(turn.turn),
            str(turn.after),
            seat_name(game, turn.seat),
            luck_text(game, turn.luck),
            payoff_text(game, turn.value),
            amount_text(game, turn.loss).replace("under ", "<") if turn.loss else "",
            f"{turn.points_lost:.1f}" if turn.points_lost and turn.points_lost > 0 else "",
            Text(turn.grade, _STYLES[turn.grade]),
            Text(shorten("; ".join(map(str, turn.played)), room, placeholder=" ...")),
        )
    return table


def _chart(review: Review, seat: int, width: int, blocks: str) -> Text:
    """A bar a turn. Where turns must share a bar, it stands for the one that lost most."""
    verdicts = review.turns_of(seat)
    share = -(-len(verdicts) // max(width, 1))
    bars = [
        max(verdicts[first : first + share], key=lambda one: (one.is_fault, one.cost))
        for first in range(0, len(verdicts), share)
    ]
    thickness = max(1, min(_WIDEST_BAR, width // len(bars)))
    low, high = payoff_axis(review)
    steps = len(blocks) - 1
    labels = {0: low, _CHART_ROWS // 2: (low + high) / 2, _CHART_ROWS - 1: high}
    chart = Text()
    for row in reversed(range(_CHART_ROWS)):
        label = payoff_text(review.game, labels[row]) if row in labels else ""
        chart.append(f"{label} |".rjust(_AXIS_WIDTH))
        for bar in bars:
            height = max(1, round((bar.value - low) / (high - low) * _CHART_ROWS * steps))
            block = blocks[max(0, min(steps, height - row * steps))]
            chart.append(block * thickness, _STYLES[bar.grade] if bar.is_fault else "cyan")
        chart.append("\n")
    marks = "".join(_MARKS.get(bar.grade, " ").ljust(thickness) for bar in bars)
    first, last = str(verdicts[0].turn), str(verdicts[-1].turn)
    numbers = first + f" {last}".rjust(len(marks) - len(first)) * (first != last)
    if marks.strip():
        chart.append(f"{' ' * _AXIS_WIDTH}{marks}\n")
    return chart.append(f"{'turn '.rjust(_AXIS_WIDTH)}{numbers}", "dim")
