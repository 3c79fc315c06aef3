"""Seeded luck."""

import hashlib
from collections import Counter

from frogai._errors import WrongMomentError
from frogai._state import CHANCE, Move, Snapshot


def derive_seed(*parts: object) -> int:
    """A 64-bit seed that depends on nothing but the reprs of the parts."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


class Dealer:
    """Rolls the chance of one game.

    Draw k from a deck or die depends only on the seed, that source and k. Two games with one seed
    so share their luck, however differently they are played.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._draws: Counter[int] = Counter()

    def draw(self, state: Snapshot) -> Move:
        """The next outcome at a chance node. It is not yet played."""
        if state.player != CHANCE:
            raise WrongMomentError(f"chance does not decide: {state.situation}")
        engine = state.game._engine
        source = engine.source_of(state._data)
        outcomes = engine.outcomes_of(state._data)
        luck = derive_seed(self._seed, source, self._draws[source])
        self._draws[source] += 1
        ticket = luck * sum(weight for _, weight in outcomes) >> 64
        for code, weight in outcomes:
            ticket -= weight
            if ticket < 0:
                return state.game._move(code)
        raise AssertionError("the weights fell short of their sum")

    def settle(self, state: Snapshot) -> list[Move]:
        """Plays chance until a seat decides or the game ends, and returns the outcomes."""
        outcomes = []
        while state.player == CHANCE:
            outcomes.append(self.draw(state))
            state.apply(outcomes[-1])
        return outcomes
