"""A search's figures in words."""

from frogai._analysis.grading import Verdict
from frogai._model.game import Game
from frogai._model.words import payoff_text, pays_by_winning

_LEAST_POINTS = 0.05


def margin_text(game: Game, margin: float | None) -> str:
    """Empty if it is unknown, or would only repeat the payoff."""
    if margin is None or not pays_by_winning(game):
        return ""
    return f"{round(margin, 1) + 0.0:+.1f} points"


def amount_text(game: Game, amount: float) -> str:
    """A loss or an error, which is never rounded down to nothing."""
    least = _least_payoff(game)
    return f"under {payoff_text(game, least)}" if amount < least else payoff_text(game, amount)


def loss_text(game: Game, verdict: Verdict) -> str:
    """As in "12% and 3.1 points"."""
    return " and ".join(filter(None, _losses(game, verdict)))


def fault_text(game: Game, verdict: Verdict) -> str:
    """What a turn lost, and how sure that is."""
    if not verdict.error:
        return f"lost {loss_text(game, verdict)}"
    payoff, points = _losses(game, verdict)
    if verdict.loss >= _least_payoff(game):
        payoff += f" (give or take {amount_text(game, verdict.error)})"
    return "lost " + " and ".join(filter(None, [payoff, points and f"about {points}"]))


def _losses(game: Game, verdict: Verdict) -> tuple[str, str]:
    """Of payoff and of points. One that is not worth a mention is empty."""
    payoff, points = amount_text(game, verdict.loss), verdict.points_lost or 0
    if points < _LEAST_POINTS or not pays_by_winning(game):
        return payoff, ""
    return payoff if verdict.loss >= _least_payoff(game) else "", f"{points:.1f} points"


def _least_payoff(game: Game) -> float:
    return 0.01 if pays_by_winning(game) else 0.1
