"""Grades a turn against the one that a search prefers.

The search's own values would not be fair: it looks hardest at its favourite, and picks the turn
whose estimate was luckiest. So both turns are valued afresh, each by a search of the position that
it leads to, with the same size and seed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from _frogai.search.clock import Stop
from frogai._analysis.appraisal import Appraisal, appraise, lead_of
from frogai._analysis.hint import Report, read_seed, require_own_decision
from frogai._analysis.reasons import Story, played
from frogai._analysis.restrictions import Moves, Start, read_start
from frogai._analysis.shares import capped, portion, weakest
from frogai._base.errors import within
from frogai._bots.builtin import Bot, resolve_bot
from frogai._bots.spec import BotSpec
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of, move_of
from frogai._model.narrator import narrator_of
from frogai._model.state import Move, View
from frogai._model.words import pays_by_winning
from frogai._nn.weights import Weights, is_learnable
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.interface import Forecast, total
from frogai._search.planner import Plan

DEFAULT_SIMULATIONS = 6400
_PARTS = 4  # of a search, after each of which its opinion is noted
_LEAST_ERROR = 0.01  # of the swing: no estimate is called surer than this
_HALF_ACCURACY = 0.15  # the cost of a turn whose accuracy is a half


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost that earns each.
FAULTS = {Grade.BLUNDER: 0.20, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.04}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    grade: Grade
    played: list[Move]  # the whole turn
    value: float  # the payoff that the seat could expect after it
    best_value: float  # the same after the better turn, or else `value`
    loss: float = 0.0  # of payoff
    error: float = 0.0  # how unsure the loss is; 0 only if it is exact
    points_lost: float | None = 0.0  # of expected lead, if points can be foreseen
    cost: float = 0.0  # both losses on one scale, on which 1 throws away a whole game for two
    better: list[Move] | None = None
    reason: str
    report: Report = field(compare=False)

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS

    @property
    def accuracy(self) -> float:
        """From 1 for the best turn, down toward 0."""
        return math.pow(0.5, self.cost / _HALF_ACCURACY)


class _Loss(NamedTuple):
    payoff: float
    points: float | None
    cost: float


@dataclass(frozen=True)
class Judge:
    finder: Bot  # of a better turn
    appraiser: Bot  # of both turns
    limits: Limits  # for all of one turn's searches
    seed: int

    def grade(self, view: View, start: Start, budget: Budget) -> Verdict:
        """The start of a turn is graded with the best rest that can be found for it."""
        plan = self._find(view, budget, 1 / 2)
        best, turn, efforts = plan.lines[0].turn, list(start), [plan.effort]
        if best[: len(turn)] == turn:
            turn = best
        elif (unfinished := played(view, turn)).player == view.seat:
            rest = self._find(unfinished, budget, 1 / 3)
            turn += rest.lines[0].turn
            efforts.append(rest.effort)
        ends, left = [played(view, best), played(view, turn)], budget.left()
        appraisals = [
            appraise(end, self.appraiser, self.seed, portion(budget, 1 / 2, left), _PARTS)
            for end in ends[: 1 if ends[0] == ends[1] else 2]
        ]
        if _proves_a_win(view, plan):
            appraisals[0] = _as_won(view, appraisals[0])
        effort = total([*efforts, *(appraisal.effort for appraisal in appraisals)])
        reason = weakest([plan.stop_reason, *(appraisal.stop_reason for appraisal in appraisals)])
        report = Report(
            str(self.finder), *effort, budget.elapsed, self.seed, reason, self.finder.note
        )
        return _verdict(view, (turn, appraisals[-1]), (best, appraisals[0]), report)

    def _find(self, view: View, budget: Budget, fraction: float) -> Plan:
        problem = self.finder.problem(view, self.seed, candidates=1)
        plan = self.finder.plan(problem, capped(portion(budget, fraction), self.finder.limits))
        budget.simulations_spent += plan.effort.simulations
        return plan


def _proves_a_win(view: View, plan: Plan) -> bool:
    """A proof in the worlds that a search happened to sample is none."""
    return (
        plan.stop_reason == StopReason.SOLVED
        and plan.lines[0].value == view.game.payoff_range[1]
        and not engine_of(view.game).secrets_remain(data_of(view))
    )


def _as_won(view: View, appraisal: Appraisal) -> Appraisal:
    sides, (low, high) = view.game.sides, view.game.payoff_range
    payoffs = [high if side == sides[view.seat] else low for side in sides]
    forecasts = [forecast._replace(payoffs=payoffs) for forecast in appraisal.forecasts]
    return replace(appraisal, forecasts=forecasts, stop_reason=StopReason.SOLVED)


def reviewing_bot(game: Game) -> str:
    """The strongest that a count of simulations can limit."""
    return "best" if is_learnable(game) else "mcts"


def judge_for(
    game: Game, bot: str | None = None, limits: Limits | None = None, seed: int = 0
) -> Judge:
    with within("bot"):
        spec = BotSpec.parse(reviewing_bot(game) if bot is None else bot)
    limits = turn_limits(spec, limits or Limits())
    return judge_with(game, resolve_bot(game, spec, limits), limits, seed)


def turn_limits(spec: BotSpec, asked: Limits) -> Limits:
    limits = spec.limits.tightened(asked)
    is_bounded = limits.seconds or limits.simulations
    return limits if is_bounded else replace(limits, simulations=DEFAULT_SIMULATIONS)


def judge_with(
    game: Game, finder: Bot, limits: Limits, seed: int, offered: Sequence[Weights] = ()
) -> Judge:
    """A weak bot may look for the better turn, but only a sharp one values it."""
    appraiser = finder
    if not (finder.params and finder.weights) or finder.options.get("blur"):
        spec = BotSpec.parse(reviewing_bot(game)).with_options(memory=finder.memory or 1)
        appraiser = resolve_bot(game, spec, limits, offered)
        appraiser = replace(appraiser, weights=finder.weights or appraiser.weights)
    return Judge(finder, appraiser, limits, seed)


def grade(
    view: View,
    turn: Moves,
    bot: str | None = None,
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = 0,
    stop: Stop | None = None,
) -> Verdict:
    """Grades a turn of the seat to move, by what it knows. `bot` looks for a better one.

    With no limit it takes 6,400 simulations in all, and agrees with `review`.
    """
    require_own_decision(view)
    with within("turn"):
        start = read_start(view, turn)
    judge = judge_for(view.game, bot, Limits(seconds, simulations, None, threads), read_seed(seed))
    return judge.grade(view.copy(), start, Budget(judge.limits, stop or Stop()))


_Valued = tuple[Sequence[int], Appraisal]


def _verdict(view: View, chosen: _Valued, found: _Valued, report: Report) -> Verdict:
    (_, own), (_, other) = chosen, found
    turn, better = ([move_of(view.game, code) for code in codes] for codes, _ in (chosen, found))
    value, best_value = (each.forecast.payoffs[view.seat] for each in (own, other))
    story = Story(view, turn, own.sequel)
    by_points = own.weighs_points and other.weighs_points
    losses = [
        _loss(view, *forecasts, by_points=by_points)
        for forecasts in zip(own.forecasts, other.forecasts, strict=True)
    ]
    loss = losses[-1]
    is_won = own.is_exact and value >= view.game.payoff_range[1]
    if loss.cost <= 0 or is_won:
        return Verdict(
            grade=Grade.BEST,
            played=turn,
            value=value,
            best_value=value,
            reason=story.reason,
            report=report,
        )
    error, proven = 0.0, loss.cost
    if not (own.is_exact and other.is_exact):
        least = _LEAST_ERROR * engine_of(view.game).swing
        error = max(_standard_error([each.payoff for each in losses]), least)
        proven *= loss.cost > _standard_error([each.cost for each in losses])
    return Verdict(
        grade=next((fault for fault, cost in FAULTS.items() if proven >= cost), Grade.GOOD),
        played=turn,
        value=value,
        best_value=best_value,
        loss=max(loss.payoff, 0.0),
        error=error,
        points_lost=loss.points,
        cost=loss.cost,
        better=better,
        reason=story.against(Story(view, better, other.sequel)),
        report=report,
    )


def _loss(view: View, own: Forecast, other: Forecast, *, by_points: bool) -> _Loss:
    """A chance of winning flattens out as a game is decided, and points take over as it does."""
    game, seat = view.game, view.seat
    payoff = other.payoffs[seat] - own.payoffs[seat]
    points = lead_of(game, seat, other.points) - lead_of(game, seat, own.points)
    engine = engine_of(game)
    if not pays_by_winning(game):
        return _Loss(payoff, points if by_points else None, payoff / engine.swing)
    cost = payoff * engine.side_count / 2  # in proportion to an even share
    if not by_points:
        return _Loss(payoff, None, cost)
    chance = (own.payoffs[seat] + other.payoffs[seat]) / 2
    odds_on, odds_against = chance * (engine.side_count - 1), 1 - chance
    decidedness = ((odds_on - odds_against) / (odds_on + odds_against)) ** 2
    # A gain of points is no excuse for a loss of chances.
    cost += decidedness * max(points, 0) / narrator_of(game).points_per_win
    return _Loss(payoff, points, cost)


def _standard_error(estimates: list[float]) -> float:
    """Of the last of some running means, from how far the earlier ones lay from it."""
    *earlier, last = estimates
    weighted = (
        (each - last) ** 2 * part / (len(estimates) - part) for part, each in enumerate(earlier, 1)
    )
    return math.sqrt(fmean(weighted))
