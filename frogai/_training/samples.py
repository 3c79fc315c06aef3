"""Positions from self-play, with what each turned out to be worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from _frogai.game import Engine
from _frogai.nn.network import AMOUNT_BITS
from _frogai.training.self_play import MOST_FEATURES

Floats = NDArray[np.float32]


class Batch(NamedTuple):
    """Points are in units of each position's temperature. The arrays are positions by seats."""

    features: csr_array  # a row for each seat of each position
    guesses: Floats
    points: Floats
    payoffs: Floats


@dataclass
class Samples:
    """Room that the core fills in."""

    feature_count: int
    starts: NDArray[np.int32]  # of each seat's features in the next two
    indices: NDArray[np.int32]
    amounts: NDArray[np.int16]
    temperatures: Floats
    guesses: Floats
    points: Floats
    payoffs: Floats

    @classmethod
    def blank(cls, engine: Engine, count: int) -> Self:
        rows = count * engine.players
        return cls(
            engine.feature_count,
            np.empty(rows + 1, np.int32),
            np.empty(rows * MOST_FEATURES, np.int32),
            np.empty(rows * MOST_FEATURES, np.int16),
            np.empty(count, np.float32),
            *(np.empty((count, engine.players), np.float32) for _ in range(3)),
        )

    def as_batch(self) -> Batch:
        used = self.starts[-1]
        amounts = self.amounts[:used] * np.float32(2.0**-AMOUNT_BITS)
        shape = (len(self.starts) - 1, self.feature_count)
        features = csr_array((amounts, self.indices[:used].copy(), self.starts), shape)
        temperatures = self.temperatures[:, None]
        return Batch(
            features, self.guesses / temperatures, self.points / temperatures, self.payoffs
        )


def shuffled(whole: Batch, size: int, random: np.random.Generator) -> Iterator[Batch]:
    count, seats = whole.guesses.shape
    for chosen in np.array_split(random.permutation(count), max(count // size, 1)):
        rows = (chosen[:, None] * seats + np.arange(seats)).ravel()
        yield Batch(whole.features[rows], *(array[chosen] for array in whole[1:]))
