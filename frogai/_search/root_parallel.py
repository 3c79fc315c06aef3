"""`mcts` and `pimc`: separate trees, whose opinions are pooled at the root."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from _frogai.search.mcts import Tree
from frogai._base.seeds import derive_seed
from frogai._search.budget import LONGEST_SPELL, BudgetSlice, StopReason
from frogai._search.interface import Choice, Effort, Problem, Search
from frogai._search.resources import Resources


@dataclass
class _Tally:
    visits: int = 0
    weight: int = 0  # of the sums below; a move can have a value before its first visit
    utility: float = 0
    payoff: float = 0
    standing: int = 0  # 1 for a proved win, -1 for a proved loss

    def rank(self) -> tuple[float, ...]:
        return self.standing, self.visits, self.utility / self.weight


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
        each, extra = divmod(allowed.simulations, len(self._trees))
        by_need = sorted(self._trees, key=lambda tree: tree.simulations)
        quotas = [(tree, each + (rank < extra)) for rank, tree in enumerate(by_need)]
        threads = min(self._resources.threads, len(quotas))
        deadline = time.monotonic() + allowed.seconds
        self._resources.run(
            [partial(_grow, quotas[first::threads], deadline, allowed) for first in range(threads)]
        )
        solved = any if self._trusts_proofs else all
        return StopReason.SOLVED if solved(tree.solved for tree in self._trees) else None

    def choices(self) -> list[Choice]:
        tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
        for tree in self._trees:
            for move, visits, utility, payoff, standing in tree.choices():
                if standing:
                    payoff = self._engine.max_payoff if standing > 0 else self._engine.min_payoff
                tally = tallies[move]
                tally.visits += visits
                weight = max(visits, 1)
                tally.weight += weight
                tally.utility += utility * weight
                tally.payoff += payoff * weight
                tally.standing = tally.standing or standing * self._trusts_proofs
        ranked = sorted(
            tallies.items(),
            key=lambda item: item[1].rank(),
            reverse=True,
        )
        proved = {1: self._engine.max_payoff, -1: self._engine.min_payoff}
        return [
            Choice(move, proved.get(tally.standing, tally.payoff / tally.weight), tally.visits)
            for move, tally in ranked
        ]

    def line(self, move: int) -> list[int]:
        return max((tree.line(move) for tree in self._trees), key=len)

    def advance(self, move: int) -> None:
        for tree in self._trees:
            tree.advance(move)

    def effort(self) -> Effort:
        return Effort(
            simulations=sum(tree.simulations for tree in self._trees),
            nodes=sum(tree.nodes for tree in self._trees),
            depth=max(tree.depth for tree in self._trees),
            turns=max(tree.turns for tree in self._trees),
        )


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
