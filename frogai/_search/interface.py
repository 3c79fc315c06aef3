"""What the planner of a turn needs from a search."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from _frogai.game import Engine
from _frogai.search.evaluator import Evaluator
from frogai._search.budget import BudgetSlice, StopReason

_FIRST_ROUND = 64  # simulations
_LONGEST_ROUND = 0.5  # seconds


@dataclass(frozen=True)
class Problem:
    """All that a bot is given: the view of the seat that must decide, and a judge of worlds."""

    evaluator: Evaluator
    view: bytes
    seed: int
    candidates: int  # how many are wanted

    @property
    def engine(self) -> Engine:
        return self.evaluator.engine

    @property
    def seat(self) -> int:
        return self.evaluator.seat


class Choice(NamedTuple):
    move: int
    value: float
    visits: int


class Forecast(NamedTuple):
    payoffs: list[float]  # these two are by seat
    points: list[float]  # at the end
    draw: float  # the chance that first place is shared


class Effort(NamedTuple):
    simulations: int = 0
    nodes: int = 0
    depth: int = 0
    turns: int = 0

    def plus(self, other: "Effort") -> "Effort":
        return Effort(
            self.simulations + other.simulations,
            self.nodes + other.nodes,
            max(self.depth, other.depth),
            max(self.turns, other.turns),
        )


def total(efforts: Iterable[Effort]) -> Effort:
    return functools.reduce(Effort.plus, efforts, Effort())


class Search(ABC):
    """A search of one decision at a time, which can be resumed and then moved on."""

    solver_effort = 0  # positions that an exact search may visit first, for each simulation
    plans_whole_turn = False  # at its first decision, which so gets all of the budget
    reused = 0  # simulations that it inherited

    def move_list(self, engine: Engine) -> Callable[[bytes], list[int]]:
        """What lists the moves that it weighs at the root."""
        return engine.search_moves_of

    def expect(self, whole: BudgetSlice) -> None:  # noqa: B027
        """Tells it all that the present decision may spend."""

    def next_round(self, left: BudgetSlice) -> BudgetSlice:
        """The part of what is left to spend before it tells of its progress."""
        simulations = max(self.effort().simulations, _FIRST_ROUND)
        return left._replace(
            seconds=min(left.seconds, _LONGEST_ROUND),
            simulations=min(left.simulations, simulations),
        )

    @abstractmethod
    def search(self, allowed: BudgetSlice) -> StopReason | None:
        """Searches on. Returns a reason only if a larger allowed would change nothing."""

    @abstractmethod
    def choices(self) -> list[Choice]:
        """The moves that it has an opinion on, best first: at least as many as are wanted."""

    def favourite(self) -> Choice | None:
        """The first of those."""
        return next(iter(self.choices()), None)

    @abstractmethod
    def line(self, move: int) -> list[int]:
        """A move, and as much of what follows as it has an opinion on, perhaps beyond the turn."""

    def forecast(self, move: int | None = None) -> Forecast | None:
        """What it expects of the game, or of the game after a move, if it foresees that much."""
        return None

    @abstractmethod
    def advance(self, move: int) -> None:
        """Goes on to the seat's next decision."""

    @abstractmethod
    def effort(self) -> Effort:
        """The work done in all."""
