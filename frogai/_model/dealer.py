"""Seeded luck."""

from collections import Counter

from frogai._base.errors import WrongMomentError
from frogai._base.seeds import derive_seed
from frogai._model.internals import data_of, engine_of, move_of
from frogai._model.state import CHANCE, Move, Snapshot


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
        engine = engine_of(state.game)
        source = engine.source_of(data_of(state))
        outcomes = engine.outcomes_of(data_of(state))
        luck = derive_seed(self._seed, source, self._draws[source])
        self._draws[source] += 1
        ticket = luck * sum(weight for _, weight in outcomes) >> 64
        for code, weight in outcomes:
            ticket -= weight
            if ticket < 0:
                return move_of(state.game, code)
        raise AssertionError("the weights fell short of their sum")

    def settle(self, state: Snapshot) -> list[Move]:
        """Plays chance until a seat decides or the game ends, and returns the outcomes."""
        outcomes = []
        while state.player == CHANCE:
            outcomes.append(self.draw(state))
            state.apply(outcomes[-1])
        return outcomes
