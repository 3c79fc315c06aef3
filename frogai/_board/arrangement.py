"""Who plays a game, how, and where it stands: all that its moves do not say."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from frogai._base.errors import require, require_range
from frogai._bots.options import TOP_LEVEL
from frogai._model.game import Game
from frogai._model.pictures.painter import painter_type
from frogai._model.records import Record
from frogai._model.state import Snapshot
from frogai._players.player import Player, make_player
from frogai._session.journal import Journal, as_written, at_table, on_screen
from frogai._session.seating import PATIENCE, AtTable, OnScreen, Seating

PERSON = 0  # in place of a level

Level = Annotated[int, Field(ge=PERSON, le=TOP_LEVEL)]


class Mode(StrEnum):
    PLAY = "play"  # frogai deals, and bots take the seats that have a level
    TABLE = "table"  # the game is played with the real box
    ANALYSIS = "analysis"  # frogai deals, and one person moves for every seat
    RECORD = "record"  # a game from a file, whose own moves never change


class Arrangement(BaseModel):
    """A bot is only ever a level here, so a page can name no code, server or weights file."""

    mode: Mode
    levels: list[Level]  # by seat
    seats: list[int]  # those that a page may look from
    seed: int = Field(ge=0, lt=2**64)
    hides_cards: bool = False  # at a table, the engine's own
    stops: list[int] = []  # the seats that want to be asked even where people seldom act
    names: list[str] = []  # by seat, if a ladder played the game
    parent: str = ""  # the game that this one was started from
    parent_at: int = 0  # and its node

    @property
    def advises(self) -> bool:
        """Whether hints are shown unasked."""
        return self.mode == Mode.ANALYSIS or (self.mode == Mode.TABLE and not any(self.levels))

    @property
    def is_shared(self) -> bool:
        """Whether rivals take turns at one screen."""
        return self.mode == Mode.PLAY and len(self.seats) > 1

    def check(self, game: Game) -> None:
        require(len(self.levels) == game.players, "levels", "must have one entry for each seat")
        require(len(self.names) in (0, game.players), "names", "must have one entry for each seat")
        require(self.seats, "", "At least one seat must be a person's")
        for seat in self.seats:
            require_range(seat, 0, game.players - 1, "seats")

    def journal(self, record: Record) -> Journal:
        if self.mode == Mode.TABLE:
            return at_table(record, self.seats[0], self.seed)
        return (as_written if self.mode == Mode.RECORD else on_screen)(record, self.seed)

    def bots(self, game: Game) -> dict[int, Player]:
        return {
            seat: make_player(game, f"best:level={level}", patience=PATIENCE)
            for seat, level in enumerate(self.levels)
            if level != PERSON
        }

    def seating(self, bots: dict[int, Player]) -> Seating:
        if self.mode == Mode.TABLE:
            return AtTable(bots, self.seats[0])
        seating = _Brisk(bots, self.seats)
        seating.stops = self.stops if self.mode == Mode.PLAY else self.seats
        return seating

    def role(self, seat: int) -> str:
        """Who sits in a seat."""
        if self.names:
            return self.names[seat]
        if self.levels[seat] != PERSON:
            return f"frogai, level {self.levels[seat]}"
        is_yours = self.mode in (Mode.PLAY, Mode.TABLE) and self.seats == [seat]
        return "you" if is_yours else ""


class _Brisk(OnScreen):
    """Passes for people at routine moments. That depends on no secret, and so betrays none."""

    stops: list[int]

    def is_entered(self, moment: Snapshot) -> bool:
        return super().is_entered(moment) and (
            moment.player in self.stops or not painter_type(moment.game).is_routine(moment)
        )


class Standing(NamedTuple):
    """A node, and how the people ended the game there, if they did."""

    node: int = 0
    resigned: int | None = None
    agreed_draw: bool = False


class Edits(BaseModel):
    """A position that is being set up or corrected."""

    seat: int
    is_bare: bool
    edits: list[str]


class Notes(BaseModel):
    """What is stored beside a game's nodes."""

    arrangement: Arrangement
    now: Standing = Standing()
    undone: list[Standing] = []  # what Redo goes back to, the next one last
    # At a table, the engine's turns that Undo went back past, the next one first.
    orders: list[list[str]] = []
    draft: Edits | None = None
    is_open: bool = False  # whether every card has been shown, which ends the game for good
