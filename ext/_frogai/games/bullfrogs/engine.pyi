from enum import IntEnum
from typing import NotRequired, TypedDict, type_check_only

from _frogai.encoding import Encoding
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

@type_check_only
class Rules(TypedDict):
    colours: int
    solitaire: bool
    early_redeploy: bool
    first_player: int
    frogs: int
    bullfrogs: int
    copies: list[int]
    actions: list[int]
    spaces: list[int]
    points: list[int]
    movement_faces: list[int]
    action_faces: list[int]

@type_check_only
class Pad(TypedDict):
    cell: int
    card: int
    deployed: int
    pieces: list[list[int]]
    room: NotRequired[int]

@type_check_only
class Player(TypedDict):
    hand: list[int]
    unknown: int
    pile: int
    unplayed: list[int]
    supply: list[int]
    lost_bullfrogs: int
    points: NotRequired[int]

@type_check_only
class Table(TypedDict):
    """It has only the players and pads that are in use. table.pxi explains the fields."""

    phase: int
    turn: int
    actions_left: int
    winner: int
    jumped: int
    focus: int
    isaac: int
    won: list[list[int]]
    players: list[Player]
    pads: list[Pad]

class Bullfrogs(Engine):
    def __init__(self, rules: Rules) -> None: ...
    def unpack(self, data: bytes) -> Table: ...
    def has_unknown_cards(self, data: bytes, seat: int) -> bool: ...
    def pack(self, fields: Table) -> bytes:
        """Works out the fields that are not required, and sorts the pads."""

class BullfrogsEncoding(Encoding):
    def __init__(self, engine: Bullfrogs) -> None: ...
