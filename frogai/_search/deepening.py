"""`expectimax`: one more level at a time, with the root's moves shared among the threads."""

import math
import time
from functools import partial
from typing import Any, NamedTuple

from _frogai.search.expectimax import Expectimax
from frogai._base.seeds import derive_seed
from frogai._search.budget import BudgetSlice, StopReason
from frogai._search.interface import Choice, Effort, Problem, Search
from frogai._search.resources import Resources, interruptibly

_Line = tuple[int, ...]  # one move, or a whole turn

# The look at the seat's own turn is taken only once, so it is wider: at last 16 times the width.
_LOOKS = (1, 4, 16)
_FIRST_MOVES = 4  # that such a look keeps in sight


class _Valued(NamedTuple):
    line: _Line
    utility: float
    payoff: float
    decisions: int
    turns: int
    estimated: bool


class Deepening(Search):
    def __init__(
        self,
        problem: Problem,
        resources: Resources,
        *,
        worlds: int,
        samples: int | None,
        pruning: bool,
        table: bool,
        width: int | None = None,
        turns: int | None = None,
    ) -> None:
        """With `turns` its levels are whole turns, up to so many, and otherwise decisions."""
        engine = problem.engine
        count = worlds if engine.secrets_remain(problem.view) else 1
        sampled = [
            engine.world_of(problem.view, derive_seed(problem.seed, index))
            for index in range(count)
        ]
        self._problem = problem
        self._resources = resources
        self._width = width
        self._turns = turns
        self._world = sampled[0]
        self._searches = [
            Expectimax(
                problem.evaluator,
                sampled,
                arena,
                samples=samples,
                pruning=pruning,
                table=table,
                width=width,
                in_turns=turns is not None,
            )
            for arena in resources.arenas(resources.threads)
        ]
        self._depth = 0  # finished at the present decision
        self._ranking: list[_Valued] = []
        self._is_partial = False  # whether the filter has left out any of the root's moves
        self._reach = (0, 0)  # the depth and turns finished at the first decision searched
        self._moved_on = False

    def next_round(self, left: BudgetSlice) -> BudgetSlice:
        is_last = self._depth + 1 >= (self._turns or left.depth)
        return left if is_last else left._replace(depth=self._depth + 1)

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        deadline = time.monotonic() + allowed.seconds
        while not self._ranking or any(valued.estimated for valued in self._ranking):
            if self._depth >= min(allowed.depth, self._turns or allowed.depth):
                return StopReason.DEPTH
            if not self._deepen(self._candidates(), deadline - time.monotonic(), allowed):
                return None
        return StopReason.FINISHED if self._is_partial else StopReason.SOLVED

    def _candidates(self) -> list[_Line]:
        if not self._ranking:
            return [(move,) for move in self._problem.engine.search_moves_of(self._world)]
        kept = self._ranking[: self._width]
        self._is_partial |= len(kept) < len(self._ranking)
        return [valued.line for valued in kept]

    def _deepen(self, lines: list[_Line], seconds: float, allowed: BudgetSlice) -> bool:
        """Searches one level deeper, and keeps the result only if all of it finished."""
        shares = [lines[first :: len(self._searches)] for first in range(len(self._searches))]
        exact = 1 if self._moved_on else self._problem.candidates
        if self._width and len(lines) > self._width:
            exact = max(exact, self._width)
        jobs = [
            partial(search.values, share, self._depth + 1, exact, seconds, allowed.stop)
            for search, share in zip(self._searches, shares, strict=True)
        ]
        results = interruptibly(partial(self._resources.run, jobs), allowed)
        ranking = []
        for share, values in zip(shares, results, strict=True):
            if values is None:
                return False
            ranking += [_Valued(line, *value) for line, value in zip(share, values, strict=True)]
        # Among equals the shallower search's order stands, which prefers the quicker win.
        order = {line: place for place, line in enumerate(lines)}
        self._ranking = sorted(ranking, key=lambda valued: (-valued.utility, order[valued.line]))
        self._depth += 1
        if not self._moved_on:
            best = self._ranking[0]
            self._reach = (best.decisions if self._turns else self._depth, best.turns)
        return True

    def choices(self) -> list[Choice]:
        best: dict[int, Choice] = {}
        for valued in self._ranking:
            if valued.utility > -math.inf:
                best.setdefault(valued.line[0], Choice(valued.line[0], valued.payoff, 0))
        return list(best.values())

    def line(self, move: int) -> list[int]:
        return max((search.line(move) for search in self._searches), key=len)

    def advance(self, move: int) -> None:
        self._moved_on = self._moved_on or bool(self._ranking)
        self._world = self._problem.engine.after(self._world, move)
        self._depth = 0
        self._ranking = []
        self._is_partial = False
        for search in self._searches:
            search.advance(move)

    def effort(self) -> Effort:
        return Effort(0, sum(search.nodes for search in self._searches), *self._reach)


class FilteredTurns(Deepening):
    """Finds the best few whole turns by a beam search, and deepens only those.

    So it settles the whole turn at its first decision, which gets all of the budget.
    """

    plans_whole_turn = True

    def __init__(self, problem: Problem, resources: Resources, **settings: Any) -> None:
        super().__init__(problem, resources, **settings)
        self._kept: int = settings["width"]
        self._looks = 0  # finished

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        deadline = time.monotonic() + allowed.seconds
        while self._looks < len(_LOOKS):
            if not self._look(deadline - time.monotonic(), allowed):
                return None
        return super().search(allowed._replace(seconds=deadline - time.monotonic()))

    def _look(self, seconds: float, allowed: BudgetSlice) -> bool:
        width = self._kept * _LOOKS[self._looks]
        quota = max(width // _FIRST_MOVES, 1)
        look = partial(self._searches[0].best_turns, width, quota, seconds, allowed.stop)
        if not (found := interruptibly(look, allowed)):
            return False
        turns, dropped = found
        self._is_partial = dropped or len(turns) > self._kept
        self._looks = self._looks + 1 if dropped else len(_LOOKS)
        self._depth = 0
        return self._deepen(_varied(turns)[: self._kept], math.inf, allowed)

    def line(self, move: int) -> list[int]:
        return next(list(valued.line) for valued in self._ranking if valued.line[0] == move)

    def advance(self, move: int) -> None:
        rest = [
            valued._replace(line=valued.line[1:])
            for valued in self._ranking
            if valued.line[0] == move and valued.line[1:]
        ]
        depth = self._depth
        super().advance(move)
        if rest:
            self._ranking, self._depth = rest, depth
        else:
            self._looks = 0


def _varied(turns: list[_Line]) -> list[_Line]:
    """The best turn for each first move, and then the others, all in their order."""
    leaders = {turn[0]: turn for turn in reversed(turns)}
    return sorted(turns, key=lambda turn: leaders[turn[0]] != turn)
