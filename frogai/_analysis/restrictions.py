"""`only` and `avoid`: a search among some starts of a turn.

Each start has a search of its own. Where `avoid` leaves many, they are narrowed by sequential
halving (Karnin, Koren and Somekh, 2013).
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from google.protobuf.message import Message

from _frogai.search.turns import finish_turn
from frogai._analysis.appraisal import appraise, lead_of
from frogai._analysis.reasons import played
from frogai._analysis.shares import capped, portion, weakest
from frogai._base.errors import require, within
from frogai._bots.builtin import Bot
from frogai._model.internals import advance, code_of, find_move, legal_codes
from frogai._model.state import Move, View
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.interface import Effort, Problem, total
from frogai._search.planner import Line, Plan, distinct

MOST_ENTRIES = 256
_MOST_STARTS = 4096
_MOST_CONTENDERS = 32  # the starts that look best to the evaluator; the others get no search
_FIRST_ROUND = 64  # simulations for each start
_EARLY_SHARE = 1 / 8  # of the budget, after which no early round begins

Moves = Move | str | Message | Sequence[Move | str | Message]
Start = tuple[int, ...]


def read_start(view: View, given: Moves) -> Start:
    """A move, or some moves that begin the seat's turn."""
    moves = [given] if isinstance(given, Move | str | Message) else list(given)
    require(moves, "", "is empty")
    moment = view.copy()
    codes: list[int] = []
    for move in moves:
        require(
            moment.player == view.seat, "", f"move {len(codes) + 1} is after the end of the turn"
        )
        codes.append(code_of(find_move(moment, move)))
        advance(moment, codes[-1])
    return tuple(codes)


def read_entries(view: View, given: Iterable[Moves] | None, name: str) -> list[Start]:
    require(not isinstance(given, Move | str | Message), name, "expected a list, not one move")
    entries = list(given or [])
    cause = f"has {len(entries)} entries, and the limit is {MOST_ENTRIES}"
    require(len(entries) <= MOST_ENTRIES, name, cause)
    starts = []
    for index, entry in enumerate(entries):
        with within(f"{name}[{index}]"):
            starts.append(read_start(view, entry))
    return starts


@dataclass(frozen=True)
class Restriction:
    groups: list[list[Start]]  # for each entry of `only`, the starts that `avoid` leaves of it
    is_open: bool  # without `only`, so that its one group gives all of the candidates


def read_restriction(
    view: View, only: Iterable[Moves] | None, avoid: Iterable[Moves] | None
) -> Restriction | None:
    entries, avoided = read_entries(view, only, "only"), read_entries(view, avoid, "avoid")
    if not entries and not avoided:
        return None
    groups, room = [], _MOST_STARTS
    for index, entry in enumerate(entries or [()]):
        groups.append(list(islice(_starts_left(view, entry, avoided), room + 1)))
        room -= len(groups[-1])
        require(groups[-1], "avoid", "leaves no turn" + f" for only[{index}]" * bool(entries))
        require(room >= 0, "avoid", f"splits the turn into over {_MOST_STARTS} starts")
    return Restriction(groups, is_open=not entries)


def _starts_left(view: View, start: Start, avoided: list[Start]) -> Iterator[Start]:
    """The shortest ways on from a start that can lead to nothing avoided."""
    related = [each for each in avoided if each[: len(start)] == start[: len(each)]]
    if not related:
        yield start
    elif all(len(each) > len(start) for each in related):
        for code in legal_codes(played(view, start)):
            yield from _starts_left(view, (*start, code), related)


