"""What the planner of a turn needs from a search."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from _frogai.game import Engine
from _frogai.search.evaluator import Evaluator
from frogai._search.budget import BudgetSlice, StopReason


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


class Effort(NamedTuple):
    simulations: int = 0
    nodes: int = 0
    depth: int = 0
    turns: int = 0


class Searcher(ABC):
    """A search of one decision at a time, which can be resumed and then moved on."""

    seeks_endings = False  # whether the planner should look for a win within this turn for it

    @abstractmethod
    def search(self, budget_slice: BudgetSlice) -> StopReason | None:
        """Searches on. Returns a reason only if a larger budget_slice would change nothing."""

    @abstractmethod
    def choices(self) -> list[Choice]:
        """The moves that it has an opinion on, best first."""

    @abstractmethod
    def line(self, move: int) -> list[int]:
        """A move, and as much of the rest of the turn as it has an opinion on."""

    @abstractmethod
    def advance(self, move: int) -> None:
        """Goes on to the seat's next decision."""

    @abstractmethod
    def effort(self) -> Effort:
        """The work done in all."""
