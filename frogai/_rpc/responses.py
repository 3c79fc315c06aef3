"""Hints and rules as the fields of their gRPC responses, which is also what `--json` prints.

They are fields and not messages because a game without a service has no response types.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from frogai._analysis.hint import Candidate, Hint, Report
from frogai._analysis.reasons import played
from frogai._base.errors import require, within
from frogai._base.messages import to_data
from frogai._base.version import __version__
from frogai._model.game import Game
from frogai._model.internals import adapter_of, advance, code_of, find_move, message_of
from frogai._model.settings import GROUPS, settings_of
from frogai._model.state import Move, Snapshot, View
from frogai._search.budget import StopReason
from frogai.v1 import search_pb2

Fields = dict[str, Any]

_REASON_CODES = {
    reason: search_pb2.Report.StopReason.Value(f"STOP_REASON_{reason.name}")
    for reason in StopReason
}
_REASONS = {code: reason for reason, code in _REASON_CODES.items()}


def to_duration(seconds: float) -> Duration:
    whole, nanos = divmod(round(seconds * 1e9), 10**9)
    return Duration(seconds=whole, nanos=nanos)


def to_seconds(duration: Duration) -> float:
    return (duration.seconds * 10**9 + duration.nanos) / 10**9


def hint_fields(view: View, hint: Hint, *, explains: bool = True) -> Fields:
    """The fields of a SuggestMove response."""
    candidates = [_candidate_fields(view, each, explains) for each in hint.candidates]
    report = report_message(hint.report)
    return {"turn": candidates[0]["turn"], "candidates": candidates, "report": report}


def _candidate_fields(view: View, candidate: Candidate, explains: bool) -> Fields:
    line = turn_messages(view, candidate.turn + (candidate.replies if explains else []))
    return {
        "turn": line[: len(candidate.turn)],
        "value": candidate.value,
        "visits": candidate.visits,
        "replies": line[len(candidate.turn) :],
        "margin": candidate.margin,
        "reason": candidate.reason if explains else None,
    }


def report_message(report: Report) -> search_pb2.Report:
    return search_pb2.Report(
        bot=report.bot,
        simulations=report.simulations,
        nodes=report.nodes,
        depth=report.depth,
        turns=report.turns,
        elapsed=to_duration(report.seconds),
        seed=report.seed,
        stop_reason=_REASON_CODES[report.stop_reason],
        note=report.note,
    )


def turn_messages(view: View, turn: list[Move]) -> list[Any]:
    """The whole message of each move of a legal line."""
    moment = view.copy()
    messages = []
    for code in map(code_of, turn):
        messages.append(message_of(moment, code))
        if len(messages) < len(turn):
            advance(moment, code)
    return messages


def read_hint(view: View, response: Any) -> Hint:
    """The hint in a SuggestMove or Analyze response, with every move checked.

    Another's server need fill in only `turn`.
    """
    turn = read_turn(view, response.turn)
    candidates = []
    for index, each in enumerate(response.candidates):
        with within(f"candidates[{index}]"):
            moves = read_turn(view, each.turn)
        margin = each.margin if each.HasField("margin") else None
        told = _Told(view, moves, [move.text for move in each.replies], each.reason)
        candidates.append(Candidate(moves, each.value, each.visits, margin, told))
    if not candidates or candidates[0].turn != turn:
        candidates.insert(0, Candidate(turn, value=0.0, visits=0))
    return Hint(candidates, read_report(response.report), view)


@dataclass
class _Told:
    """What a server said of a turn. Its replies are checked only if they are asked for."""

    view: View
    turn: list[Move]
    texts: list[str]
    reason: str

    @cached_property
    def replies(self) -> list[Move]:
        moment = played(self.view, list(map(code_of, self.turn)))
        replies = []
        for index, text in enumerate(self.texts):
            with within(f"response.replies[{index}]"):
                replies.append(find_move(moment, text))
            advance(moment, code_of(replies[-1]))
        return replies


def read_report(report: search_pb2.Report) -> Report:
    return Report(
        bot=report.bot,
        simulations=report.simulations,
        nodes=report.nodes,
        depth=report.depth,
        turns=report.turns,
        seconds=to_seconds(report.elapsed),
        seed=report.seed,
        stop_reason=_REASONS.get(report.stop_reason, StopReason.FINISHED),
        note=report.note,
    )


def read_turn(view: View, messages: Any, name: str = "turn") -> list[Move]:
    require(messages, name, "is empty")
    moment = view.copy()
    turn = []
    for index, message in enumerate(messages):
        with within(f"{name}[{index}]"):
            require(moment.player == view.seat, "", "comes after the end of the turn")
            turn.append(find_move(moment, message.text or message))
        advance(moment, code_of(turn[-1]))
    return turn


def result_message(moment: Snapshot) -> search_pb2.Result | None:
    if not moment.is_over:
        return None
    return search_pb2.Result(
        scores=moment.scores(),
        payoffs=moment.payoffs(),
        capped=moment.is_capped,
        description=moment.situation,
    )


def rules_fields(game: Game) -> Fields:
    """The fields of a DescribeRules response."""
    setup = game.setup
    settings = {group: settings_of(game.name).describe(setup, group) for group in GROUPS}
    return {
        "setup": setup,
        **settings,
        "player_counts": list(adapter_of(game).player_counts),
        "how_to_play": game.how_to_play,
        "seat_names": list(game.seat_names),
        "frogai_version": __version__,
    }


def fields_data(fields: Any) -> Any:
    """Fields in their protobuf JSON form, in which a 64-bit integer is a string."""
    if isinstance(fields, Message):
        return to_data(fields)
    if isinstance(fields, list):
        return [fields_data(item) for item in fields]
    if isinstance(fields, dict):
        return {
            name: str(value) if name == "visits" else fields_data(value)
            for name, value in fields.items()
            if value is not None
        }
    return fields
