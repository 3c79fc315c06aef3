"""Grades a match's turns, a few more with each call, from a page's viewpoint alone."""

import asyncio
from dataclasses import replace
from typing import Any

from frogai._analysis.grading import FAULTS, Verdict, grade
from frogai._analysis.turns import Turn, split
from frogai._base.errors import InvalidInputError, require
from frogai._board.figures import share_of, turn_data
from frogai._board.viewpoint import Cursor
from frogai._model.game import Game
from frogai._model.internals import data_of
from frogai._model.state import Move
from frogai._model.words import payoff_name, payoff_text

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
        graded = (turn for turn in turns if _key(turn) in self._verdicts)
        return {
            "count": len(turns),
            "measure": payoff_name(game),
            "is_duel": len(set(game.sides)) == game.players == 2,
            "verdicts": [_data(turn, self._verdicts[_key(turn)]) for turn in graded],
        }

    async def verdict(self, cursor: Cursor, *, reveals: bool) -> dict[str, Any]:
        """On the turn that starts at the cursor. The better turn is sent only when asked for."""
        turn = next((turn for turn in self._turns(cursor) if turn.after == cursor.at), None)
        if not turn:
            raise InvalidInputError("", "No whole turn with a choice starts here")
        verdict = await self._grade(turn)
        better = turn_data(turn.view, verdict.better) if reveals and verdict.better else None
        return _data(turn, verdict) | {"better": better, "reason": ""}

    async def _grade(self, turn: Turn) -> Verdict:
        if _key(turn) not in self._verdicts:
            self._verdicts[_key(turn)] = await asyncio.to_thread(grade, turn.view, turn.moves)
        return self._verdicts[_key(turn)]

    def _turns(self, cursor: Cursor) -> list[Turn]:
        """Those whose movers knew nothing that the page does not, numbered by step."""
        require(not cursor.viewpoint.is_covered, "", "Show the engine's cards first")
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
    game = turn.view.game
    return {
        "at": turn.after,
        "seat": turn.view.seat,
        "grade": verdict.grade,
        "is_fault": verdict.grade in FAULTS,
        "share": share_of(game, verdict.value),
        "loss": payoff_text(game, verdict.loss),
        "played": turn_data(turn.view, turn.moves)["english"],
    }
