"""`expectimax`: one more level at a time, with the root's moves shared among the threads."""

import math
import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from _frogai.search.expectimax import Expectimax
from frogai._base.seeds import derive_seed
from frogai._search.budget import BudgetSlice, StopReason
from frogai._search.resources import Resources, interruptibly
from frogai._search.searcher import Choice, Effort, Problem, Searcher


class _Valued(NamedTuple):
    move: int
    utility: float
    payoff: float
    turns: int
    estimated: bool


class Deepening(Searcher):
    def __init__(
        self,
        problem: Problem,
        resources: Resources,
        *,
        worlds: int,
        samples: int | None,
        pruning: bool,
        table: bool,
    ) -> None:
        engine = problem.engine
        count = worlds if engine.secrets_remain(problem.view) else 1
        sampled = [
            engine.world_of(problem.view, derive_seed(problem.seed, index))
            for index in range(count)
        ]
        self._problem = problem
        self._resources = resources
        self._world = sampled[0]
        self._searches = [
            Expectimax(
                problem.evaluator, sampled, arena, samples=samples, pruning=pruning, table=table
            )
            for arena in resources.arenas(resources.threads)
        ]
        self._depth = 0  # finished at the present decision
        self._ranking: list[_Valued] = []
        self._reach = (0, 0)  # the depth and turns finished at the first decision searched
        self._moved_on = False

    def next_round(self, left: BudgetSlice) -> BudgetSlice:
        return replace(left, depth=min(left.depth, self._depth + 1))

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        deadline = time.monotonic() + allowed.seconds
        while not self._ranking or any(valued.estimated for valued in self._ranking):
            if self._depth >= allowed.depth:
                return StopReason.DEPTH
            if not self._deepen(deadline - time.monotonic(), allowed):
                return None
        return StopReason.SOLVED

    def _deepen(self, seconds: float, allowed: BudgetSlice) -> bool:
        """Searches one level deeper, and keeps the result only if all of it finished."""
        moves = [valued.move for valued in self._ranking]
        moves = moves or self._problem.engine.search_moves_of(self._world)
        shares = [moves[first :: len(self._searches)] for first in range(len(self._searches))]
        exact = 1 if self._moved_on else self._problem.candidates
        jobs = [
            partial(search.values, share, self._depth + 1, exact, seconds, allowed.stop)
            for search, share in zip(self._searches, shares, strict=True)
        ]
        results = interruptibly(partial(self._resources.run, jobs), allowed)
        ranking = []
        for share, values in zip(shares, results, strict=True):
            if values is None:
                return False
            ranking += [_Valued(move, *value) for move, value in zip(share, values, strict=True)]
        # Among equals the shallower search's order stands, which prefers the quicker win.
        order = {move: place for place, move in enumerate(moves)}
        self._ranking = sorted(ranking, key=lambda valued: (-valued.utility, order[valued.move]))
        self._depth += 1
        if not self._moved_on:
            self._reach = (self._depth, self._ranking[0].turns)
        return True

    def choices(self) -> list[Choice]:
        return [
            Choice(valued.move, valued.payoff, 0)
            for valued in self._ranking
            if valued.utility > -math.inf
        ]

    def line(self, move: int) -> list[int]:
        return max((search.line(move) for search in self._searches), key=len)

    def advance(self, move: int) -> None:
        self._moved_on = self._moved_on or bool(self._ranking)
        self._world = self._problem.engine.after(self._world, move)
        self._depth = 0
        self._ranking = []
        for search in self._searches:
            search.advance(move)

    def effort(self) -> Effort:
        return Effort(0, sum(search.nodes for search in self._searches), *self._reach)
