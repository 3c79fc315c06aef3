"""A square is 8 * y + x, and a set of squares has a bit for each."""

from enum import IntEnum
from typing import TypedDict, type_check_only

from _frogai.encoding import Encoding
from _frogai.game import Engine

class Phase(IntEnum):
    PLACE_RIVAL = 0
    PLACE_NEUTRAL = 1
    PLACE_HOME = 2
    REVEAL = 3
    SLIDING = 4
    MOVING = 5
    FLIPPING = 6
    OVER = 7

class Action(IntEnum):
    PLACE = 0
    SLIDE = 1
    SKIP = 2
    FROG = 3
    FLIP = 4

@type_check_only
class Rules(TypedDict):
    coins: list[list[int]]
    player_coins: int
    neutral_coins: int
    turn_cap: int
    first_player: int
    random_layout: bool
    slide_under_frog: bool
    share_squares: bool
    chain_on_blanks: bool
    chain_on_rival_symbols: bool
    frog_must_move: bool
    repetition_draw: bool

@type_check_only
class Pond(TypedDict):
    pads: int
    symbols: list[int]
    numbers: list[int]
    unseen: list[list[int]]
    homes: list[int]
    frogs: list[int]
    turn: int
    phase: int
    won: int
    homes_placed: int
    turns: int
    flipped: list[int]

def split_move(move: int) -> tuple[Action, int, int]:
    """A move's action, the source of a slide or the number of a flip, and its square."""

class FroggyBottom(Engine):
    def __init__(self, rules: Rules) -> None: ...
    def pack(self, pond: Pond) -> bytes: ...
    def unpack(self, data: bytes) -> Pond: ...
    def history_of(self, data: bytes) -> list[tuple[int, int]]:
        """The source and target of each remembered step, oldest first. A skip is (0, 0)."""

    def with_history(self, data: bytes, steps: list[tuple[int, int]]) -> bytes | None:
        """Takes steps back and plays them again, which both checks and stores them.

        Returns None if they lead elsewhere. Raises ValueError(index, move) at an illegal one.
        """

    def path_to(self, data: bytes, target: int) -> list[int]:
        """Where each hop lands on a shortest way to a legal square. Empty for a swim."""

class FroggyBottomEncoding(Encoding):
    def __init__(self, engine: FroggyBottom) -> None: ...
