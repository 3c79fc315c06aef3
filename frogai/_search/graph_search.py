"""`graph`: one graph, which all of the threads grow together, and which may outlast the search."""

import math
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from _frogai.game import Engine
from _frogai.search.graph.search import Graph
from frogai._search.budget import LONGEST_SPELL, BudgetSlice, StopReason
from frogai._search.interface import Choice, Effort, Forecast, Problem, Search
from frogai._search.params import SearchParams
from frogai._search.resources import Resources


@dataclass
class _Pace:
    """The whole budget of a decision, against which the graph measures how far it has come."""

    seconds: float = math.inf
    simulations: float = math.inf
    elapsed: float = 0

    def progress(self) -> dict[str, float]:
        a_second = 1 / max(self.seconds, 1e-9)
        return {
            "by_time": self.elapsed * a_second,
            "a_second": a_second,
            "a_simulation": 1 / max(self.simulations, 1),
        }


class GraphSearch(Search):
    solver_effort = 64
    plans_whole_turn = True

    def __init__(
        self, problem: Problem, resources: Resources, params: SearchParams, *, reuse: bool
    ) -> None:
        self._problem = problem
        self._resources: Resources = weakref.proxy(resources)  # which hold their latest search
        self._params = params
        self._reuse = reuse
        self._view = problem.view
        self._graph: Graph | None = None  # while it is rooted at the view
        self._pace = _Pace()
        self._earlier = Effort()  # from other roots
        self._effort = Effort()  # in all
        self.seat = problem.seat
        self.opening: list[int] = []  # the forced moves that come before the first root
        self.first_root: bytes | None = None

    def move_list(self, engine: Engine) -> Callable[[bytes], list[int]]:
        return engine.distinct_moves_of

    def expect(self, whole: BudgetSlice) -> None:
        self._pace = _Pace(whole.seconds, whole.simulations if whole.is_counted else math.inf)

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        graph = self._rooted()
        goal = graph.simulations + max(allowed.simulations, 0)
        deadline = time.monotonic() + allowed.seconds
        while graph.simulations < goal and not graph.solved and not allowed.stop.is_set():
            began = time.monotonic()
            if began >= deadline:
                break
            graph.make_room()
            terms = goal, LONGEST_SPELL, deadline - began, self._pace.progress(), allowed.stop
            threads = range(self._resources.threads)
            self._resources.run([partial(graph.run, thread, *terms) for thread in threads])
            self._pace.elapsed += time.monotonic() - began
        self._effort = self._earlier.plus(Effort(*graph.effort()))
        return StopReason.SOLVED if graph.solved else None

    def choices(self) -> list[Choice]:
        return list(map(Choice._make, self._rooted().choices()))

    def favourite(self) -> Choice | None:
        return next(map(Choice._make, self._rooted().choices(1)), None)

    def line(self, move: int) -> list[int]:
        return self._rooted().principal_variation(move)

    def forecast(self, move: int | None = None) -> Forecast | None:
        graph = self._rooted()
        found = graph.forecast() if move is None else graph.forecast_after(move)
        return found and Forecast(*found)

    def advance(self, move: int) -> None:
        if self.first_root is None:
            self.opening.append(move)
        self._view = self._problem.engine.after(self._view, move)
        self._graph = None

    def effort(self) -> Effort:
        return self._effort

    def children(self, line: list[int]) -> list[tuple[int, int, float, float | None, bool]]:
        """Of the node that some moves lead to from the first root, once the search is over."""
        return self._at_first_root().children(line)

    def verdicts(self, moves: list[int], most: int) -> bytes:
        """Likewise, on the last of some moves that begin the turn, and on the best others there."""
        if len(moves) <= len(self.opening):
            return b""
        *line, played = moves[len(self.opening) :]
        return self._at_first_root().verdicts(line, played, most)

    def _at_first_root(self) -> Graph:
        if self.first_root is not None and self._view != self.first_root:
            self._view, self._graph = self.first_root, None
        return self._rooted()

    def _rooted(self) -> Graph:
        """Another search may have used the graph while this one was paused."""
        problem, resources = self._problem, self._resources
        if self._graph and resources.latest is self:
            return self._graph
        graph = self._graph = resources.graph(problem.evaluator, self._params)
        resources.latest = self
        if self.first_root is None:
            (graph.forget_stale if self._reuse else graph.clear)()
        graph.set_root(problem.evaluator, self._view, problem.seed)
        if self.first_root is None:
            self.first_root, self.reused = self._view, graph.reused
        self._earlier = self._effort
        return graph