@dataclass
class RestrictedSearch:
    view: View
    bot: Bot
    seed: int
    restriction: Restriction
    candidates: int
    budget: Budget
    _efforts: list[Effort] = field(default_factory=list)
    _reasons: set[StopReason] = field(default_factory=set)  # of the latest round

    def plans(self, *, in_rounds: bool) -> Iterator[Plan]:
        lines: list[Line] = []
        groups = self.restriction.groups
        quota = _FIRST_ROUND * sum(min(len(group), _MOST_CONTENDERS) for group in groups)
        while in_rounds and self._has_room_for(quota):
            early = capped(portion(self.budget, 1 / 2), Limits(simulations=quota))
            lines = self._round(early, lines)
            if self._reasons <= {StopReason.SOLVED, StopReason.FINISHED, StopReason.FORCED}:
                break
            yield self._plan(lines, is_final=False)
            quota *= 2
        else:
            lines = self._round(portion(self.budget, 1), lines)
        yield self._plan(lines, is_final=True)

    def _has_room_for(self, quota: int) -> bool:
        budget, limits = self.budget, self.budget.limits
        return (
            self.bot.name in ("graph", "mcts", "pimc")
            and not budget.exhausted()
            and budget.elapsed < _EARLY_SHARE * (limits.seconds or math.inf)
            and budget.simulations_spent + quota < 2 * _EARLY_SHARE * (limits.simulations or 2**31)
        )

    def _plan(self, lines: list[Line], *, is_final: bool) -> Plan:
        reason = self.budget.exhausted() or weakest(self._reasons)
        return Plan(lines, total(self._efforts), reason, is_final)

    def _round(self, budget: Budget, earlier: list[Line]) -> list[Line]:
        """One that is stopped would favour the entries that came first, so the earlier stands."""
        self._reasons.clear()
        groups, whole = self.restriction.groups, budget.left()
        wanted = self.candidates if self.restriction.is_open else 1
        lines = []
        for group in groups:
            lines += self._best_of(group, wanted, portion(budget, 1 / len(groups), whole))
        return earlier if earlier and budget.stop.is_set() else sorted(lines, key=self._rank)

    def _best_of(self, starts: list[Start], wanted: int, budget: Budget) -> list[Line]:
        lines = {}
        for start in starts:
            lines[start] = self._glance(start)
            if budget.stop.is_set() or budget.left().seconds <= 0:
                break
        finalists = max(wanted, 2)
        starts = sorted(lines, key=lambda start: self._rank(lines[start]))
        del starts[max(finalists, _MOST_CONTENDERS) :]
        stages = max(math.ceil(math.log2(len(starts) / finalists)), 0) + 1
        whole = budget.left()
        for _ in range(stages):
            for start in starts:
                share = portion(budget, 1 / stages / len(starts), whole)
                lines[start] = self._search(start, share, lines[start])
            starts.sort(key=lambda start: self._rank(lines[start]))
            del starts[max(finalists, (len(starts) + 1) // 2) :]
        return distinct(self._problem(self.view, wanted), (lines[start] for start in starts))

    def _problem(self, view: View, candidates: int = 1) -> Problem:
        return self.bot.problem(view, self.seed, candidates, self.budget.stop)

    def _glance(self, start: Start) -> Line:
        problem = self._problem(self.view)
        world = problem.engine.world_of(problem.view, self.seed)
        turn, _, end = finish_turn(problem.evaluator, world, list(start))
        return Line(turn, problem.evaluator.value_of(end)[1], 0)

    def _search(self, start: Start, budget: Budget, known: Line) -> Line:
        if reason := budget.exhausted():
            self._reasons.add(reason)
            return known
        view = played(self.view, start)
        if view.player == view.seat:
            plan = self.bot.plan(self._problem(view), budget)
            line, effort, reason = plan.lines[0], plan.effort, plan.stop_reason
        else:
            appraisal = appraise(view, self.bot, self.seed, budget)
            forecast = appraisal.forecast if appraisal.has_points else None
            line = Line([], appraisal.forecast.payoffs[view.seat], 0, appraisal.sequel, forecast)
            effort, reason = appraisal.effort, appraisal.stop_reason
        self._efforts.append(effort)
        self._reasons.add(reason)
        self.budget.simulations_spent += effort.simulations
        return line._replace(turn=[*start, *line.turn], visits=known.visits + effort.simulations)

    def _rank(self, line: Line) -> tuple[float, float]:
        forecast, view = line.forecast, self.view
        return -line.value, -lead_of(view.game, view.seat, forecast.points) if forecast else 0
