"""Wald's sequential probability ratio test, on whole deals.

The likelihood is that of a normal distribution whose variance is fitted under each hypothesis.
That needs no model of ties, or of the luck that the games of a deal share.
"""

import math
from dataclasses import dataclass

import numpy as np

from frogai._base.errors import require, require_range
from frogai._nn.luck import Floats, RunningCorrection
from frogai.ladder._ratings import ELO_PER_LOGIT, softmax

_WIDEST_BOUND = 1000  # Elo
_PRIOR_SQUARES = 0.25  # as if one more deal had been lopsided, so that no variance is zero


@dataclass(frozen=True)
class Sprt:
    """Asks whether the first bot leads the second by `elo0` (H0) or by `elo1` (H1).

    `alpha` is the chance of accepting H1 when H0 holds, and `beta` that of the reverse.
    """

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        require_range(self.elo0, -_WIDEST_BOUND, _WIDEST_BOUND, "elo0")
        require_range(self.elo1, -_WIDEST_BOUND, _WIDEST_BOUND, "elo1")
        require(self.elo0 < self.elo1, "elo1", f"must be above elo0, which is {self.elo0:g}")
        require_range(self.alpha, 1e-6, 0.25, "alpha")
        require_range(self.beta, 1e-6, 0.25, "beta")

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        alpha, beta = self.alpha, self.beta
        return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)


class SequentialTest:
    """A test in progress. `presence[game, side]` is how much of that side the first bot is."""

    def __init__(self, sprt: Sprt, presence: Floats) -> None:
        self.trace: list[float] = []  # the log-likelihood ratio after each deal
        self._bounds = sprt.bounds
        self._presence = presence
        self._leads = np.multiply.outer([sprt.elo0, sprt.elo1], presence) / ELO_PER_LOGIT
        self._side_wins = np.ones(presence.shape[1])
        self._less_luck = RunningCorrection()
        self._sum = 0.0
        self._squares = _PRIOR_SQUARES

    @property
    def accepted(self) -> str | None:
        if not self.trace or self._bounds[0] < self.trace[-1] < self._bounds[1]:
            return None
        return "H1" if self.trace[-1] > 0 else "H0"

    def add(self, shares: Floats, luck: Floats) -> None:
        """Takes one deal: each side's share of each of its games, and its luck in them."""
        games = len(self._presence)
        score, luck_in_it = (
            float(np.sum(each * self._presence)) / games for each in (shares, luck)
        )
        score = self._less_luck(score, luck_in_it)
        self._sum += score
        self._squares += score * score
        self._side_wins += np.sum(shares, axis=0)
        deals = len(self.trace) + 1
        # A seat's advantage blunts a lead, so each hypothesis expects a score that allows for it.
        chances = softmax(self._leads + np.log(self._side_wins))
        expected = (chances * self._presence).sum(axis=(1, 2)) / games
        misfit = self._squares - 2 * expected * self._sum + deals * expected**2
        self.trace.append(deals / 2 * math.log(misfit[0] / misfit[1]))
