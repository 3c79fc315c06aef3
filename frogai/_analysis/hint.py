"""Hints: the best turn for a seat, from what that seat knows."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from _frogai.search.clock import Stop
from frogai._analysis.appraisal import lead_of, within_the_rules
from frogai._analysis.reasons import Explanation, Story
from frogai._analysis.restrictions import Moves, RestrictedSearch, Restriction, read_restriction
from frogai._base.errors import WrongMomentError, within
from frogai._base.messages import whole_number
from frogai._base.seeds import fresh_seed
from frogai._bots.builtin import Bot, resolve_bot
from frogai._model.internals import data_of, engine_of, move_of
from frogai._model.pictures import picture
from frogai._model.state import CHANCE, NOBODY, Move, Snapshot, View
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.callback import OwnEvaluator
from frogai._search.planner import Line

DEFAULT_CANDIDATES = 8
MOST_CANDIDATES = 1024


@dataclass(frozen=True)
class Candidate:
    turn: list[Move]
    value: float  # the payoff that the mover can expect
    visits: int
    margin: float | None = None  # its expected lead in points at the end, if the bot foresees it
    explanation: Explanation | None = field(default=None, compare=False, repr=False)

    @property
    def replies(self) -> list[Move]:
        """The line that the search expects after the turn, as the mover would see it."""
        return self.explanation.replies if self.explanation else []

    @property
    def reason(self) -> str:
        """What the turn does, and what the expected line then brings."""
        return self.explanation.reason if self.explanation else ""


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
    reused: int = 0  # simulations that a `Searcher` had already made from here


@dataclass(frozen=True)
class Hint:
    candidates: list[Candidate]  # best first, each with its own first choice and its own end
    report: Report
    view: View | None = field(default=None, compare=False, repr=False)

    def _repr_svg_(self) -> str | None:
        return picture(self.view, self.turn) if self.view else None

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
    restriction: Restriction | None = None

    def hints(self, budget: Budget, *, in_rounds: bool) -> Iterator[tuple[Hint, bool]]:
        """Each with whether it is the final one, which alone comes unless `in_rounds`."""
        view, bot, seed = self.view, self.bot, self.seed
        if self.restriction:
            search = RestrictedSearch(view, bot, seed, self.restriction, self.candidates, budget)
            plans = search.plans(in_rounds=in_rounds)
        else:
            problem = bot.problem(view, seed, self.candidates, budget.stop)
            plans = bot.plans(problem, budget, in_rounds=in_rounds)
        for plan in plans:
            reason = plan.stop_reason
            report = Report(
                str(bot), *plan.effort, budget.elapsed, seed, reason, bot.note, plan.reused
            )
            yield Hint(list(map(self._candidate, plan.lines)), report, view), plan.is_final

    def _candidate(self, line: Line) -> Candidate:
        game, seat = self.view.game, self.view.seat
        turn = [move_of(game, code) for code in line.turn]
        story = Story(self.view, turn, line.sequel)
        margin = None
        if line.forecast and self.bot.weights:
            points = line.forecast.points
            points = within_the_rules(self.view, points) if self.bot.foresees_scores else points
            margin = lead_of(game, seat, points)
        may_end = not line.sequel and engine_of(game).may_end(data_of(self.view))
        if may_end and story.after_turn.is_over:
            margin = lead_of(game, seat, story.after_turn.scores())
        return Candidate(turn, line.value, line.visits, margin, story)


def require_view(view: View) -> None:
    if not isinstance(view, View):
        raise TypeError(f"expected a view, from state.view(seat), not a {type(view).__name__}")


def require_own_decision(view: View) -> None:
    require_view(view)
    if require_decision(view) != view.seat:
        raise WrongMomentError(f"this is seat {view.seat}'s view, but {view.situation}")


def read_seed(seed: int | None) -> int:
    with within("seed"):
        return fresh_seed() if seed is None else whole_number(seed, 0, 2**64 - 1)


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
    only: Iterable[Moves] | None = None,
    avoid: Iterable[Moves] | None = None,
    stop: Stop | None = None,
    evaluator: OwnEvaluator | None = None,
) -> Hint:
    """Finds a whole turn for the seat of a view, which must be the seat to move.

    The limits are totals for this call, and the first one reached ends it. Setting `stop` from
    another thread ends it at once, still with a whole legal turn.

    An entry of `only` or `avoid` is a move, or a list of moves that start the turn. `only` gives
    one candidate for each entry, and searches them equally.

    `evaluator` replaces the bot's own. It is given a list of views, and returns each seat's payoff
    for each, or those and the priors of the game's fixed actions.
    """
    require_own_decision(view)
    limits = Limits(seconds, simulations, depth, threads)
    player = resolve_bot(view.game, bot, limits, evaluator=evaluator)
    query = checked_query(view, player, seed, candidates, only, avoid)
    ((hint, _),) = query.hints(Budget(query.bot.limits, stop or Stop()), in_rounds=False)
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
    only: Iterable[Moves] | None = None,
    avoid: Iterable[Moves] | None = None,
    stop: Stop | None = None,
    evaluator: OwnEvaluator | None = None,
) -> Iterator[Hint]:
    """The search of `suggest`, which pauses to give a hint now and then, and ends with its last.

    It goes on from where it was each time that the next is asked for. The pauses are not counted
    against `seconds`.
    """
    require_own_decision(view)
    limits = Limits(seconds, simulations, depth, threads)
    player = resolve_bot(view.game, bot, limits, evaluator=evaluator)
    query = checked_query(view, player, seed, candidates, only, avoid)
    return off_the_clock(query, stop or Stop())


def checked_query(
    view: View,
    bot: Bot,
    seed: int | None,
    candidates: int,
    only: Iterable[Moves] | None,
    avoid: Iterable[Moves] | None,
) -> Query:
    seed = read_seed(seed)
    with within("candidates"):
        candidates = whole_number(candidates, 1, MOST_CANDIDATES)
    return Query(view.copy(), bot, seed, candidates, read_restriction(view, only, avoid))


def off_the_clock(query: Query, stop: Stop) -> Iterator[Hint]:
    budget = Budget(query.bot.limits, stop)
    for hint, _ in query.hints(budget, in_rounds=True):
        paused = time.monotonic()
        yield hint
        budget.started += time.monotonic() - paused
