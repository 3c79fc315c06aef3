"""Plans a whole turn: each decision that holds a choice gets a share of what budget remains."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from _frogai.search.turns import Endings, finish_turn, sample_turns
from frogai._model.state import NOBODY
from frogai._search.budget import Budget, BudgetSlice, StopReason
from frogai._search.searcher import Choice, Effort, Problem, Searcher

_FIRST_LOOK = 1 / 8  # of the budget, after which the length of the likely turn is known
_ENDINGS_TIME = 1 / 4  # of the time, for a turn that might end the game


class Line(NamedTuple):
    turn: list[int]
    value: float
    visits: int


@dataclass(frozen=True)
class Plan:
    lines: list[Line]  # best first
    effort: Effort
    stop_reason: StopReason


def _count_forced(problem: Problem, world: bytes, moves_of: Callable[[bytes], list[int]]) -> int:
    """How many decisions at the start of the turn hold no choice."""
    forced = 0
    while problem.engine.player_of(world) == problem.seat and len(moves := moves_of(world)) == 1:
        world = problem.engine.after(world, moves[0])
        forced += 1
    return forced


def plan_by_sampling(problem: Problem, count: int) -> Plan:
    """The best of some uniformly random turns, by the evaluator."""
    engine = problem.engine
    world = engine.world_of(problem.view, problem.seed)
    samples = sample_turns(problem.evaluator, world, count, problem.seed ^ 1)
    samples.sort(key=lambda sample: sample[0], reverse=True)
    forced = _count_forced(problem, world, engine.moves_of)
    lines: dict[tuple[int, ...], Line] = {}
    for _, payoff, turn in samples:
        start = tuple(turn[: forced + 1])
        best = lines.get(start, Line(turn, payoff, 0))
        lines[start] = best._replace(visits=best.visits + 1)
    lengths = [len(turn) for _, _, turn in samples]
    effort = Effort(simulations=count, nodes=sum(lengths), depth=max(lengths), turns=1)
    return Plan(list(lines.values())[: problem.candidates], effort, StopReason.FINISHED)


class Planner:
    def __init__(self, problem: Problem, searcher: Searcher, budget: Budget) -> None:
        self._problem = problem
        self._engine = problem.engine
        self._evaluator = problem.evaluator
        self._seat = problem.seat
        self._searcher = searcher
        self._budget = budget
        # The seat's own moves reveal nothing, so any world serves to step through the turn.
        self._start = self._world = problem.engine.world_of(problem.view, problem.seed)
        self._turn: list[int] = []
        self._reason: StopReason | None = None

    def plan(self) -> Plan:
        endings = self._find_endings()
        certain = endings is not None and self._is_certain(endings)
        if certain or finish_turn(self._evaluator, self._start, [])[1] == 0:
            # The turn is settled. A glance gives its value, or that of the alternatives.
            self._skip_forced_moves(keep_last=True)
            self._search(_FIRST_LOOK, self._budget.left())
            lines = self._lines(self._searcher.choices())
            reason = StopReason.SOLVED if certain else StopReason.FORCED
        else:
            lines = self._decide_each()
            reason = self._budget.exhausted() or self._reason or self._budget.nearest_limit()
        effort = self._searcher.effort()
        if endings:
            lines = self._with_ending(lines, endings.best)
            effort = effort._replace(nodes=effort.nodes + endings.nodes)
        return Plan(lines[: self._problem.candidates], effort, reason)

    def _decide_each(self) -> list[Line]:
        self._skip_forced_moves()
        lines = self._lines(self._decide())
        self._play(lines[0].turn[len(self._turn)])
        planned = lines[0].turn
        while self._skip_forced_moves():
            if not self._budget.exhausted() and (choices := self._decide()):
                planned = self._turn + self._finish(self._searcher.line(choices[0].move))[0]
            self._play(planned[len(self._turn)])
        return [lines[0]._replace(turn=self._turn), *lines[1:]]

    def _decide(self) -> list[Choice]:
        """Thinks until this decision has had its share: more, the fewer choices are to follow."""
        at_first = self._budget.left()
        share = _FIRST_LOOK
        while True:
            self._search(share, at_first)
            choices = self._searcher.choices()
            if self._reason or self._budget.exhausted():
                return choices
            _, decisions, _ = self._finish(self._searcher.line(choices[0].move) if choices else [])
            deserved = 2 / (decisions + 1)
            if deserved <= share:
                return choices
            share = deserved

    def _search(self, share: float, of: BudgetSlice) -> None:
        if not self._budget.exhausted():
            self._reason = self._searcher.search(self._budget.share(share, of))
            self._budget.simulations_spent = self._searcher.effort().simulations

    def _skip_forced_moves(self, *, keep_last: bool = False) -> bool:
        """Plays up to the next choice, and says whether there is one."""
        while self._engine.player_of(self._world) == self._seat:
            move, *others = self._engine.search_moves_of(self._world)
            if others:
                return True
            if keep_last and self._engine.player_of(self._after(move)) != self._seat:
                break
            self._play(move)
        return False

    def _after(self, move: int) -> bytes:
        return self._engine.after(self._world, move)

    def _play(self, move: int) -> None:
        self._turn.append(move)
        self._world = self._after(move)
        self._searcher.advance(move)

    def _finish(self, start: list[int]) -> tuple[list[int], int, bytes]:
        return finish_turn(self._evaluator, self._world, start)

    def _lines(self, choices: list[Choice]) -> list[Line]:
        """A whole turn for each of the best choices, or failing any, the evaluator's own."""
        if not choices:
            rest, _, end = self._finish([])
            return [Line(self._turn + rest, self._evaluator.value_of(end)[1], 0)]
        return [
            Line(self._turn + self._finish(self._searcher.line(move))[0], value, visits)
            for move, value, visits in choices[: self._problem.candidates]
        ]

    # ---- A turn that can end the game

    def _find_endings(self) -> Endings | None:
        engine, world = self._engine, self._start
        if not self._searcher.seeks_endings or engine.secrets_remain(world):
            return None
        left = self._budget.left()
        seconds = left.seconds * _ENDINGS_TIME
        endings = Endings(self._evaluator, world, seconds, left.simulations, left.stop)
        return endings if endings.best else None

    def _outcome(self, turn: list[int]) -> tuple[float, float, bool]:
        """A whole turn's utility and payoff, and whether it ends the game."""
        end = finish_turn(self._evaluator, self._start, turn)[2]
        return *self._evaluator.value_of(end), self._engine.player_of(end) == NOBODY

    def _is_certain(self, endings: Endings) -> bool:
        wins = self._outcome(endings.best)[1] == self._engine.max_payoff
        return endings.complete and (wins or endings.unavoidable)

    def _with_ending(self, lines: list[Line], ending: list[int]) -> list[Line]:
        """Puts an ending first if it beats the search's turn for sure."""
        utility, payoff, _ = self._outcome(ending)
        rival_utility, rival_payoff, rival_ends = self._outcome(lines[0].turn)
        if rival_ends and rival_utility >= utility:
            return [lines[0]._replace(value=rival_payoff), *lines[1:]]
        if not rival_ends and payoff < self._engine.max_payoff:
            return lines
        forced = _count_forced(self._problem, self._start, self._engine.search_moves_of)
        others = [line for line in lines if line.turn[: forced + 1] != ending[: forced + 1]]
        visits = sum(line.visits for line in lines) - sum(line.visits for line in others)
        return [Line(ending, payoff, visits), *others]
