"""A cell is 8 * y + x, and a set of cells has a bit for each."""

from enum import IntEnum
from typing import TypedDict, type_check_only

from _frogai.encoding import Encoding
from _frogai.game import Engine

class Tile(IntEnum):
    LILY = 0
    LOG = 1
    WATER = 2

class Phase(IntEnum):
    FIRST_PLAYER = 0
    LAYING = 1
    PLACING = 2
    PUSHING = 3
    ENDING = 4
    OVER = 5

class Action(IntEnum):
    SPLASH = 0
    LEAP = 1
    CORNER = 2
    JUMP = 3
    SEND = 4
    PLACE = 5
    PUSH = 6
    END = 7
    LAY = 8
    FIRST = 9

@type_check_only
class Rules(TypedDict):
    players: int
    start: int
    pile: int
    heats: int
    turn_cap: int
    starting_flies: int
    tiles: list[int]
    awards: list[int]
    clear_after_push: bool
    lay_tiles: bool
    entries: int
    ends: int
    board: int

@type_check_only
class Race(TypedDict):
    """Lists by seat have four entries, with zeros for the seats not in play."""

    tiles: list[int]
    flies: list[int]
    golden_flies: list[int]
    frogs: list[int]
    powers: list[int]
    spare: list[int]
    phase: int
    turns: int
    heat: int
    turn: int
    jumps: int
    splashing: int
    capped_heats: int

def split_move(move: int) -> tuple[Action, int, int]:
    """A move's action, its tile or seat, and its cell."""

class JumpingFrog(Engine):
    def __init__(self, rules: Rules) -> None: ...
    def pack(self, race: Race) -> bytes: ...
    def unpack(self, data: bytes) -> Race: ...
    def room_in(self, data: bytes) -> int:
        """The cells on which one more frog can land."""

    def can_send(self, data: bytes) -> bool:
        """Whether another frog shares the mover's cell and could be sent off it."""

class JumpingFrogEncoding(Encoding):
    def __init__(self, engine: JumpingFrog) -> None: ...
