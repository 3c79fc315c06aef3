"""Elo ratings for any number of seats, with teams and ties.

A side's strength is the mean rating of its bots plus the advantage of its place at the table. Its
expected share of a game is proportional to 10 ** (strength / 400): Luce's choice model, which for
two sides is Elo's. The variance is the sandwich estimate clustered by deal, so the games of a deal
may be correlated in any way.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from frogai._nn.luck import Floats, luck_coefficients

# SciPy is imported where it is used: workers import this package, and would start slowly.

ELO_PER_LOGIT = 400 / math.log(10)
_CONFIDENCE = 0.95
_RIDGE = 1e-3  # a prior so vague that it only decides what no game bears on


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, which is None for a value that is so by definition."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def margin(self) -> float:
        """How far the interval reaches above the value."""
        return 0.0 if self.high is None else self.high - self.value


@dataclass(frozen=True)
class Evidence:
    """The deals of one line-up."""

    design: Floats  # [game of the rotation, side, parameter]: strength = design @ parameters
    shares: Floats  # [deal, game of the rotation, side]: each game's add up to 1
    luck: Floats  # the same, for what chance added to each share: each game's add up to 0

    def corrected(self, bots: int) -> "Evidence":
        """With as much luck taken out as makes the bots' shares of a deal least noisy."""
        presence = self.design[..., :bots]
        coefficients = luck_coefficients(
            np.tensordot(self.shares, presence), np.tensordot(self.luck, presence)
        )
        taken = coefficients[:, None, None] * self.luck
        return Evidence(self.design, self.shares - taken, self.luck - taken)


@dataclass(frozen=True)
class Fit:
    """The parameters are each bot's rating and then each side's advantage, in Elo."""

    parameters: Floats
    covariance: Floats
    freedom: int  # the degrees of freedom of the covariance

    def estimate(self, weights: Floats) -> Estimate:
        """A weighted sum of the parameters. Only differences mean anything."""
        value = float(weights @ self.parameters)
        return _around(value, self._error(weights), self.freedom)

    def confidence(self, weights: Floats) -> float:
        """How sure it is, from 0 to 1, that such a sum is above zero."""
        return _confidence(float(weights @ self.parameters), self._error(weights), self.freedom)

    def _error(self, weights: Floats) -> float:
        return math.sqrt(weights @ self.covariance @ weights)


def softmax(strengths: Floats) -> Floats:
    odds: Floats = np.exp(strengths - strengths.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def design_of(rotation: Sequence[Sequence[int]], sides: Sequence[int], bots: int) -> Floats:
    count = max(sides) + 1
    design = np.zeros((len(rotation), count, bots + count))
    design[:, :, bots:] = np.eye(count)
    for game, seating in enumerate(rotation):
        for bot, side in zip(seating, sides, strict=True):
            design[game, side, bot] += 1 / sides.count(side)
    return design


def fit_ratings(lineups: Sequence[Evidence], bots: int) -> Fit:
    design = np.concatenate([each.design for each in lineups])
    virtual = _virtual_wins(lineups, bots)
    # Less its luck, a side that hardly ever won may have a total below zero.
    wins = np.concatenate([each.shares.sum(axis=0) for each in lineups]).clip(0) + virtual
    parameters, curvature = _maximise(design, wins)

    surprise = _surprise(design, parameters)
    spread = _outer(surprise, virtual) + _RIDGE * np.eye(len(parameters))
    deals = sum(len(each.shares) for each in lineups)
    # The virtual games are evidence too, and stand in for the freedom that the ratings use up.
    freedom = max(deals - bots + 2, 2)
    for each in lineups:
        by_deal = np.tensordot(each.shares, _surprise(each.design, parameters))
        spread += by_deal.T @ by_deal * (deals + 1) / freedom
    inverse = np.linalg.inv(curvature)
    return Fit(parameters * ELO_PER_LOGIT, inverse @ spread @ inverse * ELO_PER_LOGIT**2, freedom)


def _virtual_wins(lineups: Sequence[Evidence], bots: int) -> Floats:
    """One game for each bot, spread over its line-ups, that every side is as likely to have won.

    This keeps the rating of a clean sweep finite, and its interval wide.
    """
    present = [np.flatnonzero(each.design[..., :bots].any(axis=(0, 1))) for each in lineups]
    appearances = Counter(bot for members in present for bot in members)
    blocks = []
    for each, members in zip(lineups, present, strict=True):
        games, sides, _ = each.design.shape
        weight = sum(1 / appearances[bot] for bot in members) / len(members)
        blocks.append(np.full((games, sides), weight / (games * sides)))
    return np.concatenate(blocks)


def _maximise(design: Floats, wins: Floats) -> tuple[Floats, Floats]:
    """The likeliest parameters, in logits, and the curvature of the loss there."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    size = design.shape[-1]
    games = wins.sum(axis=1, keepdims=True)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        logs = log_softmax(design @ parameters, axis=-1)
        slope = np.tensordot(games * np.exp(logs) - wins, design) + _RIDGE * parameters
        return _RIDGE / 2 * parameters @ parameters - np.sum(wins * logs), slope

    def curvature(parameters: Floats) -> Floats:
        expected = games * softmax(design @ parameters)
        return _outer(_surprise(design, parameters), expected) + _RIDGE * np.eye(size)

    found = minimize(loss, np.zeros(size), jac=True, hess=curvature, method="trust-exact", tol=1e-7)
    return found.x, curvature(found.x)


def _surprise(design: Floats, parameters: Floats) -> Floats:
    """[game, side, parameter]: the slope of a game's log-likelihood if that side wins it."""
    chances = softmax(design @ parameters)
    expected: Floats = np.sum(chances[..., None] * design, axis=1, keepdims=True)
    return design - expected


def _outer(vectors: Floats, weights: Floats) -> Floats:
    """The weighted sum, over games and sides, of each vector's outer product with itself."""
    return np.tensordot(vectors * weights[..., None], vectors, axes=([0, 1], [0, 1]))


def mean_of(samples: Floats, step: float) -> Estimate:
    """A mean with Student's interval, as if one more sample had been `step` away from it."""
    return _around(*_mean_and_error(samples, step))


def confidence_in_mean(samples: Floats, step: float) -> float:
    """How sure it is, from 0 to 1, that the true mean is above zero."""
    return _confidence(*_mean_and_error(samples, step))


def _mean_and_error(samples: Floats, step: float) -> tuple[float, float, int]:
    count = max(len(samples), 1)
    mean = float(samples.sum()) / count
    return mean, math.sqrt(np.sum((samples - mean) ** 2) + step**2) / count, count


def _around(value: float, error: float, freedom: int) -> Estimate:
    from scipy.special import stdtrit

    margin = float(stdtrit(freedom, (1 + _CONFIDENCE) / 2)) * error
    return Estimate(value, value - margin, value + margin)


def _confidence(value: float, error: float, freedom: int) -> float:
    from scipy.special import stdtr

    return float(stdtr(freedom, value / error))
