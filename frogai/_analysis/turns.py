"""A record cut into the turns that can be graded."""

from dataclasses import dataclass
from itertools import chain, groupby, starmap

from frogai._model.internals import adapter_of, code_of, data_of, engine_of
from frogai._model.records import Record, plays_alike_today
from frogai._model.state import NOBODY, Move, Snapshot, View


@dataclass(frozen=True)
class Turn:
    """A seat's decisions up to the next chance event or other seat's decision."""

    number: int  # among the turns that held a choice, from 1
    after: int  # how many moves of the game come before it
    view: View
    moves: list[Move]
    luck: float = 0.0  # its seat's, since that seat's last turn


def split(record: Record) -> tuple[list[Turn], list[int]]:
    """The whole turns that held a choice, and the seats whose secrets the record lacks.

    Moves are counted through any corrections. A turn that today's rules forbid is left out.
    """
    runs: list[tuple[int, int, list[tuple[Snapshot, Move]]]] = []
    unknown = set()
    after = 0
    parts = (
        groupby(part.replay(), lambda step: _mover(*step)) for part in (*record.earlier, record)
    )
    for player, members in chain.from_iterable(parts):
        steps = list(members)
        if player >= 0 and not all(_is_known(*step) for step in steps):
            unknown.add(player)
        if player >= 0 and _ends_turn(*steps[-1]) and all(starmap(plays_alike_today, steps)):
            runs.append((player, after, steps))
        after += len(steps)
    choices = [run for run in runs if any(len(at.legal_moves()) > 1 for at, _ in run[2])]
    turns = [
        Turn(number, after, _todays_view(steps[0][0], seat), [move for _, move in steps])
        for number, (seat, after, steps) in enumerate(choices, 1)
        if seat not in unknown
    ]
    return turns, sorted(unknown)


def _todays_view(moment: Snapshot, seat: int) -> View:
    return Record(moment).end().view(seat)


def _is_known(moment: Snapshot, move: Move) -> bool:
    """Whether the record holds all that the mover knew, and the move without a mask."""
    lacks = adapter_of(moment.game).missing_secret(data_of(moment), moment.player)
    return not lacks and move in moment.legal_moves()


def _mover(moment: Snapshot, move: Move) -> int:
    """An interjection is no part of any turn."""
    interjections = adapter_of(moment.game).interjections(data_of(moment))
    return NOBODY if code_of(move) in interjections else moment.player


def _ends_turn(moment: Snapshot, move: Move) -> bool:
    """It does not if the record stops there, or another seat breaks in."""
    engine = engine_of(moment.game)
    return engine.player_of(engine.after(data_of(moment), code_of(move))) != moment.player
