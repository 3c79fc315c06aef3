"""A review as a page, and its swings as a chart."""

from functools import partial

from matplotlib.colors import is_color_like
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from frogai._analysis.review import Review, ReviewedTurn, payoff_axis, ranked_faults
from frogai._analysis.words import fault_text, loss_text
from frogai._model.internals import adapter_of
from frogai._model.narrator import sentence
from frogai._model.pictures import picture
from frogai._model.words import payoff_name, payoff_text, pays_by_winning, seat_name
from frogai._pages.charts import svg
from frogai._pages.html import render
from frogai._pages.tables import Table
from frogai._terminal.review_tables import luck_text, strokes, totals, ungraded

_MOST_PICTURED = 12  # faults, the costliest
_INKS = {"yellow": "goldenrod"}
_MARKERS = "os^Dvx"  # seats differ by more than colour


def page(review: Review) -> str:
    return render(
        "review",
        warnings=[],
        title=f"Review: {adapter_of(review.game).title}",
        summary=[sentence(review.end.situation), *ungraded(review)],
        parts=[totals(review), svg(partial(draw_swings, review)), strokes(review)],
        faults=[_fault(review, turn) for turn in ranked_faults(review.turns)[:_MOST_PICTURED]],
        turns=_turns(review),
    )


def _fault(review: Review, turn: ReviewedTurn) -> tuple[ReviewedTurn, str, list[tuple[str, str]]]:
    """With its heading, and a caption and a picture for each of the two turns."""
    game = review.game
    heading = f"Turn {turn.turn}, {review.name(turn.seat)}: {turn.grade}, {fault_text(game, turn)}"
    figures = [
        (f"Played: {payoff_text(game, turn.value)}", picture(turn.view, turn.played)),
        (f"Better: {payoff_text(game, turn.best_value)}", picture(turn.view, turn.better or [])),
    ]
    return turn, heading, figures


def _turns(review: Review) -> Table:
    game = review.game
    rows = [
        [
            str(turn.turn),
            seat_name(game, turn.seat),
            luck_text(game, turn.luck),
            payoff_text(game, turn.value),
            turn.grade,
            loss_text(game, turn) if turn.better else "",
            "; ".join(map(str, turn.played)),
            "; ".join(map(str, turn.better or [])) if turn.is_fault else "",
        ]
        for turn in review.turns
    ]
    value = payoff_name(game).capitalize()
    headings = ["Turn", "Seat", "Luck", value, "Grade", "Lost", "Played", "Better"]
    return Table("Every turn", "Luck is since that seat's last turn.", headings, rows, (1, 4, 6, 7))


def draw_swings(review: Review, figure: Figure) -> None:
    game, seats = review.game, [summary.seat for summary in review.seats]
    title = f"{adapter_of(game).title}: an arrow falls from the better turn to the one played"
    axes = figure.add_subplot(xlabel="turn", ylabel=payoff_name(game), ylim=payoff_axis(review))
    lines = []
    for seat in seats:
        turns, name = review.turns_of(seat), game.seat_names[seat]
        colour = _INKS.get(name, f"tab:{name}")
        colour = colour if is_color_like(colour) else f"C{seat}"
        course = [turn.turn for turn in turns], [turn.value for turn in turns]
        lines += axes.plot(*course, color=colour, marker=_MARKERS[seat], ms=4, clip_on=False)
        for turn in (turn for turn in turns if turn.is_fault):
            ends = (turn.turn, turn.value), (turn.turn, turn.value + turn.loss)
            axes.annotate("", *ends, arrowprops={"arrowstyle": "->", "color": colour, "ls": ":"})
    figure.legend(lines, map(review.name, seats), loc="outside lower center", ncols=3)
    axes.set_title(title)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if pays_by_winning(game):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
