"""What frogai's own layers may know of a game, a snapshot or a move, beyond the public names.

Nothing else outside this package touches their private attributes. Whatever is handed to the core
from here is trusted: a code must come from the engine's own list for that state.
"""

from typing import Any

from google.protobuf.message import Message

from _frogai.game import Engine
from frogai._model.adapter import Adapter
from frogai._model.effects import Effect
from frogai._model.game import Game
from frogai._model.state import Move, Snapshot


def engine_of(game: Game) -> Engine:
    return game._engine


def adapter_of(game: Game) -> Adapter[Any, Any]:
    return game._adapter


def data_of(moment: Snapshot) -> bytes:
    """The engine's state."""
    return moment._data


def code_of(move: Move) -> int:
    """The engine's number for a move."""
    return move._code


def move_of(game: Game, code: int) -> Move:
    return game._move(code)


def legal_codes(moment: Snapshot) -> list[int]:
    return moment._listed()


def find_move(moment: Snapshot, move: Move | str | Message) -> Move:
    """The legal move that is meant. Raises IllegalMoveError if there is none."""
    return moment._find(move)


def message_of(moment: Snapshot, code: int) -> Any:
    """The whole `frogai.v1` message of a move that is legal here."""
    return moment._message(code)


def effects_of(moment: Snapshot, code: int) -> list[Effect]:
    """What a move that is known to be legal would do."""
    return moment._effects(code)


def advance(moment: Snapshot, code: int) -> None:
    """Plays a move that is known to be legal."""
    moment._advance(code)
