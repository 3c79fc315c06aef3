"""The parts of a review that the terminal and the page both show."""

from frogai._analysis.grading import Grade
from frogai._analysis.review import Review
from frogai._model.game import Game
from frogai._model.words import payoff_name, pays_by_winning
from frogai._pages.tables import Table


def luck_text(game: Game, luck: float) -> str:
    """Empty if it rounds to nothing."""
    text = f"{luck:+.0%}" if pays_by_winning(game) else f"{luck:+.1f}"
    return text if text.strip("+-0.%") else ""


def ungraded(review: Review) -> list[str]:
    return [
        f"Not graded: {review.name(seat)}, whose secrets the record lacks."
        for seat in review.unknown_seats
    ]


def totals(review: Review) -> Table:
    game = review.game
    rows = [
        [
            review.name(each.seat),
            f"{each.accuracy:.0%}",
            luck_text(game, each.luck) or "0",
            *map(str, each.grades.values()),
        ]
        for each in review.seats
    ]
    note = f"Luck is what the rolls and draws added to a seat's {payoff_name(game)}, in all."
    return Table("Seats", note, ["Seat", "Accuracy", "Luck", *map(str.capitalize, Grade)], rows)


def strokes(review: Review) -> Table:
    game = review.game
    rows = [
        [str(each.after), each.description, *(luck_text(game, luck) for luck in each.luck)]
        for each in review.strokes_of_luck
    ]
    note = "Each against the mean of what could have come."
    headings = ["After", "Outcome", *map(str.capitalize, game.seat_names)]
    return Table("The rolls and draws that mattered", note, headings, rows, (1,))
