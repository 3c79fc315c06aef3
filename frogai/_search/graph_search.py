"""`mcts:eval=learned`: one graph, which all of the threads grow together."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from _frogai.game import Engine
from _frogai.search.graph import Graph
from frogai._search.budget import LONGEST_SPELL, BudgetSlice, StopReason
from frogai._search.resources import Resources
from frogai._search.searcher import Choice, Effort, Forecast, Problem, Searcher


def credence_of(problem: Problem) -> float:
    """The share of a lead that is still believed, after the repetitions on the way here.

    The network sees no history, and a lead that has gone round in circles seldom comes true. The
    rates are a least-squares fit to the results of Froggy Bottom's self-play.
    """
    key = problem.evaluator.engine.repetition_key_of(problem.view)
    keys = (*problem.past, key) if key else problem.past
    if not keys:
        return 1
    repetitions, returns_here = len(keys) - len(set(keys)), keys.count(keys[-1]) - 1
    # The floor keeps good waiting moves apart from bad ones.
    return max(0.975**repetitions * 0.8**returns_here, 0.25)


class GraphSearch(Searcher):
    solver_effort = 64
    haste = 10

    def __init__(
        self,
        problem: Problem,
        resources: Resources,
        *,
        exploration: float,
        table: bool,
        finish: bool,
    ) -> None:
        self._resources = resources
        self._candidates = problem.candidates
        self._graph = Graph(
            problem.evaluator,
            problem.view,
            resources.arenas(1)[0],
            seed=problem.seed,
            exploration=exploration,
            table=table,
            finish=finish,
            threads=resources.threads,
            # As in chess engines, one earlier visit shows too little: a side may yet do better.
            past=[key for key, visits in Counter(problem.past).items() if visits > 1],
            credence=credence_of(problem),
        )

    def move_list(self, engine: Engine) -> Callable[[bytes], list[int]]:
        return engine.distinct_moves_of

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        graph = self._graph
        goal = graph.simulations + allowed.simulations
        deadline = time.monotonic() + allowed.seconds
        while graph.simulations < goal and not graph.solved and not allowed.stop.is_set():
            seconds = deadline - time.monotonic()
            if seconds <= 0:
                break
            self._resources.start_on_others(partial(graph.assist, graph.spells, allowed.stop))
            graph.lead(LONGEST_SPELL, seconds, goal, allowed.stop)
        return StopReason.SOLVED if graph.solved else None

    def choices(self) -> list[Choice]:
        ranked = sorted(self._graph.choices(), reverse=True)[: self._candidates]
        return [Choice(move, payoff, visits) for _, move, payoff, visits in ranked]

    def line(self, move: int) -> list[int]:
        return self._graph.principal_variation(move)

    def forecast(self, move: int | None = None) -> Forecast | None:
        found = self._graph.forecast() if move is None else self._graph.forecast_after(move)
        return found and Forecast(*found)

    def advance(self, move: int) -> None:
        self._graph.advance(move)

    def effort(self) -> Effort:
        graph = self._graph
        return Effort(graph.simulations, graph.nodes, graph.depth, graph.turns)
