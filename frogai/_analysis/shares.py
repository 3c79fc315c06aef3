"""One call's budget, divided among several searches."""

from collections.abc import Iterable
from dataclasses import replace

from frogai._search.budget import Budget, BudgetSlice, Limits, StopReason

INSTANT = 1e-6  # seconds; in which any bot still gives a whole legal turn
_CLAIMS = (  # from the weakest
    StopReason.CANCELLED,
    StopReason.TIME,
    StopReason.SIMULATIONS,
    StopReason.DEPTH,
    StopReason.FINISHED,
    StopReason.SOLVED,
)


def portion(budget: Budget, fraction: float, of: BudgetSlice | None = None) -> Budget:
    """A budget that starts now, with a fraction of what is left, or of what was left earlier."""
    left, limits = budget.left(), budget.limits
    of = of or left
    seconds = max(min(of.seconds * fraction, left.seconds), INSTANT)
    simulations = min(int(of.simulations * fraction), left.simulations)
    share = replace(
        limits,
        seconds=limits.seconds and seconds,
        simulations=limits.simulations and max(simulations, 1),
    )
    # A limit cannot be zero, so a share of no simulations is one that has been spent.
    return Budget(share, budget.stop, simulations_spent=int(simulations <= 0))


def capped(budget: Budget, limits: Limits) -> Budget:
    return replace(budget, limits=budget.limits.tightened(limits))


def weakest(reasons: Iterable[StopReason]) -> StopReason:
    """All that a search in parts can claim. One forced part does not make the turn forced."""
    claims = (StopReason.FINISHED if each == StopReason.FORCED else each for each in reasons)
    return min(claims, key=_CLAIMS.index)
