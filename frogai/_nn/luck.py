"""Luck: what each roll and draw was worth, and results with that taken out.

An outcome's luck is the value of the game after it, less the mean value over all the outcomes that
could have come. Its expectation is zero, whoever plays and however poor the judge. So a game's luck
is a control variate: taking it from the result adds no bias, and removes noise as far as the judge
is right. See GNU Backgammon's luck adjustment, and AIVAT (Burch and others, arXiv 1612.06915).
"""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from _frogai.search.evaluator import Evaluator
from frogai._model.game import Game
from frogai._model.internals import code_of, data_of, engine_of
from frogai._model.state import Move, Snapshot
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import is_learnable

Floats = NDArray[np.float64]

_FEWEST_SAMPLES = 6  # from which a coefficient is fitted
_CLEAR = 2.0  # the t statistic below which luck is not taken to explain the results
_TINY = 1e-12


class LuckJudge:
    """Values chance by the shipped network, or by the hand-written evaluator if there is none."""

    def __init__(self, game: Game) -> None:
        weights = shipped_weights(game) if is_learnable(game) else None
        self.name = f"weights {weights.digest}" if weights else "heuristic"
        self._engine = engine_of(game)
        network = weights.network if weights else None
        self._evaluators = [Evaluator(self._engine, seat, network) for seat in range(game.players)]

    def payoffs_at(self, state: Snapshot) -> list[float]:
        """What each seat can expect, as far as the seat that must decide can see."""
        return self._evaluators[state.player].forecast_of(data_of(state))[0]

    def luck_of(self, state: Snapshot, outcome: Move, known: Sequence[int] = ()) -> Floats:
        """What an outcome of chance, about to be played, adds to each seat's expected payoff.

        If the state may lack secrets, `known` are the seats whose secrets it has.
        """
        engine, data = self._engine, data_of(state)
        codes, weights = zip(*engine.outcomes_of(data), strict=True)
        # A network reads only what its seat can see, so a secret card is judged by its holder.
        witnesses, _ = engine.sight(data, codes[0])
        seat = max(known or range(engine.players), key=lambda seat: witnesses >> seat & 1)
        worlds = [engine.after(data, code) for code in codes]
        if known:
            worlds = [engine.world_of(world, 0) for world in worlds]
        values = np.array([self._evaluators[seat].forecast_of(world)[0] for world in worlds])
        luck: Floats = values[codes.index(code_of(outcome))] - weights @ values / sum(weights)
        return luck


@functools.lru_cache(maxsize=16)
def luck_judge(game: Game) -> LuckJudge:
    return LuckJudge(game)


def luck_coefficients(results: Floats, luck: Floats) -> Floats:
    """How much of its luck to take from each of some independent samples, which are the rows.

    A sample's coefficient is fitted to all the others, so it cannot bias that sample. All are zero
    unless the results become less noisy. Columns are measures that share the coefficient.
    """
    count = len(results)
    if count <= _FEWEST_SAMPLES:
        return np.zeros(count)
    y, x = ((each - each.mean(axis=0)).reshape(count, -1) for each in (results, luck))
    products = np.array([x * x, x * y, y * y]).sum(axis=2)
    others = products.sum(axis=1, keepdims=True) - products * count / (count - 1)
    coefficients = _coefficient(count - 1, *others)
    is_quieter = (y - coefficients[:, None] * x).var(axis=0).sum() < y.var(axis=0).sum()
    return coefficients if is_quieter else np.zeros(count)


def less_luck(results: Floats, luck: Floats) -> Floats:
    """Independent samples of one measure, with the same expectation and no more noise."""
    return results - luck_coefficients(results, luck) * luck


class RunningCorrection:
    """The same for a sequential test: each sample is corrected by a fit to those before it."""

    def __init__(self) -> None:
        self._moments = np.zeros((3, 3))  # the sums of the products of 1, luck and result

    def __call__(self, result: float, luck: float) -> float:
        count, coefficient = self._moments[0, 0], 0.0
        if count >= _FEWEST_SAMPLES:
            centred = self._moments - np.outer(self._moments[0], self._moments[0]) / count
            coefficient = float(_coefficient(count, centred[1, 1], centred[1, 2], centred[2, 2]))
        self._moments += np.outer((1, luck, result), (1, luck, result))
        return result - coefficient * luck


def _coefficient(count: int, xx: Floats, xy: Floats, yy: Floats) -> Floats:
    """The slope of result on luck, from centred sums, shrunk to zero as far as it is in doubt."""
    slope = np.maximum(xy, 0) / np.maximum(xx, _TINY) * (xx > _TINY)
    explained = slope * xy
    t_squared = (count - 2) * explained / np.maximum(yy - explained, _TINY)
    shrunk: Floats = slope * (1 - _CLEAR**2 / np.maximum(t_squared, _CLEAR**2))
    return shrunk
