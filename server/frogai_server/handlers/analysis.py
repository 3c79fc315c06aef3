"""Evaluate, GradeTurn, ReviewGame and GetReview."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from frogai import Record, Review, ReviewedTurn, Stop
from frogai._analysis.chances import chances_of
from frogai._analysis.evaluation import default_seat, evaluation_of
from frogai._analysis.grading import Judge, judge_with
from frogai._analysis.hint import Report
from frogai._analysis.restrictions import read_start
from frogai._analysis.review import review_turn, turns_to_review
from frogai._analysis.turns import Turn
from frogai._base.errors import within
from frogai._model.game import Game
from frogai._rpc.analysis import (
    evaluation_fields,
    reviewed_turn_fields,
    summary_fields,
    verdict_fields,
)
from frogai._rpc.responses import Fields
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers.rules import (
    MOST_SEATS,
    position_of,
    read_moves,
    require_at_most,
    view_for,
)
from frogai_server.handlers.search_requests import budget_until, movers_view, read_search
from frogai_server.scheduling.scheduler import Job

MOST_REVIEWED_MOVES = 5000
_LEAST_TURN_SECONDS = 0.02  # with less for each, a review leaves out its last turns


def evaluate(call: Call, message: Any, config: Config) -> Job:
    moment = position_of(call.game, message)
    terms = read_search(call, moment.game, message.search, config)
    view = view_for(moment, message.seat if message.HasField("seat") else default_seat(moment))

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        budget = budget_until(cutoff, terms.bot.limits, stop)
        evaluation = evaluation_of(view, terms.bot, terms.seed, budget)
        yield evaluation_fields(view, replace(evaluation, report=_noted(call, evaluation.report)))

    return Job(answers, terms.seconds, terms.threads)


def grade_turn(call: Call, message: Any, config: Config) -> Job:
    moment = position_of(call.game, message)
    judge = _read_judge(call, moment.game, message, config)
    view = movers_view(moment)
    with within("turn"):
        start = read_start(view, message.turn)

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        verdict = judge.grade(view, start, budget_until(cutoff, judge.limits, stop))
        yield verdict_fields(view, replace(verdict, report=_noted(call, verdict.report)))

    return Job(answers, judge.limits.seconds or config.max_seconds, judge.limits.threads or 1)


def review_game(call: Call, message: Any, config: Config) -> Job:
    require_at_most(message.moves, MOST_REVIEWED_MOVES, "moves")
    require_at_most(message.seats, MOST_SEATS, "seats")
    start = position_of(call.game, message, played=bool(message.moves))
    record = Record(start, read_moves(start, message.moves, "moves"))
    judge = _read_judge(call, record.game, message, config)
    turns, unknown = turns_to_review(record, message.seats)
    end, chances = record.end(), chances_of(record)

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        reviewed = []
        for turn in _review_until(cutoff, turns, judge, stop):
            call.simulations += turn.report.simulations
            reviewed.append(turn)
            yield reviewed_turn_fields(turn, len(turns))
        yield summary_fields(Review(end, {}, reviewed, unknown, chances=chances), len(turns))

    return Job(answers, config.max_seconds, judge.limits.threads or 1)


def get_review(call: Call, message: Any, config: Config) -> Job:
    """The answers of ReviewGame, gathered into one."""
    streamed = review_game(call, message, config)

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        *turns, last = streamed.answers(cutoff, stop)
        turns = [{name: each[name] for name in each.keys() - {"total"}} for each in turns]
        yield {"turns": turns, "total": last["total"], "summary": last["summary"]}

    return replace(streamed, answers=answers)


def _review_until(
    cutoff: float, turns: list[Turn], judge: Judge, stop: Stop
) -> Iterator[ReviewedTurn]:
    """The turns share the time that is left."""
    for done, turn in enumerate(turns):
        now = time.monotonic()
        share = max((cutoff - now) / (len(turns) - done), _LEAST_TURN_SECONDS)
        if cutoff - now < _LEAST_TURN_SECONDS:
            return
        seconds = min(share, judge.limits.seconds or share)
        reviewed = review_turn(turn, judge, budget_until(now + seconds, judge.limits, stop))
        if stop.is_set():
            return
        yield reviewed


def _read_judge(call: Call, game: Game, message: Any, config: Config) -> Judge:
    terms = read_search(call, game, message.search, config, grades=True)
    return judge_with(game, terms.bot, terms.limits, terms.seed, config.weights)


def _noted(call: Call, report: Report) -> Report:
    """Tells the log of the work, and the caller of all the time that the call took."""
    call.simulations = report.simulations
    return replace(report, seconds=call.elapsed)
