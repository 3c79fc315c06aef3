"""Tells when a game is going round in circles."""

from frogai._model.internals import data_of, engine_of
from frogai._model.state import Snapshot

_OCCURRENCES = 3
_IDLE_STEPS = 60  # which are 30 turns, of all seats together


def is_deadlocked(moment: Snapshot) -> bool:
    """Whether this turn has come up three times, or many have passed, since the last progress.

    A game whose positions can recur keeps the steps since then in its position's `history`.
    """
    is_idle = len(getattr(moment.to_position(), "history", ())) >= _IDLE_STEPS
    return is_idle or engine_of(moment.game).occurrences_of(data_of(moment)) >= _OCCURRENCES
