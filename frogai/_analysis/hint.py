"""Hints: the best turn for a seat, from what that seat knows."""

from dataclasses import dataclass

from _frogai.search.clock import Stop
from frogai._base.errors import WrongMomentError, within
from frogai._base.messages import whole_number
from frogai._base.seeds import fresh_seed
from frogai._bots.builtin import resolve_bot
from frogai._model.internals import move_of
from frogai._model.state import CHANCE, NOBODY, Move, Snapshot, View
from frogai._search.budget import Budget, Limits, StopReason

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
    if not isinstance(view, View):
        raise TypeError(f"expected a view, from state.view(seat), not a {type(view).__name__}")
    if require_decision(view) != view.seat:
        raise WrongMomentError(f"this is seat {view.seat}'s view, but {view.situation}")
    game = view.game
    player = resolve_bot(game, bot, Limits(seconds, simulations, depth, threads))
    budget = Budget(player.limits, stop or Stop())
    with within("seed"):
        seed = fresh_seed() if seed is None else whole_number(seed, 0, 2**64 - 1)
    with within("candidates"):
        candidates = whole_number(candidates, 1, MOST_CANDIDATES)
    plan = player.plan(player.problem(view, seed, candidates), budget)
    return Hint(
        [
            Candidate([move_of(game, code) for code in turn], value, visits)
            for turn, value, visits in plan.lines
        ],
        Report(str(player), *plan.effort, budget.elapsed, seed, plan.stop_reason, player.note),
    )
