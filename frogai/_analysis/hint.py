"""Hints: the best turn for a seat, from what that seat knows."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from _frogai.search.clock import Stop
from frogai._base.errors import WrongMomentError, within
from frogai._base.messages import whole_number
from frogai._base.seeds import fresh_seed
from frogai._bots.builtin import Bot, resolve_bot
from frogai._model.internals import move_of
from frogai._model.state import CHANCE, NOBODY, Move, Snapshot, View
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.planner import Plan

DEFAULT_CANDIDATES = 8
MOST_CANDIDATES = 1024


@dataclass(frozen=True)
class Candidate:
    turn: list[Move]
    value: float  # the payoff that the mover can expect
    visits: int


@dataclass(frozen=True)
class Report:
    bot: str  # with every option and limit resolved
    simulations: int
    nodes: int
    depth: int  # in decisions
    turns: int  # the same in whole turns
    seconds: float
    seed: int
    stop_reason: StopReason
    note: str = ""  # why the bot is not all that was asked for, if it is not


@dataclass(frozen=True)
class Hint:
    candidates: list[Candidate]  # best first, differing in their first unforced decision
    report: Report

    @property
    def turn(self) -> list[Move]:
        """The seat's decisions up to the next chance event or other seat's decision."""
        return self.candidates[0].turn

    @property
    def value(self) -> float:
        return self.candidates[0].value


@dataclass(frozen=True)
class Query:
    """A request for a hint, with all of it checked."""

    view: View
    bot: Bot
    seed: int
    candidates: int

    def hints(self, budget: Budget, *, in_rounds: bool) -> Iterator[tuple[Hint, bool]]:
        """Each with whether it is the final one, which alone comes unless `in_rounds`."""
        problem = self.bot.problem(self.view, self.seed, self.candidates)
        for plan in self.bot.plans(problem, budget, in_rounds=in_rounds):
            yield self._hint(plan, budget.elapsed), plan.is_final

    def _hint(self, plan: Plan, seconds: float) -> Hint:
        game, bot = self.view.game, self.bot
        candidates = [
            Candidate([move_of(game, code) for code in line.turn], line.value, line.visits)
            for line in plan.lines
        ]
        report = Report(str(bot), *plan.effort, seconds, self.seed, plan.stop_reason, bot.note)
        return Hint(candidates, report)


def require_decision(moment: Snapshot) -> int:
    """The seat that must decide. Raises WrongMomentError if none must."""
    if moment.player == NOBODY:
        raise WrongMomentError(f"the game is over: {moment.situation}")
    if moment.player == CHANCE:
        raise WrongMomentError(f"chance decides next, so apply its outcome: {moment.situation}")
    return moment.player


def suggest(
    view: View,
    bot: str = "best",
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    depth: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    candidates: int = DEFAULT_CANDIDATES,
    stop: Stop | None = None,
) -> Hint:
    """Finds a whole turn for the seat of a view, which must be the seat to move.

    The limits are totals for this call, and the first one reached ends it. Setting `stop` from
    another thread ends it at once, still with a whole legal turn.
    """
    limits = Limits(seconds, simulations, depth, threads)
    (hint,) = _hints(view, bot, limits, seed, candidates, stop, in_rounds=False)
    return hint


def analyze(
    view: View,
    bot: str = "best",
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    depth: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    candidates: int = DEFAULT_CANDIDATES,
    stop: Stop | None = None,
) -> Iterator[Hint]:
    """The search of `suggest`, which pauses to give a hint now and then, and ends with its last.

    It goes on from where it was each time that the next is asked for. The pauses are not counted
    against `seconds`.
    """
    limits = Limits(seconds, simulations, depth, threads)
    return _hints(view, bot, limits, seed, candidates, stop, in_rounds=True)


def _hints(
    view: View,
    bot: str,
    limits: Limits,
    seed: int | None,
    candidates: int,
    stop: Stop | None,
    *,
    in_rounds: bool,
) -> Iterator[Hint]:
    """Checks the arguments at once, and searches only when asked."""
    if not isinstance(view, View):
        raise TypeError(f"expected a view, from state.view(seat), not a {type(view).__name__}")
    if require_decision(view) != view.seat:
        raise WrongMomentError(f"this is seat {view.seat}'s view, but {view.situation}")
    player = resolve_bot(view.game, bot, limits)
    with within("seed"):
        seed = fresh_seed() if seed is None else whole_number(seed, 0, 2**64 - 1)
    with within("candidates"):
        candidates = whole_number(candidates, 1, MOST_CANDIDATES)
    query = Query(view.copy(), player, seed, candidates)
    return _off_the_clock(query, player.limits, stop or Stop(), in_rounds)


def _off_the_clock(query: Query, limits: Limits, stop: Stop, in_rounds: bool) -> Iterator[Hint]:
    budget = Budget(limits, stop)
    for hint, _ in query.hints(budget, in_rounds=in_rounds):
        paused = time.monotonic()
        yield hint
        budget.started += time.monotonic() - paused
