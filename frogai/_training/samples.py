"""Positions from self-play, with what each turned out to be worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from _frogai.game import Engine
from _frogai.nn.network import AMOUNT_BITS
from _frogai.training.self_play import MOST_FEATURES

Floats = NDArray[np.float32]


class Batch(NamedTuple):
    """The arrays have a row for each position, and from `guesses` on a column for each side."""

    features: csr_array  # a row for each seat of each position
    temperatures: Floats
    draws: Floats
    guesses: Floats
    points: Floats
    payoffs: Floats


@dataclass
class Samples:
    """Room that the core fills in."""

    starts: NDArray[np.int32]  # of each seat's features in the next two
    indices: NDArray[np.int32]
    amounts: NDArray[np.int16]
    temperatures: Floats
    draws: Floats
    guesses: Floats
    points: Floats
    payoffs: Floats

    @classmethod
    def blank(cls, engine: Engine, count: int) -> Self:
        rows = count * engine.players
        return cls(
            np.empty(rows + 1, np.int32),
            np.empty(rows * MOST_FEATURES, np.int32),
            np.empty(rows * MOST_FEATURES, np.int16),
            *(np.empty(count, np.float32) for _ in range(2)),
            *(np.empty((count, engine.side_count), np.float32) for _ in range(3)),
        )

    def as_batch(self, count: int, feature_count: int) -> Batch:
        """The first `count` of them."""
        rows = count * ((len(self.starts) - 1) // len(self.draws))
        starts = self.starts[: rows + 1]
        amounts = self.amounts[: starts[-1]] * np.float32(2.0**-AMOUNT_BITS)
        indices = self.indices[: starts[-1]].copy()
        arrays = self.temperatures, self.draws, self.guesses, self.points, self.payoffs
        features = csr_array((amounts, indices, starts), (rows, feature_count))
        return Batch(features, *(array[:count] for array in arrays))


def joined(batches: Iterable[Batch]) -> Batch:
    features, *others = zip(*batches, strict=True)
    return Batch(vstack(features, format="csr"), *map(np.concatenate, others))


def part_of(whole: Batch, positions: NDArray[np.intp]) -> Batch:
    seats = whole.features.shape[0] // len(whole.draws)
    rows = (positions[:, None] * seats + np.arange(seats)).ravel()
    return Batch(whole.features[rows], *(array[positions] for array in whole[1:]))
