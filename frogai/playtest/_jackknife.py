"""Intervals for any figure that follows from sums over games, in constant memory.

Deals fall into a fixed number of groups. A figure is worked out from all of them, and again with
each group left out, and the spread of those gives its standard error: the delete-a-group jackknife.
Two setups put the same deals in the same groups, so a difference between them is paired.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot, inf, sqrt

import numpy as np

from frogai._nn.luck import Floats

GROUPS = 200
ALPHA = 0.05

_LEAST_STEP = 1.5  # gives what never happened the interval of the rule of three


class Sums:
    """Named totals. Each is read as the whole, followed by the whole less each group."""

    def __init__(self) -> None:
        self._groups: list[Counter[Hashable]] = [Counter() for _ in range(GROUPS)]

    def add(self, deal: int, amounts: Mapping[Hashable, float]) -> None:
        self._groups[deal % GROUPS].update(amounts)

    def __getitem__(self, name: Hashable) -> Floats:
        return _leaving_out(np.array([group[name] for group in self._groups], float))

    def names(self, kind: str) -> list[str]:
        """The second parts of the names that are pairs, and begin with `kind`."""
        pairs = (name for group in self._groups for name in group if isinstance(name, tuple))
        return sorted({name[1] for name in pairs if name[0] == kind})


def sum_by_deal(deals: np.ndarray, amounts: np.ndarray) -> Floats:
    """One total in the same form, from an amount for each of some deals."""
    return _leaving_out(np.bincount(deals % GROUPS, amounts, GROUPS).astype(float))


def _leaving_out(groups: Floats) -> Floats:
    totals: Floats = groups.sum() - np.concatenate([[0.0], groups])
    return totals


def ratio(totals: Floats, counts: Floats) -> Floats:
    """Where leaving out a group leaves nothing to divide by, the whole stands in."""
    whole = totals[0] / counts[0] if counts[0] > 0 else 0.0
    return np.divide(totals, counts, out=np.full_like(totals, whole), where=counts > 0)


@dataclass(frozen=True)
class Statistic:
    replicates: Floats  # from all the groups, and then without each
    groups: int  # that hold any of its samples
    least_error: float  # samples that happen to agree do not make a figure certain
    bounds: tuple[float, float] = (-inf, inf)

    @classmethod
    def of(
        cls, replicates: Floats, samples: Floats, bounds: tuple[float, float], least: float = 0.0
    ) -> "Statistic":
        groups = int(np.count_nonzero(samples[1:] != samples[0]))
        return cls(replicates, groups, max(least, _LEAST_STEP / samples[0]), bounds)

    @property
    def value(self) -> float:
        return float(self.replicates[0])

    @property
    def error(self) -> float:
        squares = np.sum((self.replicates[1:] - self.value) ** 2)
        return max(sqrt(squares * (self.groups - 1) / self.groups), self.least_error)

    @property
    def margin(self) -> float:
        """Half the width of its 95% interval."""
        from scipy.special import stdtrit

        return float(stdtrit(max(self.groups - 1, 1), 1 - ALPHA / 2)) * self.error

    def __sub__(self, other: "Statistic") -> "Statistic":
        least = hypot(self.least_error, other.least_error)
        return Statistic(self.replicates - other.replicates, min(self.groups, other.groups), least)

    def interval(self) -> tuple[float, float, float]:
        """The value, and the ends of its 95% interval."""
        ends = np.clip(self.value + self.margin * np.array([0, -1, 1]), *self.bounds)
        value, low, high = ends.tolist()
        return value, low, high

    def p_value(self, expected: float = 0.0) -> float:
        from scipy.special import stdtr

        return 2 * float(stdtr(max(self.groups - 1, 1), -abs(self.value - expected) / self.error))


def beyond_noise(p_values: Sequence[float]) -> list[bool]:
    """Holm's test: if all were noise, there is at most one chance in twenty that any is True."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values)):
        if p_values[index] > ALPHA / (len(p_values) - rank):
            break
        passed[index] = True
    return passed
