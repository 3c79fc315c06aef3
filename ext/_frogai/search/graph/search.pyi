from collections.abc import Mapping
from typing import Any

from _frogai.game import Engine
from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

SMALLEST_ARENA: int
# A move, its visits, how far it is behind the one that was played, and each side's payoff and
# points with the chance of a draw.
VERDICT: list[Any]

# Each seat's payoff and final points, and the chance of a draw.
_Forecast = tuple[list[float], list[float], float]

class Graph:
    """One seat's graph, under one judge. While a thread is in `run`, others may only `run`."""

    def __init__(
        self, engine: Engine, arena: memoryview, params: Mapping[str, float], threads: int
    ) -> None: ...
    def clear(self) -> None:
        """Forgets every node, and keeps the cache of evaluations, which changes no result."""

    def forget_stale(self) -> None:
        """Lets go of what the last searches did not visit, once that has come to much."""

    def set_root(self, evaluator: Evaluator, view: bytes, seed: int) -> None:
        """Starts a search of any unfinished moment, by what the evaluator's seat knows."""

    def make_room(self) -> None:
        """Starts a new generation of nodes, if this one is full."""

    def run(
        self,
        thread: int,
        goal: int,
        spell: float,
        seconds: float,
        progress: Mapping[str, float],
        stop: Stop,
    ) -> None:
        """Simulates, without the GIL, until all threads have made `goal` or the root is solved.

        It pauses after `spell` seconds, or for `make_room`. On one thread no pause changes the
        result. `progress` has `by_time`, the share of the time that is spent, and how much
        `a_second` and `a_simulation` are of the whole budget.
        """

    @property
    def solved(self) -> bool: ...
    @property
    def simulations(self) -> int: ...
    @property
    def reused(self) -> int:
        """The visits that the root had when it became the root."""

    def effort(self) -> tuple[int, int, int, int]:
        """From this root: simulations, positions valued, and the most decisions and turns deep."""

    def forecast(self) -> _Forecast | None: ...
    def forecast_after(self, move: int) -> _Forecast | None: ...
    def choices(self, most: int = ...) -> list[tuple[int, float, int]]:
        """Each valued move at the root, with the seat's payoff and its visits, best first."""

    def principal_variation(self, move: int) -> list[int]:
        """A move and all that is expected to follow it, as the seat would observe it."""

    def children(self, line: list[int]) -> list[tuple[int, int, float, float | None, bool]]:
        """After some moves: each move, its visits, prior and payoff, and whether it is solved."""

    def verdicts(self, line: list[int], played: int, most: int) -> bytes:
        """After some of the seat's own moves: the one that it played next, and the best others.

        They are records of the NumPy type `VERDICT`, or none if the graph does not reach so far.
        """
