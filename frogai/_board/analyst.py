"""Hints that are better with each call, from a page's viewpoint alone."""

import asyncio
import threading
import time
from collections import deque
from typing import Any

from frogai._analysis.hint import Candidate, Hint, analyze
from frogai._board.figures import share_of, turn_data
from frogai._board.offers import board
from frogai._board.viewpoint import Cursor
from frogai._model.state import View
from frogai._model.words import payoff_text

_CANDIDATES = 3
_LONGEST_SEARCH = 30  # seconds
_SHORTEST_ROUND = 0.1  # seconds, so that a page is not redrawn faster than it can be read
_KEPT_SEARCHES = 2  # each holds a tree


class _Search:
    """It runs only while a page is asking, so one that nobody watches costs no time."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.is_final = False
        self._hints = analyze(view, seconds=_LONGEST_SEARCH, candidates=_CANDIDATES)
        self._hint: Hint | None = None
        self._lock = threading.Lock()

    def go_on(self) -> Hint:
        with self._lock:
            until = time.monotonic() + _SHORTEST_ROUND
            for hint in self._hints:
                self._hint = hint
                if time.monotonic() >= until:
                    break
            else:
                self.is_final = True
            assert self._hint
            return self._hint


class Analyst:
    def __init__(self) -> None:
        self._searches: deque[_Search] = deque(maxlen=_KEPT_SEARCHES)

    async def hint(self, cursor: Cursor) -> dict[str, Any]:
        view = cursor.viewpoint.movers_view(cursor.moment)
        if not view:
            return {"standings": [], "candidates": [], "svg": "", "effort": "", "is_final": True}
        search = next((search for search in self._searches if search.view == view), None)
        if not search:
            self._searches.append(search := _Search(view))
        hint = await asyncio.to_thread(search.go_on)
        game = view.game
        captioned = [(each.turn, payoff_text(game, each.value)) for each in hint.candidates]
        chance, share = payoff_text(game, hint.value), share_of(game, hint.value)
        return {
            "standings": [{"seat": view.seat, "chance": chance, "share": share}],
            "candidates": [_candidate(view, each) for each in hint.candidates],
            "svg": board(cursor, candidates=captioned)["svg"],
            "effort": f"{hint.report.simulations:,} simulations",
            "is_final": search.is_final,
        }


def _candidate(view: View, candidate: Candidate) -> dict[str, Any]:
    turn = turn_data(view, candidate.turn)
    chance = payoff_text(view.game, candidate.value)
    return turn | {"chance": chance, "margin": "", "reason": "", "line": turn["moves"]}
