"""Hints that are better with each call, from a page's viewpoint alone."""

import asyncio
from typing import Any

from frogai._analysis.hint import Candidate, suggest
from frogai._board.figures import share_of, turn_data
from frogai._board.offers import board
from frogai._board.viewpoint import Cursor
from frogai._model.state import View
from frogai._model.words import payoff_text

_CANDIDATES = 3
_FIRST_SECONDS = 0.125
_LAST_SECONDS = 4.0


class Analyst:
    def __init__(self) -> None:
        self._view: View | None = None
        self._seconds = _FIRST_SECONDS

    async def hint(self, cursor: Cursor) -> dict[str, Any]:
        view = cursor.viewpoint.movers_view(cursor.moment)
        if not view:
            return {"standings": [], "candidates": [], "svg": "", "effort": "", "is_final": True}
        seconds = min(2 * self._seconds, _LAST_SECONDS) if view == self._view else _FIRST_SECONDS
        self._view, self._seconds = view, seconds
        hint = await asyncio.to_thread(suggest, view, seconds=seconds, candidates=_CANDIDATES)
        game = view.game
        captioned = [(each.turn, payoff_text(game, each.value)) for each in hint.candidates]
        chance, share = payoff_text(game, hint.value), share_of(game, hint.value)
        return {
            "standings": [{"seat": view.seat, "chance": chance, "share": share}],
            "candidates": [_candidate(view, each) for each in hint.candidates],
            "svg": board(cursor, candidates=captioned)["svg"],
            "effort": f"{hint.report.simulations:,} simulations",
            "is_final": seconds == _LAST_SECONDS or hint.report.stop_reason != "time",
        }


def _candidate(view: View, candidate: Candidate) -> dict[str, Any]:
    turn = turn_data(view, candidate.turn)
    chance = payoff_text(view.game, candidate.value)
    return turn | {"chance": chance, "margin": "", "reason": "", "line": turn["moves"]}
