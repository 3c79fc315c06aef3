"""Evaluations, verdicts and reviews as the fields of their gRPC responses, and back."""

from typing import Any

from frogai._analysis.evaluation import Evaluation
from frogai._analysis.grading import Grade, Verdict
from frogai._analysis.review import Review, ReviewedTurn
from frogai._base.errors import require
from frogai._model.state import View
from frogai._rpc.responses import (
    Fields,
    read_report,
    read_turn,
    report_message,
    result_message,
    turn_messages,
)
from frogai.v1 import search_pb2

_GRADE_CODES = {grade: search_pb2.Grade.Value(f"GRADE_{grade.name}") for grade in Grade}
_GRADES = {code: grade for grade, code in _GRADE_CODES.items()}
_PLAIN_FIELDS = ("value", "best_value", "loss", "error", "cost", "reason")  # of a verdict


def evaluation_fields(view: View, evaluation: Evaluation) -> Fields:
    return {**vars(evaluation), "report": report_message(evaluation.report), "seat": view.seat}


def read_evaluation(view: View, response: Any) -> Evaluation:
    for name in ("payoffs", "scores"):
        require(len(getattr(response, name)) == view.game.players, name, "needs one for each seat")
    report = read_report(response.report)
    return Evaluation(list(response.payoffs), list(response.scores), response.draw, report)


def verdict_fields(view: View, verdict: Verdict) -> Fields:
    return {name: getattr(verdict, name) for name in _PLAIN_FIELDS} | {
        "grade": _GRADE_CODES[verdict.grade],
        "played": turn_messages(view, verdict.played),
        "points_lost": verdict.points_lost,
        "better": turn_messages(view, verdict.better or []),
        "report": report_message(verdict.report),
    }


def read_verdict(view: View, response: Any) -> Verdict:
    require(response.grade in _GRADES, "grade", "is missing or unknown")
    return Verdict(
        grade=_GRADES[response.grade],
        played=read_turn(view, response.played, "played"),
        points_lost=response.points_lost if response.HasField("points_lost") else None,
        better=read_turn(view, response.better, "better") if response.better else None,
        report=read_report(response.report),
        **{name: getattr(response, name) for name in _PLAIN_FIELDS},
    )


def reviewed_turn_fields(turn: ReviewedTurn, total: int) -> Fields:
    place = {"turn": turn.turn, "after": turn.after, "seat": turn.seat, "total": total}
    return place | {"verdict": verdict_fields(turn.view, turn), "luck": turn.luck}


def summary_fields(review: Review, total: int) -> Fields:
    """Of the last answer of ReviewGame."""
    seats = [
        search_pb2.ReviewSummary.Seat(
            seat=each.seat,
            name=each.name,
            accuracy=each.accuracy,
            mean_loss=each.mean_loss,
            luck=each.luck,
            **{grade.value: count for grade, count in each.grades.items()},
        )
        for each in review.seats
    ]
    summary = search_pb2.ReviewSummary(
        seats=seats,
        costliest=[turn.turn for turn in review.costliest],
        unknown_seats=review.unknown_seats,
        complete=len(review.turns) == total,
        result=result_message(review.end),
        strokes_of_luck=[
            search_pb2.ReviewSummary.Chance(
                after=each.after, description=each.description, luck=each.luck
            )
            for each in review.strokes_of_luck
        ],
    )
    return {"total": total, "final": True, "summary": summary}
