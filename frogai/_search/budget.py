"""Limits on a search, and the count of what is left of them."""

import math
import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from _frogai.search.clock import Stop
from frogai._base.errors import InvalidInputError, quote

# Each limit's largest value. Visit counts have 32 bits.
CEILINGS = {"seconds": 86_400, "simulations": 2_000_000_000, "depth": 64, "threads": 256}
LONGEST_SPELL = 0.1  # seconds without the GIL, after which Ctrl-C gets its chance


class StopReason(StrEnum):
    TIME = "time"
    SIMULATIONS = "simulations"
    DEPTH = "depth"
    SOLVED = "solved"
    FORCED = "forced"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Limits:
    """What one call may spend in all. None leaves a limit unset."""

    seconds: float | None = None
    simulations: int | None = None
    depth: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        for name, value in self.given().items():
            kinds, kind = ((int, float), "number") if name == "seconds" else (int, "whole number")
            if not isinstance(value, kinds) or isinstance(value, bool):
                raise InvalidInputError(name, f"expected a {kind}, not {quote(value)}")
            if not value > 0:
                raise InvalidInputError(name, f"must be above zero, not {quote(value)}")
            if value > CEILINGS[name]:
                raise InvalidInputError(name, f"must be at most {CEILINGS[name]}")

    def given(self) -> dict[str, float]:
        """The limits that are set, by name."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def tightened(self, other: Self) -> Self:
        """Every limit that either sets, and the smaller where both do."""
        merged = self.given()
        for name, value in other.given().items():
            merged[name] = min(value, merged.get(name, value))
        return type(self)(**merged)  # type: ignore[arg-type]


class BudgetSlice(NamedTuple):
    """What one spell of thought may spend."""

    seconds: float
    simulations: int
    depth: int
    stop: Stop
    is_counted: bool = False  # whether `simulations` is a limit, and not just the ceiling


@dataclass
class Budget:
    """The limits of one call, running down from when it was made."""

    limits: Limits
    stop: Stop
    started: float = field(default_factory=time.monotonic)
    simulations_spent: int = 0

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    def left(self) -> BudgetSlice:
        limits = self.limits
        return BudgetSlice(
            seconds=(limits.seconds or math.inf) - self.elapsed,
            simulations=(limits.simulations or CEILINGS["simulations"]) - self.simulations_spent,
            depth=limits.depth or CEILINGS["depth"],
            stop=self.stop,
            is_counted=limits.simulations is not None,
        )

    def share(self, fraction: float, of: BudgetSlice) -> BudgetSlice:
        """What remains of a fraction of what was left earlier."""
        left = self.left()
        if fraction == 1:
            return left
        seconds, simulations = left.seconds, left.simulations
        if self.limits.seconds:
            seconds -= of.seconds * (1 - fraction)
        if self.limits.simulations:
            simulations -= math.floor(of.simulations * (1 - fraction))
        return BudgetSlice(seconds, simulations, left.depth, left.stop, left.is_counted)

    def nearest_limit(self) -> StopReason:
        """The limit that shares are being cut from: the one that is the more spent."""
        seconds, simulations = self.limits.seconds or math.inf, self.limits.simulations or math.inf
        by_time = self.elapsed / seconds > self.simulations_spent / simulations
        return StopReason.TIME if by_time else StopReason.SIMULATIONS

    def exhausted(self) -> StopReason | None:
        if self.stop.is_set():
            return StopReason.CANCELLED
        if self.simulations_spent >= (self.limits.simulations or CEILINGS["simulations"]):
            return StopReason.SIMULATIONS
        return StopReason.TIME if self.elapsed >= (self.limits.seconds or math.inf) else None
