"""`mcts` and `pimc`: separate trees, whose opinions are pooled at the root."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain
from operator import itemgetter
from statistics import fmean

from _frogai.search.mcts import Tree
from frogai._base.seeds import derive_seed
from frogai._search.budget import LONGEST_SPELL, BudgetSlice, StopReason
from frogai._search.interface import Choice, Effort, Problem, Search, total
from frogai._search.resources import Resources

# A move, its visits, utility and payoff, and 1 or -1 if it is proved to win or lose.
_Opinion = tuple[int, int, float, float, int]
_MERIT = itemgetter(4, 1, 2)


class RootParallel(Search):
    """With `worlds`, that many trees each search one sampled world. Without, each thread has a
    tree that samples a world for every simulation."""

    solver_effort = 1

    def __init__(
        self,
        problem: Problem,
        resources: Resources,
        *,
        make_tree: Callable[..., Tree],
        worlds: int | None = None,
    ) -> None:
        self._engine = problem.engine
        self._resources = resources
        # A proof in one world says nothing of the others.
        self._trusts_proofs = not problem.engine.secrets_remain(problem.view)
        self._trees = [
            make_tree(
                problem.evaluator,
                problem.view,
                arena,
                seed=derive_seed(problem.seed, index),
                one_world=worlds is not None,
            )
            for index, arena in enumerate(resources.arenas(worlds or resources.threads))
        ]

    def search(self, allowed: BudgetSlice) -> StopReason | None:
        deadline = time.monotonic() + allowed.seconds
        if len(self._trees) == 1:
            _grow([(self._trees[0], allowed.simulations)], deadline, allowed)
        else:
            shares = self._shares(allowed)
            self._resources.run([partial(_grow, each, deadline, allowed) for each in shares])
        solved = any if self._trusts_proofs else all
        return StopReason.SOLVED if solved(tree.solved for tree in self._trees) else None

    def _shares(self, allowed: BudgetSlice) -> list[list[tuple[Tree, int]]]:
        """For each thread, its trees with their simulations."""
        each, extra = divmod(allowed.simulations, len(self._trees))
        by_need = sorted(self._trees, key=lambda tree: tree.simulations)
        quotas = [(tree, each + (rank < extra)) for rank, tree in enumerate(by_need)]
        threads = min(self._resources.threads, len(quotas))
        return [quotas[first::threads] for first in range(threads)]

    def choices(self) -> list[Choice]:
        return list(map(_as_choice, sorted(self._opinions(), key=_MERIT, reverse=True)))

    def favourite(self) -> Choice | None:
        return _as_choice(max(found, key=_MERIT)) if (found := self._opinions()) else None

    def _opinions(self) -> list[_Opinion]:
        return self._pooled([self._opinions_of(tree) for tree in self._trees])

    def _opinions_of(self, tree: Tree) -> list[_Opinion]:
        proved = {1: self._engine.max_payoff, -1: self._engine.min_payoff}
        return [
            (move, visits, utility, proved.get(standing, payoff), standing * self._trusts_proofs)
            for move, visits, utility, payoff, standing in tree.choices()
        ]

    @staticmethod
    def _pooled(trees: list[list[_Opinion]]) -> list[_Opinion]:
        """Means by visits, but a proof stands. A move can have a value before its first visit."""
        if len(trees) == 1:
            return trees[0]
        by_move = defaultdict(list)
        for opinion in chain.from_iterable(trees):
            by_move[opinion[0]].append(opinion)
        pooled = []
        for move, opinions in by_move.items():
            _, visits, utilities, payoffs, standings = zip(*opinions, strict=True)
            weights = [max(each, 1) for each in visits]
            proofs = (each for each in zip(payoffs, standings, strict=True) if each[1])
            payoff, standing = next(proofs, (fmean(payoffs, weights), 0))
            pooled.append((move, sum(visits), fmean(utilities, weights), payoff, standing))
        return pooled

    def line(self, move: int) -> list[int]:
        return max((tree.line(move) for tree in self._trees), key=len)

    def advance(self, move: int) -> None:
        for tree in self._trees:
            tree.advance(move)

    def effort(self) -> Effort:
        return total([Effort(t.simulations, t.nodes, t.depth, t.turns) for t in self._trees])


def _as_choice(opinion: _Opinion) -> Choice:
    move, visits, _, payoff, _ = opinion
    return Choice(move, payoff, visits)


def _grow(quotas: list[tuple[Tree, int]], deadline: float, allowed: BudgetSlice) -> None:
    """Gives each of one thread's trees its simulations, and an equal part of the time."""
    for done, (tree, quota) in enumerate(quotas):
        now = time.monotonic()
        until = now + (deadline - now) / (len(quotas) - done)
        goal = tree.simulations + quota
        while now < until and tree.simulations < goal and not tree.solved:
            if allowed.stop.is_set():
                return
            tree.grow(min(until - now, LONGEST_SPELL), goal - tree.simulations, allowed.stop)
            now = time.monotonic()
