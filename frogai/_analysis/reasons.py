"""Says why: what happens in a turn, and in the line that the search expects after it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from frogai._model.commentary import commentator_of, listed
from frogai._model.internals import (
    adapter_of,
    advance,
    code_of,
    data_of,
    engine_of,
    legal_codes,
    move_of,
)
from frogai._model.state import NOBODY, Move, View
from frogai._model.words import pays_by_winning

MOST_REPLIES = 32


class Explanation(Protocol):
    @property
    def replies(self) -> list[Move]: ...

    @property
    def reason(self) -> str: ...


class Story:
    """A turn and its sequel, told only when asked for. `view` must not change."""

    def __init__(self, view: View, turn: Sequence[Move], sequel: Sequence[int]) -> None:
        self._view = view
        self._turn = tuple(turn)
        self._sequel = sequel[:MOST_REPLIES]

    @cached_property
    def after_turn(self) -> View:
        return played(self._view, list(map(code_of, self._turn)))

    @property
    def replies(self) -> list[Move]:
        return [move_of(self._view.game, code) for code, _ in self._steps]

    @cached_property
    def reason(self) -> str:
        """A sentence whose subject, the mover, is left out, and perhaps one on the sequel."""
        return self.deeds[0].upper() + self.deeds[1:] + self.prospect

    def against(self, better: "Story") -> str:
        """The reason, and then how a better turn differs."""
        deeds = "does the same" if better.deeds == self.deeds else better.deeds
        if (better.deeds, better.prospect) == (self.deeds, self.prospect):
            deeds += ", but leaves a position that the search prefers"
            return f"{self.reason} The better turn {deeds}."
        return f"{self.reason} The better turn {deeds}{better.prospect}"

    @cached_property
    def deeds(self) -> str:
        seat, after = self._view.seat, data_of(self.after_turn)
        predicates = self._predicates(data_of(self._view), after)
        own = predicates.pop(seat, [])
        if self.after_turn.is_over:
            own.append(self._result(after))
        elif standing := commentator_of(self._view.game).standing(after, seat):
            own.append(standing)
        return "; ".join([listed(own or ["scores nothing yet"]), *self._clauses(predicates)])

    @cached_property
    def prospect(self) -> str:
        """It ends the sentence of the deeds."""
        answer = self._answer(data_of(self.after_turn))
        return f". In the expected line, {'; '.join(answer)}." if answer else "."

    @cached_property
    def _steps(self) -> list[tuple[int, bytes]]:
        """Each move with where it leads. A line can pass through several sampled worlds, so it is
        cut where it no longer fits the view."""
        steps = []
        moment = self.after_turn.copy()
        for code in self._sequel:
            if not _fits(moment, code):
                break
            advance(moment, code)
            steps.append((code, data_of(moment)))
        return steps

    def _answer(self, after: bytes) -> list[str]:
        """What happens until the seat has made its next turn."""
        player_of = engine_of(self._view.game).player_of
        end = after
        for _, following in self._steps:
            was_moving, end = player_of(end) == self._view.seat, following
            if was_moving and player_of(end) != self._view.seat:
                break
        if end == after:
            return []
        predicates = self._predicates(after, end)
        if player_of(end) == NOBODY:
            predicates.setdefault(self._view.seat, []).append(self._result(end))
        return self._clauses(predicates)

    def _predicates(self, before: bytes, after: bytes) -> dict[int, list[str]]:
        by_subject: dict[int, list[str]] = {}
        for subject, predicate in commentator_of(self._view.game).changes(before, after):
            by_subject.setdefault(subject, []).append(predicate)
        return by_subject

    def _clauses(self, predicates: dict[int, list[str]]) -> list[str]:
        name = adapter_of(self._view.game).seat_name
        return [f"{name(subject)} {listed(each)}" for subject, each in predicates.items()]

    def _result(self, end: bytes) -> str:
        game = self._view.game
        if not pays_by_winning(game):
            return "finishes the game"
        payoff = engine_of(game).payoffs_of(end)[self._view.seat]
        return {0.0: "loses the game", 1.0: "wins the game"}.get(payoff, "draws the game")


def played(view: View, codes: Sequence[int]) -> View:
    """The view after some moves that are known to be legal."""
    view = view.copy()
    for code in codes:
        advance(view, code)
    return view


def _fits(view: View, code: int) -> bool:
    codes, sight = legal_codes(view), engine_of(view.game).sight
    return code in codes or any(sight(data_of(view), each)[1] == code for each in codes)
