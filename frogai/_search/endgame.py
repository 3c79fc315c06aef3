"""What an exact search finds before the planner's own begins, where nothing is hidden."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from _frogai.search.clock import Stop
from _frogai.search.endgame import Solver
from _frogai.search.turns import finish_turn
from frogai._search.budget import Budget
from frogai._search.interface import Problem
from frogai._search.resources import interruptibly

_ENDING_SHARE = 1 / 4  # of the time
_FORCED_WIN_SHARE = 1 / 8
_LEAST_FOR_TWO_TURNS = 4096  # positions
_BRIEF = 1 << 20  # positions, which take too little time to hold up Ctrl-C
_LEAST_WIN = 0.9  # in utility, so that a win at once is preferred to one that is forced


class Solution(NamedTuple):
    turn: list[int]
    utility: float
    payoff: float
    is_best: bool  # no other turn can be better
    nodes: int


def solve(problem: Problem, world: bytes, budget: Budget, effort: int) -> Solution | None:
    """The best way to end the game now, or else to win next turn.

    Each search may visit `effort` positions for each simulation allowed. With an effort of only 1,
    as the baselines have, it looks no further than this turn.
    """
    engine = problem.engine
    nodes = budget.left().simulations * effort
    looks_ahead = effort > 1 and engine.players == 2 and nodes >= _LEAST_FOR_TWO_TURNS
    if not effort or engine.secrets_remain(world) or not (looks_ahead or engine.may_end(world)):
        return None
    solver = Solver(problem.evaluator)

    def run(search: Callable[[bytes, float, int, Stop], list[int]], share: float) -> list[int]:
        left = budget.left()
        job = partial(search, world, left.seconds * share, nodes, left.stop)
        return job() if nodes <= _BRIEF else interruptibly(job, left)

    found = None
    if turn := engine.may_end(world) and run(solver.find_ending, _ENDING_SHARE):
        utility, payoff = problem.evaluator.value_of(finish_turn(problem.evaluator, world, turn)[2])
        is_best = solver.complete and (payoff == engine.max_payoff or solver.unavoidable)
        found = Solution(turn, utility, payoff, is_best, solver.nodes)
        if is_best or payoff == engine.max_payoff or solver.unavoidable:
            return found
    if turn := looks_ahead and run(solver.find_forced_win, _FORCED_WIN_SHARE):
        return Solution(turn, _LEAST_WIN, engine.max_payoff, True, solver.nodes)
    return found
