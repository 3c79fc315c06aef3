"""A search's figures in words."""

from frogai._analysis.grading import Verdict
from frogai._model.game import Game
from frogai._model.words import payoff_text, pays_by_winning

_LEAST_POINTS = 0.05  # that are worth a mention


def margin_text(game: Game, margin: float | None) -> str:
    """Empty if it is unknown, or would only repeat the payoff."""
    if margin is None or not pays_by_winning(game):
        return ""
    return f"{round(margin, 1) + 0.0:+.1f} points"


def amount_text(game: Game, amount: float) -> str:
    """A loss or an error, which is never rounded down to nothing."""
    least = 0.01 if pays_by_winning(game) else 0.1
    return f"under {payoff_text(game, least)}" if 0 < amount < least else payoff_text(game, amount)


def loss_text(game: Game, verdict: Verdict) -> str:
    """As in "12% and 3.1 points"."""
    points = verdict.points_lost or 0
    if points < _LEAST_POINTS or not pays_by_winning(game):
        return amount_text(game, verdict.loss)
    chance = f"{amount_text(game, verdict.loss)} and " if verdict.loss else ""
    return f"{chance}{points:.1f} points"


def fault_text(game: Game, verdict: Verdict) -> str:
    """What a turn lost, and how sure that is."""
    if not verdict.error:
        return f"lost exactly {loss_text(game, verdict)}"
    if not verdict.loss:
        return f"lost about {loss_text(game, verdict)}"
    lost, _, points = loss_text(game, verdict).partition(" and ")
    return f"lost {lost} (give or take {amount_text(game, verdict.error)})" + (
        f" and about {points}" if points else ""
    )
