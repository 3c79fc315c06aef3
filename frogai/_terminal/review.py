"""A review in the terminal: every turn, each fault in full, the swings and the totals."""

from textwrap import shorten

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from frogai._analysis.grading import FAULTS, Grade, Verdict
from frogai._analysis.review import Review
from frogai._model.words import narrate, payoff_name, payoff_text, pays_by_winning, seat_name
from frogai._terminal.screen import grid, sentence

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
_FIGURES_WIDTH = 46  # the columns to the left of the moves
_AXIS_WIDTH = 8
_WIDEST_BAR = 4


def print_review(review: Review) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(_turns(review, console.width))
    for verdict in review.verdicts:
        if verdict.grade in FAULTS:
            _print_fault(console, review, verdict)
    for seat in review.seats:
        title = f"\nThe {payoff_name(review.game)} of {review.name(seat)}, after each of its turns"
        console.print(title, style="bold")
        blocks = _PLAIN_BLOCKS if console.options.ascii_only else _BLOCKS
        console.print(_chart(review, seat, console.width - _AXIS_WIDTH, blocks), soft_wrap=True)
    console.print("i is an inaccuracy, M a mistake and B a blunder.\n", style="dim")
    console.print(_totals(review))
    for seat in review.unknown:
        console.print(f"Not graded: {review.name(seat)}, whose secrets the record lacks.")
    console.print(sentence(review.end.situation))


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def _turns(review: Review, width: int) -> Table:
    """A line a turn, however long it was."""
    game = review.game
    table = _table(
        "Turn", "Seat", "Win" if pays_by_winning(game) else "Value", "Lost", "Grade", "Played"
    )
    room = max(width - _FIGURES_WIDTH, _FIGURES_WIDTH // 2)
    for column in (0, 2, 3):
        table.columns[column].justify = "right"
    for verdict in review.verdicts:
        turn = verdict.turn
        table.add_row(
            str(turn.number),
            seat_name(game, turn.view.seat),
            payoff_text(game, verdict.value),
            payoff_text(game, verdict.loss) if verdict.better else "",
            Text(verdict.grade, _STYLES[verdict.grade]),
            Text(shorten("; ".join(map(str, turn.moves)), room, placeholder=" ...")),
        )
    return table


def _print_fault(console: Console, review: Review, verdict: Verdict) -> None:
    game, turn = review.game, verdict.turn
    console.print(
        f"\nTurn {turn.number} (--after {turn.after}), {review.name(turn.view.seat)}: this "
        f"{verdict.grade} lost {payoff_text(game, verdict.loss)}, "
        f"give or take {payoff_text(game, verdict.error)}",
        style=_STYLES[verdict.grade],
    )
    better = verdict.better or []
    pairs = enumerate(zip(turn.moves, better, strict=False))
    shared = next((index for index, (one, other) in pairs if one != other), 0)
    if shared:
        console.print(f"  Both begin: {'; '.join(map(str, better[:shared]))}")
    lines = []
    for label, moves, value in [
        ("played", turn.moves, verdict.value),
        ("better", better, verdict.value + verdict.loss),
    ]:
        first, *rest = narrate(turn.view, moves)[shared:]
        lines += [first._replace(label=f"{label}, {payoff_text(game, value)}"), *rest]
    console.print(grid(lines))


def _chart(review: Review, seat: int, width: int, blocks: str) -> Text:
    """A bar a turn. Where turns must share a bar, it stands for the one that lost most."""
    verdicts = review.of(seat)
    share = -(-len(verdicts) // max(width, 1))
    bars = [
        max(verdicts[first : first + share], key=lambda one: (one.grade in FAULTS, one.loss))
        for first in range(0, len(verdicts), share)
    ]
    thickness = max(1, min(_WIDEST_BAR, width // len(bars)))
    low, high = review.axis()
    steps = len(blocks) - 1
    labels = {0: low, _CHART_ROWS // 2: (low + high) / 2, _CHART_ROWS - 1: high}
    chart = Text()
    for row in reversed(range(_CHART_ROWS)):
        label = payoff_text(review.game, labels[row]) if row in labels else ""
        chart.append(f"{label} |".rjust(_AXIS_WIDTH))
        for bar in bars:
            height = max(1, round((bar.value - low) / (high - low) * _CHART_ROWS * steps))
            block = blocks[max(0, min(steps, height - row * steps))]
            chart.append(block * thickness, _STYLES[bar.grade] if bar.grade in FAULTS else "cyan")
        chart.append("\n")
    marks = "".join(_MARKS.get(bar.grade, " ").ljust(thickness) for bar in bars)
    first, last = str(verdicts[0].turn.number), str(verdicts[-1].turn.number)
    numbers = first + f" {last}".rjust(len(marks) - len(first)) * (first != last)
    if marks.strip():
        chart.append(f"{' ' * _AXIS_WIDTH}{marks}\n")
    return chart.append(f"{'turn '.rjust(_AXIS_WIDTH)}{numbers}", "dim")


def _totals(review: Review) -> Table:
    table = _table("Seat", *(grade.capitalize() for grade in Grade), "Lost a turn")
    table.columns[0].overflow = "fold"
    for column in table.columns[1:]:
        column.justify = "right"
    for seat in review.seats:
        counts = map(str, review.grades(seat).values())
        lost = payoff_text(review.game, review.mean_loss(seat))
        table.add_row(Text(review.name(seat)), *counts, lost)
    return table
