from enum import IntEnum
from typing import Any

from _frogai.game import Engine

class Card(IntEnum):
    STARTING_PAD = 24
    LOG = 25

class Verb(IntEnum):
    DO_PLAY = 1
    DO_DEPLOY = 2
    DO_REDEPLOY = 3
    DO_SABOTAGE = 4
    DO_STOP = 5
    DO_BATTLE = 6
    DO_JUMP = 7
    DO_SLIDE = 8
    DO_DRAW = 9
    DO_ROLL = 10
    DO_ISAAC = 11

class Bullfrogs(Engine):
    def __init__(self, rules: dict[str, Any]) -> None:
        """Takes the fields of `Rules` in table.pxi."""

    def unpack(self, data: bytes) -> dict[str, Any]:
        """The fields of `Table`, with only the players and pads that are in use."""

    def pack(self, fields: dict[str, Any]) -> bytes:
        """The inverse of `unpack`. It works out the derived fields, and sorts the pads."""
