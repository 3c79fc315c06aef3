"""Says why: what happens in a turn, and in the line that the search expects after it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import starmap, takewhile
from typing import NamedTuple, Protocol

from frogai._model.internals import (
    advance,
    code_of,
    data_of,
    engine_of,
    legal_codes,
    move_of,
)
from frogai._model.narrator import listed, narrator_of
from frogai._model.state import NOBODY, Move, View
from frogai._model.words import pays_by_winning

MOST_REPLIES = 32


class Explanation(Protocol):
    @property
    def replies(self) -> list[Move]: ...

    @property
    def reason(self) -> str: ...


class _Step(NamedTuple):
    before: bytes
    code: int
    after: bytes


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
        return [move_of(self._view.game, step.code) for step in self._replies]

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
        game, seat, after = self._view.game, self._view.seat, data_of(self.after_turn)
        moment = self._view.copy()
        predicates = self._predicates([_step(moment, code_of(move)) for move in self._turn])
        own = predicates.pop(game.seat_names[seat], [])
        if self.after_turn.is_over:
            own.append(self._result(after))
        elif standing := narrator_of(game).standing(after, seat):
            own.append(standing)
        return "; ".join([listed(own or ["scores nothing yet"]), *_clauses(predicates)])

    @cached_property
    def prospect(self) -> str:
        """It ends the sentence of the deeds."""
        answer = self._answer()
        return f". In the expected line, {'; '.join(answer)}." if answer else "."

    @cached_property
    def _replies(self) -> list[_Step]:
        """A line can pass through several sampled worlds, so it is cut where it stops fitting."""
        moment = self.after_turn.copy()
        fitting = takewhile(lambda code: _fits(moment, code), self._sequel)
        return [_step(moment, code) for code in fitting]

    def _answer(self) -> list[str]:
        """What happens until the seat has made its next turn."""
        game, seat = self._view.game, self._view.seat
        player_of = engine_of(game).player_of
        steps = []
        for step in self._replies:
            steps.append(step)
            if player_of(step.before) == seat != player_of(step.after):
                break
        predicates = self._predicates(steps)
        if steps and player_of(steps[-1].after) == NOBODY:
            predicates.setdefault(game.seat_names[seat], []).append(self._result(steps[-1].after))
        return _clauses(predicates)

    def _predicates(self, steps: list[_Step]) -> dict[str, list[str]]:
        """The gists of the steps' effects, by their subject."""
        narrator = narrator_of(self._view.game)
        gists: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for step in steps:
            for effect in narrator.happenings(*step):
                if effect.gist:
                    gists[effect.subject][effect.gist] += 1
        return {subject: list(starmap(_repeated, each.items())) for subject, each in gists.items()}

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


def _step(moment: View, code: int) -> _Step:
    """Plays a move that is known to be legal."""
    before = data_of(moment)
    advance(moment, code)
    return _Step(before, code, data_of(moment))


def _repeated(predicate: str, times: int) -> str:
    return predicate + {1: "", 2: " twice"}.get(times, f" {times} times")


def _clauses(predicates: dict[str, list[str]]) -> list[str]:
    return [f"{subject} {listed(each)}" for subject, each in predicates.items()]


def _fits(view: View, code: int) -> bool:
    codes, sight = legal_codes(view), engine_of(view.game).sight
    return code in codes or any(sight(data_of(view), each)[1] == code for each in codes)
