"""What somebody without a seat may be shown: only that which every seat knows."""

from frogai._model.internals import code_of, data_of, engine_of, move_of
from frogai._model.state import Move, Snapshot


def spectators_view(moment: Snapshot) -> Snapshot:
    engine, data = engine_of(moment.game), data_of(moment)
    for seat in range(moment.game.players):
        data = engine.view_of(data, seat)
    return Snapshot(moment.game, data)


def spectators_move(moment: Snapshot, move: Move) -> Move:
    """A move that is about to be played, masked unless every seat sees it."""
    _, seen = engine_of(moment.game).sight(data_of(moment), code_of(move))
    return move_of(moment.game, seen)
