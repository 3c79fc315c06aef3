"""A game's steps in words."""

from frogai._model.internals import data_of
from frogai._model.state import CHANCE, Move, Snapshot
from frogai._model.words import Line

CORRECTED = Line("", "", "The position was corrected.")


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def told(moment: Snapshot, seen: Move) -> Line:
    """A move, whole or masked, in the moment before it."""
    if moment.player == CHANCE and seen not in moment.legal_moves():
        return Line("", seen.text, sentence(moment.situation))
    # A snapshot, unlike a state, can describe a masked move.
    return Line("", seen.text, Snapshot(moment.game, data_of(moment)).describe(seen))
