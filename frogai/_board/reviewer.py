"""Grades a match's turns, a few more with each call, from a page's viewpoint alone."""

import asyncio
from dataclasses import replace
from typing import Any

from frogai._analysis.grading import Verdict, grade
from frogai._analysis.turns import Turn, split
from frogai._analysis.words import fault_text
from frogai._base.errors import InvalidInputError
from frogai._board.analyst import turn_data
from frogai._board.viewpoint import Cursor
from frogai._model.game import Game
from frogai._model.internals import data_of
from frogai._model.state import Move
from frogai._model.words import payoff_name, pays_by_winning

_Key = tuple[Game, bytes, tuple[Move, ...]]


def _key(turn: Turn) -> _Key:
    return turn.view.game, data_of(turn.view), tuple(turn.moves)


class Reviewer:
    """Verdicts are kept by position and turn, so they outlive an undo and a page."""

    def __init__(self) -> None:
        self._verdicts: dict[_Key, Verdict] = {}
        self._last: tuple[object, list[Turn]] = (None, [])

    async def review(self, cursor: Cursor) -> dict[str, Any]:
        turns, game = self._turns(cursor), cursor.moment.game
        if fresh := next((turn for turn in turns if _key(turn) not in self._verdicts), None):
            await self._grade(fresh)
        graded = [
            (turn, self._verdicts[key]) for turn in turns if (key := _key(turn)) in self._verdicts
        ]
        values = [verdict.value for _, verdict in graded] or [0]
        return {
            "count": len(turns),
            "measure": payoff_name(game),
            "axis": (0, 1) if pays_by_winning(game) else (min(values) - 1, max(values) + 1),
            "is_duel": game.players == 2 and pays_by_winning(game),
            "verdicts": [_data(*each) for each in graded],
        }

    async def verdict(self, cursor: Cursor, *, reveals: bool) -> dict[str, Any]:
        """On the turn that starts at the cursor. The better turn is sent only when asked for."""
        turn = next((turn for turn in self._turns(cursor) if turn.after == cursor.at), None)
        if not turn:
            raise InvalidInputError("", "No whole turn with a choice starts here")
        verdict = await self._grade(turn)
        better = turn_data(turn.view, verdict.better) if reveals and verdict.better else None
        return _data(turn, verdict) | {"better": better, "reason": verdict.reason * reveals}

    async def _grade(self, turn: Turn) -> Verdict:
        if _key(turn) not in self._verdicts:
            self._verdicts[_key(turn)] = await asyncio.to_thread(grade, turn.view, turn.moves)
        return self._verdicts[_key(turn)]

    def _turns(self, cursor: Cursor) -> list[Turn]:
        """Those whose movers knew nothing that the page does not, numbered by step."""
        cursor.viewpoint.require_uncovered()
        place = cursor.match.version, cursor.follows or cursor.viewpoint
        if place != self._last[0]:
            turns = [
                replace(turn, after=turn.after + offset)
                for offset, part in cursor.match.session.journal.parts()
                for turn in split(part if cursor.follows else cursor.viewpoint.record(part))[0]
            ]
            self._last = place, turns
        return self._last[1]


def _data(turn: Turn, verdict: Verdict) -> dict[str, Any]:
    return {
        "at": turn.after,
        "seat": turn.view.seat,
        "grade": verdict.grade,
        "is_fault": verdict.is_fault,
        "value": verdict.value,
        "loss": fault_text(turn.view.game, verdict) if verdict.is_fault else "",
        "played": turn_data(turn.view, turn.moves)["english"],
    }
