from enum import IntEnum
from typing import Any

from _frogai.encoding import Encoding
from _frogai.game import Engine

class PigMove(IntEnum):
    FACES = 6
    ROLL = 7
    HOLD = 8

class Pig(Engine):
    def __init__(self, target: int, horizon: int) -> None: ...
    def unpack(self, data: bytes) -> dict[str, Any]:
        """The fields of `Race`."""

    def pack(self, fields: dict[str, Any]) -> bytes: ...

class PigEncoding(Encoding):
    def __init__(self, engine: Pig) -> None: ...
