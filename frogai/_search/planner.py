"""Plans a whole turn: each decision that holds a choice gets a share of what budget remains."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from _frogai.search.turns import finish_turn, sample_turns
from frogai._model.state import NOBODY
from frogai._search.budget import Budget, BudgetSlice, StopReason
from frogai._search.endgame import Solution, solve
from frogai._search.interface import Choice, Effort, Forecast, Problem, Search

_FIRST_LOOK = 1 / 8  # of the budget, after which the length of the likely turn is known


class Line(NamedTuple):
    turn: list[int]
    value: float
    visits: int
    sequel: tuple[int, ...] = ()  # what the search expects after the turn, as the seat would see it
    forecast: Forecast | None = None


@dataclass(frozen=True)
class Plan:
    lines: list[Line]  # best first
    effort: Effort
    stop_reason: StopReason
    is_final: bool = True
    reused: int = 0  # simulations that the search inherited


def distinct(problem: Problem, lines: Iterable[Line]) -> list[Line]:
    """As many as are wanted, without those that only reach an earlier one's end by another way."""
    if problem.candidates == 1:
        return [next(iter(lines))]
    engine = problem.engine
    start = engine.world_of(problem.view, problem.seed)
    by_end: dict[int, Line] = {}
    for line in lines:
        by_end.setdefault(engine.hash_of(functools.reduce(engine.after, line.turn, start)), line)
        if len(by_end) == problem.candidates:
            break
    return list(by_end.values())


def _skip_forced(
    problem: Problem, world: bytes, moves_of: Callable[[bytes], list[int]]
) -> tuple[int, bytes]:
    """How many decisions at the start of the turn hold no choice, and where they lead."""
    forced = 0
    while problem.engine.player_of(world) == problem.seat and len(moves := moves_of(world)) == 1:
        world = problem.engine.after(world, moves[0])
        forced += 1
    return forced, world


def plan_by_sampling(problem: Problem, count: int) -> Plan:
    """The best of some uniformly random turns, by the evaluator."""
    engine = problem.engine
    world = engine.world_of(problem.view, problem.seed)
    samples = sample_turns(problem.evaluator, world, count, problem.seed ^ 1)
    samples.sort(key=lambda sample: sample[0], reverse=True)
    forced, _ = _skip_forced(problem, world, engine.moves_of)
    lines: dict[tuple[int, ...], Line] = {}
    for _, payoff, turn in samples:
        start = tuple(turn[: forced + 1])
        best = lines.get(start, Line(turn, payoff, 0))
        lines[start] = best._replace(visits=best.visits + 1)
    lengths = [len(turn) for _, _, turn in samples]
    effort = Effort(simulations=count, nodes=sum(lengths), depth=max(lengths), turns=1)
    return Plan(distinct(problem, lines.values()), effort, StopReason.FINISHED)


