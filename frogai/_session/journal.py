"""A game in progress, whose moves can be taken back."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from frogai._base.errors import in_file, require, within
from frogai._model.internals import adapter_of, data_of, engine_of
from frogai._model.records import MOST_CORRECTIONS, Record, under_todays_rules
from frogai._model.state import CHANCE, Move, Snapshot, State
from frogai._session.luck import Luck

CORRECTION = Move("correction", -1)  # in place of a move, where a position was put right


class Step(NamedTuple):
    before: Snapshot
    move: Move
    luck: Luck

    @property
    def is_correction(self) -> bool:
        return self.move is CORRECTION


class Journal:
    """`now` is a state, or at a table one seat's view.

    The luck keeps step with every outcome, whoever chose it, and goes back with the moves. So
    neither taking a move back nor resuming with the same seed changes anybody's luck.
    """

    def __init__(self, start: Snapshot, seed: int) -> None:
        self.now = start.copy()
        self.seed = seed
        self.steps: list[Step] = []
        self.resigned: int | None = None
        self.agreed_draw = False
        self.luck = Luck(seed)

    @property
    def record(self) -> Record:
        """A bare table that a position was set up on is no part of it."""
        *earlier, last = (part for _, part in self.parts())
        if earlier and not earlier[0].moves and is_bare(earlier[0].start):
            del earlier[0]
        return Record(last.start, last.moves, earlier, self.resigned, self.agreed_draw)

    def parts(self) -> Iterator[tuple[int, Record]]:
        """The stretches between corrections, each with the number of steps before it."""
        ends = [index for index, step in enumerate(self.steps) if step.is_correction]
        start = 0
        for end in [*ends, len(self.steps)]:
            yield (
                start,
                Record(self.at(start).copy(), [step.move for step in self.steps[start:end]]),
            )
            start = end + 1

    def at(self, count: int) -> Snapshot:
        """The moment after so many steps."""
        return self.steps[count].before if count < len(self.steps) else self.now

    def play(self, move: Move) -> None:
        step = Step(self.now.copy(), move, self.luck)
        if self.now.player == CHANCE:
            _, self.luck = self.luck.draw(self.now)
        self.now.apply(move)
        self.steps.append(step)

    def correct(self, moment: Snapshot) -> None:
        """Goes on from another position. What came before is kept."""
        made = sum(step.is_correction for step in self.steps)
        cause = f"A game can be corrected at most {MOST_CORRECTIONS} times"
        require(made < MOST_CORRECTIONS, "", cause)
        self.steps.append(Step(self.now, CORRECTION, self.luck))
        self.now = moment.copy()

    def next_outcome(self) -> Move:
        return self.luck.draw(self.now)[0]

    def rewind(self, count: int) -> list[Step]:
        """Keeps only so many steps, and returns the others."""
        undone, self.steps = self.steps[count:], self.steps[:count]
        self.now, self.luck = undone[0].before.copy(), undone[0].luck
        return undone


def is_bare(moment: Snapshot) -> bool:
    """Whether nothing has been dealt or laid out yet."""
    return data_of(moment) == data_of(moment.game.new_state())


def known_seats(record: Record) -> list[int]:
    """The seats whose secrets a record holds throughout."""
    adapter = adapter_of(record.game)
    moments = [
        data_of(moment)
        for part in (*record.earlier, record)
        for moment in (*(before for before, _ in part.replay()), part.end())
    ]
    seats = range(record.game.players)
    return [s for s in seats if not any(adapter.missing_secret(data, s) for data in moments)]


def hides_secrets(record: Record) -> bool:
    return len(known_seats(record)) < record.game.players


def default_seat(record: Record) -> int:
    """Seat 0, or in a game under way the mover or the seat that it was seen from."""
    game, end = record.game, record.end()
    return 0 if is_bare(end) else game.view_from(end.to_position()).seat


def as_written(record: Record, seed: int) -> Journal:
    """Follows a record with just the secrets that it holds."""
    return _follow(record, seed, lambda start: start, lambda _, move: move)


def on_screen(record: Record, seed: int) -> Journal:
    """Goes on from a record with the whole truth. Secrets that it lacks are dealt at random.

    One that lacks any, or that has a move made out of turn, is taken up from its last position.
    """
    record, game = under_todays_rules(record), record.game
    steps = (step for part in (*record.earlier, record) for step in part.replay())
    if hides_secrets(record) or any(move not in moment.legal_moves() for moment, move in steps):
        return Journal(State(game, engine_of(game).world_of(data_of(record.end()), seed)), seed)
    return _follow(record, seed, lambda start: State(game, data_of(start)), lambda _, move: move)


def at_table(record: Record, seat: int, seed: int) -> Journal:
    """Goes on from a record with only what one seat knows."""
    with in_file("--seat"), within("position"):
        record.end().view(seat)
        return _follow(
            record, seed, lambda start: start.view(seat), lambda at, move: at.observe(move, seat)
        )


def _follow(
    record: Record,
    seed: int,
    known: Callable[[Snapshot], Snapshot],
    seen: Callable[[Snapshot, Move], Move],
) -> Journal:
    record = under_todays_rules(record)
    parts = [*record.earlier, record]
    journal = Journal(known(parts[0].start), seed)
    for index, part in enumerate(parts):
        if index:
            journal.correct(known(part.start))
        for moment, move in part.replay():
            journal.play(seen(moment, move))
    journal.resigned, journal.agreed_draw = record.resigned, record.agreed_draw
    return journal
