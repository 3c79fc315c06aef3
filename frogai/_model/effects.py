"""What a move did, and where the points come from, in the same form for every game."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    """A part of the table. Its text, such as `cell:1,0`, is the picture's name for that spot."""

    area: str
    at: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.area}:{','.join(map(str, self.at))}" if self.at else self.area


class Motion(NamedTuple):
    """A piece that passes through some places. With only one, it appears or vanishes there."""

    piece: str  # in the rulebook's word: "frog", "pad", "log"
    route: tuple[Place, ...]
    colour: int | None = None  # the seat whose colour it has
    vanishes: bool = False  # whether it is out of sight once it has arrived


class Prominence(IntEnum):
    """How much an effect matters to the story of a game."""

    QUIET = 1  # a pass, or housekeeping: a log may leave it out
    PLAIN = 2
    NOTABLE = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """One thing that happened. A move's first effect is the move itself."""

    kind: StrEnum  # a member of `game.effect_kinds`
    description: str  # a sentence in the present tense
    points: tuple[int, ...]  # the change in each seat's score
    seat: int | None = None  # who does it, or whom it befalls
    others: tuple[int, ...] = ()  # the other seats that take part
    harmed: tuple[int, ...] = ()  # the seats that it sets back
    places: tuple[Place, ...] = ()  # where it happens
    motions: tuple[Motion, ...] = ()  # what moves, all at the same time
    card: str = ""  # one of `game.card_names`, if a card that can be seen takes part
    dice: tuple[int, ...] = ()
    amount: int = 0  # of whatever its kind counts
    prominence: Prominence = Prominence.PLAIN
    # For a summary, if it belongs in one: "red", and "wins a pad worth 4 points".
    subject: str = ""
    gist: str = ""

    def __str__(self) -> str:
        return self.description


class ScoreLine(NamedTuple):
    """A line of a score sheet. Under one setup, every sheet has the same labels."""

    label: str
    points: int
    detail: str = ""  # what was counted: "3 frogs"
