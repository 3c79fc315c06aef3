"""A game in progress, whose moves can be taken back."""

from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from frogai._base.errors import in_file, within
from frogai._model.dealer import Dealer
from frogai._model.internals import adapter_of, data_of, engine_of
from frogai._model.records import Record
from frogai._model.state import CHANCE, Move, Snapshot, State


class Step(NamedTuple):
    before: Snapshot
    move: Move
    dealer: Dealer


class Journal:
    """`now` is a state, or at a table one seat's view.

    The dealer keeps step with every outcome, whoever chose it, and goes back with the moves. So
    neither taking a move back nor resuming with the same seed changes anybody's luck.
    """

    def __init__(self, start: Snapshot, seed: int) -> None:
        self.now = start.copy()
        self.seed = seed
        self.steps: list[Step] = []
        self._start = start.copy()
        self._dealer = Dealer(seed)

    @property
    def record(self) -> Record:
        return Record(self._start, [step.move for step in self.steps])

    def play(self, move: Move) -> None:
        step = Step(self.now.copy(), move, self._dealer)
        if self.now.player == CHANCE:
            self._dealer = deepcopy(self._dealer)
            self._dealer.draw(self.now)
        self.now.apply(move)
        self.steps.append(step)

    def next_outcome(self) -> Move:
        return deepcopy(self._dealer).draw(self.now)

    def rewind(self, is_wanted: Callable[[Snapshot], bool]) -> list[Step]:
        """Goes back to the last earlier moment that is wanted, and returns the steps undone."""
        for index in reversed(range(len(self.steps))):
            if is_wanted(self.steps[index].before):
                undone, self.steps = self.steps[index:], self.steps[:index]
                self.now, _, self._dealer = undone[0]
                self.now = self.now.copy()
                return undone
        return []


def hides_secrets(record: Record) -> bool:
    adapter, seats = adapter_of(record.game), range(record.game.players)
    moments = [record.start, *(moment for moment, _ in record.replay()), record.end()]
    return any(
        adapter.missing_secret(data_of(moment), seat) for moment in moments for seat in seats
    )


def on_screen(record: Record, seed: int) -> Journal:
    """Goes on from a record with the whole truth. Secrets that it lacks are dealt at random."""
    if hides_secrets(record):
        guess = engine_of(record.game).world_of(data_of(record.end()), seed)
        return Journal(State(record.game, guess), seed)
    journal = Journal(State(record.game, data_of(record.start)), seed)
    for move in record.moves:
        journal.play(move)
    return journal


def at_table(record: Record, seat: int, seed: int) -> Journal:
    """Goes on from a record with only what one seat knows."""
    with in_file("--seat"), within("position"):
        record.end().view(seat)
        journal = Journal(record.start.view(seat), seed)
        for moment, move in record.replay():
            journal.play(moment.observe(move, seat))
    return journal
