from enum import IntEnum
from typing import Any

from _frogai.encoding import Encoding
from _frogai.game import Engine

class LeducMove(IntEnum):
    FOLD = 1
    CALL = 2
    RAISE = 3
    DEAL = 8
    SHOW = 16

class LeducPoker(Engine):
    def __init__(self) -> None: ...
    def unpack(self, data: bytes) -> dict[str, Any]:
        """The fields of `Deal`."""

class LeducPokerEncoding(Encoding):
    def __init__(self, engine: LeducPoker) -> None: ...
