"""A record cut into the turns that can be graded."""

from dataclasses import dataclass
from itertools import groupby

from frogai._model.internals import adapter_of, data_of
from frogai._model.records import Record
from frogai._model.state import Move, Snapshot, View


@dataclass(frozen=True)
class Turn:
    """A seat's decisions up to the next chance event or other seat's decision."""

    number: int  # among the turns that held a choice, from 1
    after: int  # how many moves of the record come before it
    view: View
    moves: list[Move]


def split(record: Record) -> tuple[list[Turn], list[int]]:
    """The whole turns that held a choice, and the seats whose secrets the record lacks."""
    runs: list[tuple[int, int, list[tuple[Snapshot, Move]]]] = []
    after = 0
    for player, members in groupby(record.replay(), lambda step: step[0].player):
        steps = list(members)
        if player >= 0:
            runs.append((player, after, steps))
        after += len(steps)
    unknown = {seat for seat, _, steps in runs if not all(_is_known(*step) for step in steps)}
    if runs and player == record.end().player == runs[-1][0]:
        runs.pop()  # the record stops in the middle of this turn
    choices = [run for run in runs if any(len(at.legal_moves()) > 1 for at, _ in run[2])]
    turns = [
        Turn(number, after, steps[0][0].view(seat), [move for _, move in steps])
        for number, (seat, after, steps) in enumerate(choices, 1)
        if seat not in unknown
    ]
    return turns, sorted(unknown)


def _is_known(moment: Snapshot, move: Move) -> bool:
    """Whether the record holds all that the mover knew, and the move without a mask."""
    lacks = adapter_of(moment.game).missing_secret(data_of(moment), moment.player)
    return not lacks and move in moment.legal_moves()
