"""Hints that are better with each call, from a page's viewpoint alone."""

import asyncio
import threading
import time
from collections import deque
from typing import Any

from frogai._analysis.hint import Candidate, Hint
from frogai._analysis.searcher import Searcher
from frogai._analysis.words import margin_text
from frogai._board.offers import picture
from frogai._board.viewpoint import Cursor
from frogai._model.game import Game
from frogai._model.state import Move, View
from frogai._model.words import payoff_text, pays_by_winning

_CANDIDATES = 3
_LONGEST_SEARCH = 30  # seconds
_SHORTEST_ROUND = 0.1  # seconds, so that a page is not redrawn faster than it can be read
_KEPT_SEARCHES = 2  # so that two tabs do not keep starting each other's again


def turn_data(view: View, moves: list[Move]) -> dict[str, list[str]]:
    moment, english = view.copy(), []
    for move in moves:
        english.append(moment.effects(move)[0].description)
        moment.apply(move)
    return {"moves": [move.text for move in moves], "english": english}


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


class _Search:
    """It runs only while a page is asking, so one that nobody watches costs no time."""

    def __init__(self, searcher: Searcher, view: View) -> None:
        self.view = view
        self._hints = searcher.analyze(view, seconds=_LONGEST_SEARCH, candidates=_CANDIDATES)
        self._last: dict[str, Any] = {}
        self._lock = threading.Lock()

    def go_on(self) -> dict[str, Any]:
        with self._lock:
            until, hint = time.monotonic() + _SHORTEST_ROUND, None
            while (better := next(self._hints, None)) and time.monotonic() < until:
                hint = better
            if latest := better or hint:
                self._last = self._data(latest)
            return self._last | {"is_final": not better}

    def _data(self, hint: Hint) -> dict[str, Any]:
        game, seat = self.view.game, self.view.seat
        payoffs = {seat: hint.value}
        if len(set(game.sides)) == 2 and pays_by_winning(game):
            payoffs[game.sides.index(1 - game.sides[seat])] = 1 - hint.value
        return {
            "standings": _standings(game, payoffs),
            "candidates": [self._candidate(each) for each in hint.candidates],
            "effort": f"{hint.report.simulations:,} simulations",
        }

    def _candidate(self, candidate: Candidate) -> dict[str, Any]:
        game = self.view.game
        turn = turn_data(self.view, candidate.turn)
        return turn | {
            "chance": payoff_text(game, candidate.value),
            "margin": margin_text(game, candidate.margin),
            "summary": _first_sentence(candidate.reason or turn["english"][0]),
        }


class Analyst:
    def __init__(self) -> None:
        self._searcher = Searcher()  # which keeps what it has learnt, and each seat's apart
        self._searches: deque[_Search] = deque(maxlen=_KEPT_SEARCHES)

    async def hint(self, cursor: Cursor) -> dict[str, Any]:
        """If the next move is chance's, or depends on a secret, it has only the standings."""
        cursor.require_uncovered()
        view = cursor.viewpoint.movers_view(cursor.moment)
        if not view:
            return await _evaluation(self._searcher, cursor)
        search = next((search for search in self._searches if search.view == view), None)
        version = cursor.match.version
        if not search:
            search = await asyncio.to_thread(_Search, self._searcher, view)
            self._searches.append(search)
        hint = await asyncio.to_thread(search.go_on)
        if cursor.match.version != version:
            return hint
        drawing = picture(cursor, line=hint["candidates"][0]["moves"])
        return hint | {"svg": drawing.svg, "panels": drawing.panels}


async def _evaluation(searcher: Searcher, cursor: Cursor) -> dict[str, Any]:
    """An onlooker's is that of a seat in a world that was guessed."""
    seat = cursor.viewpoint.seat
    view = cursor.viewpoint.world(cursor.moment, 0).view(max(seat, 0))
    payoffs = (await asyncio.to_thread(searcher.evaluate, view, seconds=_SHORTEST_ROUND)).payoffs
    standings = _standings(view.game, dict(enumerate(payoffs)))
    return {"standings": standings, "candidates": [], "effort": "", "is_final": True}


def _standings(game: Game, payoffs: dict[int, float]) -> list[dict[str, Any]]:
    """One for each side that has a seat among the payoffs, named after its first seat."""
    low, high = game.payoff_range
    by_leader = {game.sides.index(game.sides[seat]): payoff for seat, payoff in payoffs.items()}
    return [
        {
            "seat": seat,
            "is_team": game.sides.count(game.sides[seat]) > 1,
            "chance": payoff_text(game, payoff),
            "share": (payoff - low) / (high - low),
        }
        for seat, payoff in sorted(by_leader.items())
    ]
