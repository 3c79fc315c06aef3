"""What the game asks of a frog or of chance, and the moves that answer it."""

from typing import NamedTuple

from tests.reference import CHANCE


class Move(NamedTuple):
    verb: str
    # A hex, frog, vault, slot, number or name.
    what: object = None
    # Whatever else the text says: an edge, a raid target, a boost or "smash".
    detail: object = None
    cost: int = 0

    def __str__(self):
        parts = (self.verb, self.what, self.detail)
        return " ".join(str(part) for part in parts if part is not None)


PASS = Move("pass")


class Question(NamedTuple):
    phase: str
    player: int | None
    subject: object
    # A list of moves, or for chance a dict of their weights.
    answers: list | dict


def decide(table, phase, frog, moves, subject=None):
    """Return the frog's choice. A frog that can only pass is not asked."""
    if moves == [PASS]:
        return PASS
    decider = table.action.frog if table.is_puppet(frog) else frog
    return (yield Question(phase, decider.seat, subject or frog, moves))


def chance(phase, frog, weights):
    outcomes = {move: weight for move, weight in weights.items() if weight > 0}
    return (yield Question(phase, CHANCE, frog, outcomes))


def roll(phase, frog, colour):
    lowest = {"white": 0, "yellow": 1, "red": 2}[colour]
    faces = {Move("roll", number): 1 for number in range(lowest, lowest + 6)}
    return (yield from chance(phase, frog, faces)).what