class Planner:
    def __init__(self, problem: Problem, algorithm: Search, budget: Budget) -> None:
        self._problem = problem
        self._engine = problem.engine
        self._evaluator = problem.evaluator
        self._seat = problem.seat
        self._algorithm = algorithm
        self._budget = budget
        self._moves_of = algorithm.move_list(problem.engine)
        # The seat's own moves reveal nothing, so any world serves to step through the turn.
        self._start = self._world = problem.engine.world_of(problem.view, problem.seed)
        self._turn: list[int] = []
        self._lines: list[Line] = []  # once the first choice is made
        self._reason: StopReason | None = None

    def plans(self, *, in_rounds: bool) -> Iterator[Plan]:
        """Ends with the final plan. `in_rounds`, it tells of its progress before that."""
        solution = solve(self._problem, self._start, self._budget, self._algorithm.solver_effort)
        certain = solution is not None and solution.is_best
        if certain or not self._holds_a_choice(self._moves_of):
            # The turn is settled. A glance gives its value, or that of the alternatives.
            self._skip_forced_moves(keep_last=True)
            self._search(self._budget.share(_FIRST_LOOK, self._budget.left()))
            reason = StopReason.SOLVED if certain else self._why_no_choice()
        else:
            for _ in self._decide_each(in_rounds):
                yield self._plan(solution, self._budget.nearest_limit(), is_final=False)
            reason = self._budget.exhausted() or self._reason or self._budget.nearest_limit()
        yield self._plan(solution, reason, is_final=True)

    def _plan(self, solution: Solution | None, reason: StopReason, *, is_final: bool) -> Plan:
        lines = self._lines or self._lines_from_here()
        effort = self._algorithm.effort()
        if solution:
            lines = self._with_solution(lines, solution)
            effort = effort._replace(nodes=effort.nodes + solution.nodes)
        return Plan(
            distinct(self._problem, lines), effort, reason, is_final, self._algorithm.reused
        )

    def _holds_a_choice(self, moves_of: Callable[[bytes], list[int]]) -> bool:
        return (
            self._engine.player_of(_skip_forced(self._problem, self._start, moves_of)[1])
            == self._seat
        )

    def _why_no_choice(self) -> StopReason:
        """Only the rules can force a move. Pruning is no reason to play one for a user."""
        if not self._holds_a_choice(self._engine.moves_of):
            return StopReason.FORCED
        is_proved = not self._holds_a_choice(self._engine.distinct_moves_of)
        return StopReason.SOLVED if is_proved else StopReason.FINISHED

    def _decide_each(self, in_rounds: bool) -> Iterator[None]:
        self._skip_forced_moves()
        yield from self._decide(in_rounds)
        self._lines = self._lines_from_here()
        first_reason = self._reason
        self._play(self._lines[0].turn[len(self._turn)])
        while self._skip_forced_moves():
            if not self._budget.exhausted():
                yield from self._decide(in_rounds)
                self._revise()
            self._play(self._lines[0].turn[len(self._turn)])
        if self._reason == StopReason.SOLVED:  # the rest of a turn may be, and its start not
            self._reason = first_reason

    def _revise(self) -> None:
        """Improves the rest of the best turn. Its value stays, as that of the others must."""
        if favourite := self._algorithm.favourite():
            line = self._line(favourite)
            self._lines[0] = self._lines[0]._replace(turn=line.turn, sequel=line.sequel)

    def _decide(self, in_rounds: bool) -> Iterator[None]:
        """Searches until this decision has had its share: more, the fewer choices are to follow."""
        at_first = self._budget.left()
        self._reason = None
        self._algorithm.expect(at_first)
        share = 1 if self._algorithm.plans_whole_turn else _FIRST_LOOK
        while True:
            if in_rounds:
                yield from self._search_in_rounds(share, at_first)
            else:
                self._search(self._budget.share(share, at_first))
            if share == 1 or self._reason or self._budget.exhausted():
                return
            favourite = self._algorithm.favourite()
            start = self._algorithm.line(favourite.move) if favourite else []
            decisions = max(finish_turn(self._evaluator, self._world, start)[1], 1)
            deserved = 2 / (decisions + 1)
            if deserved <= share:
                return
            share = deserved

    def _search_in_rounds(self, share: float, of: BudgetSlice) -> Iterator[None]:
        while (left := self._budget.share(share, of)).seconds > 0 and left.simulations > 0:
            allowed = self._algorithm.next_round(left)
            self._search(allowed)
            if self._reason == StopReason.DEPTH and allowed.depth < left.depth:
                self._reason = None
            if self._reason or self._budget.exhausted():
                return
            if self._lines:
                self._revise()
            yield

    def _search(self, allowed: BudgetSlice) -> None:
        if not self._budget.exhausted():
            self._reason = self._algorithm.search(allowed)
            self._budget.simulations_spent = self._algorithm.effort().simulations

    def _skip_forced_moves(self, *, keep_last: bool = False) -> bool:
        """Plays up to the next choice, and says whether there is one."""
        while self._engine.player_of(self._world) == self._seat:
            move, *others = self._moves_of(self._world)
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
        self._algorithm.advance(move)

    def _lines_from_here(self) -> list[Line]:
        """A whole turn for each of the best choices, or failing any, the evaluator's own."""
        if self._problem.candidates == 1 and (favourite := self._algorithm.favourite()):
            return [self._line(favourite)]
        if choices := self._algorithm.choices():
            return distinct(self._problem, map(self._line, choices))
        rest, _, end = finish_turn(self._evaluator, self._world, [])
        return [Line(self._turn + rest, self._evaluator.value_of(end)[1], 0)]

    def _line(self, choice: Choice) -> Line:
        expected = self._algorithm.line(choice.move)
        rest = finish_turn(self._evaluator, self._world, expected)[0]
        sequel, forecast = tuple(expected[len(rest) :]), self._algorithm.forecast(choice.move)
        return Line(self._turn + rest, choice.value, choice.visits, sequel, forecast)

    def _with_solution(self, lines: list[Line], solution: Solution) -> list[Line]:
        """Puts it first if it beats the search's turn for sure."""
        end = finish_turn(self._evaluator, self._start, lines[0].turn)[2]
        if self._engine.player_of(end) == NOBODY:
            utility, payoff = self._evaluator.value_of(end)
            if utility >= solution.utility:
                return [lines[0]._replace(value=payoff), *lines[1:]]
        elif solution.payoff < self._engine.max_payoff:
            return lines
        start = _skip_forced(self._problem, self._start, self._moves_of)[0] + 1
        others = [line for line in lines if line.turn[:start] != solution.turn[:start]]
        visits = sum(line.visits for line in lines) - sum(line.visits for line in others)
        return [Line(solution.turn, solution.payoff, visits), *others]
