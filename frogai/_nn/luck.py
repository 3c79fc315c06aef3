"""Luck: what each roll and draw was worth, and results with that taken out.

An outcome's luck is the value of the game after it, less the mean value over all the outcomes that
could have come. Its expectation is zero, whoever plays and however poor the judge. So a game's luck
is a control variate: taking it from the result adds no bias, and removes noise as far as the judge
is right. See GNU Backgammon's luck adjustment, and AIVAT (Burch and others, arXiv 1612.06915).
"""

import functools
import random
from collections import defaultdict, deque
from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from _frogai.search.evaluator import Evaluator
from frogai._model.game import Game
from frogai._model.internals import code_of, data_of, engine_of
from frogai._model.state import CHANCE, Move, Snapshot
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import is_learnable

Floats = NDArray[np.float64]

_MOST_LISTED = 100  # outcomes in a run of chance, beyond which the rest of it is sampled
_SAMPLES = 64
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
        return self._value(data_of(state), None)

    def luck_between(self, before: Snapshot, after: Snapshot, seed: int) -> Floats:
        """What chance added to each seat's expected payoff, from one decision to the next.

        A network judges a decision better than the middle of a long run of chance. The seed must
        not be that of the chance itself.
        """
        seats = self._witnesses(data_of(before))
        holder = seats[0] if 0 < len(seats) < self._engine.players else None
        ends = self._ends(data_of(before), random.Random(seed))
        values = np.array([self._value(end, holder) for end in (data_of(after), *ends)])
        luck: Floats = values[0] - list(ends.values()) @ values[1:]
        return luck

    def luck_of(self, state: Snapshot, outcome: Move, known: Sequence[int]) -> Floats:
        """The same for one outcome, in a state that has at least the `known` seats' secrets."""
        engine, data = self._engine, data_of(state)
        codes, weights = zip(*engine.outcomes_of(data), strict=True)
        seat = max(known, key=self._witnesses(data).__contains__)
        worlds = [engine.world_of(engine.after(data, code), 0) for code in codes]
        values = np.array([self._value(world, seat) for world in worlds])
        luck: Floats = values[codes.index(code_of(outcome))] - weights @ values / sum(weights)
        return luck

    def _witnesses(self, data: bytes) -> list[int]:
        """Of the next outcome. A network reads only what its seat sees, so one of them judges."""
        mask, _ = self._engine.sight(data, self._engine.outcomes_of(data)[0][0])
        return [seat for seat in range(self._engine.players) if mask >> seat & 1]

    def _value(self, world: bytes, seat: int | None) -> list[float]:
        seat = max(self._engine.player_of(world), 0) if seat is None else seat
        return self._evaluators[seat].forecast_of(world)[0]

    def _ends(self, start: bytes, sampler: random.Random) -> dict[bytes, float]:
        """Where chance may stop, with what probability: exactly at first, and then by sampling."""
        engine, listed = self._engine, 0
        ends: defaultdict[bytes, float] = defaultdict(float)
        queue = deque([(start, 1.0)])
        while queue:
            world, probability = queue.popleft()
            outcomes = engine.outcomes_of(world)
            listed += len(outcomes)
            if not outcomes:
                ends[world] += probability
            elif listed <= _MOST_LISTED:
                total = sum(weight for _, weight in outcomes)
                queue += [(engine.after(world, c), probability * w / total) for c, w in outcomes]
            else:
                samples = ceil(probability * _SAMPLES)
                for _ in range(samples):
                    ends[self._rolled_out(world, sampler)] += probability / samples
        return ends

    def _rolled_out(self, world: bytes, sampler: random.Random) -> bytes:
        engine = self._engine
        while engine.player_of(world) == CHANCE:
            world = engine.after(world, engine.rolled(world, sampler.getrandbits(64)))
        return world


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
