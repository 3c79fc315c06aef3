"""Tells when a game is going round in circles."""

import functools

from frogai._model.game import Game
from frogai._model.internals import adapter_of, data_of
from frogai._model.state import Snapshot
from frogai._session.journal import Journal

_OCCURRENCES = 3
_COUNTER = "turns"  # the field of a position that counts towards a turn cap
_MEMORY = 400  # steps


def keeps_recurring(journal: Journal) -> bool:
    """Whether the present position has come up three times of late. Only a capped game can."""
    now = journal.now
    if (
        now.player < 0
        or _COUNTER not in adapter_of(now.game).position_type.DESCRIPTOR.fields_by_name
    ):
        return False
    moments = [now, *(step.before for step in journal.steps[-_MEMORY:])]
    keys = [_key(now.game, data_of(moment)) for moment in moments if moment.player == now.player]
    return keys.count(keys[0]) >= _OCCURRENCES


@functools.lru_cache(maxsize=4 * _MEMORY)
def _key(game: Game, data: bytes) -> bytes:
    position = Snapshot(game, data).to_position()
    position.ClearField(_COUNTER)
    return bytes(position.SerializeToString(deterministic=True))
