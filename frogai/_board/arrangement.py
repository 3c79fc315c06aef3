"""Who plays a game and how: all that its record does not say."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from frogai._base.errors import require, require_range
from frogai._board.fields import Fields
from frogai._bots.options import TOP_LEVEL
from frogai._model.game import Game
from frogai._model.records import Record
from frogai._players.player import make_player
from frogai._session.journal import Journal, as_written, at_table, on_screen
from frogai._session.seating import PATIENCE, AtTable, OnScreen, Seating

PERSON = 0  # in place of a level


class Mode(StrEnum):
    PLAY = "play"  # frogai deals, and bots take the seats that have a level
    TABLE = "table"  # the game is played with the real box
    ANALYSIS = "analysis"  # frogai deals, and one person moves for every seat
    RETRY = "retry"  # the same, for one turn that is then graded
    RECORD = "record"  # a game from a file, which is never changed


@dataclass
class Arrangement:
    """A bot is only ever a level here, so a page can name no code, server or weights file."""

    mode: Mode
    levels: list[int]  # by seat
    seats: list[int]  # those that a page may look from
    seed: int
    hides_cards: bool = False  # at a table, the engine's own
    names: list[str] = field(default_factory=list)  # by seat, if a ladder played the game
    parent: str = ""  # the game that this one branched from
    parent_at: int = 0  # after so many of its steps

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(
            Mode(fields.one_of("mode", list(Mode))),
            fields.items("levels", int),
            fields.items("seats", int),
            fields.whole("seed", 0, 2**64 - 1),
            fields.flag("hides_cards"),
            fields.items("names", str),
            fields.get("parent", str, ""),
            fields.get("parent_at", int, 0),
        )

    @property
    def advises(self) -> bool:
        """Whether hints are shown unasked."""
        return self.mode == Mode.ANALYSIS or (self.mode == Mode.TABLE and not any(self.levels))

    def check(self, game: Game) -> None:
        require(len(self.levels) == game.players, "levels", "must have one entry for each seat")
        require(len(self.names) in (0, game.players), "names", "must have one entry for each seat")
        for level in self.levels:
            require_range(level, PERSON, TOP_LEVEL, "levels")
        require(self.seats, "", "At least one seat must be a person's")
        for seat in self.seats:
            require_range(seat, 0, game.players - 1, "seats")

    def journal(self, record: Record) -> Journal:
        if self.mode == Mode.TABLE:
            return at_table(record, self.seats[0], self.seed)
        return (as_written if self.mode == Mode.RECORD else on_screen)(record, self.seed)

    def seating(self, game: Game) -> Seating:
        bots = {
            seat: make_player(game, f"best:level={level}", patience=PATIENCE)
            for seat, level in enumerate(self.levels)
            if level != PERSON
        }
        return (
            AtTable(bots, self.seats[0]) if self.mode == Mode.TABLE else OnScreen(bots, self.seats)
        )

    def role(self, seat: int) -> str:
        """Who sits in a seat."""
        if self.names:
            return self.names[seat]
        if self.levels[seat] != PERSON:
            return f"frogai, level {self.levels[seat]}"
        is_yours = self.mode in (Mode.PLAY, Mode.TABLE) and self.seats == [seat]
        return "you" if is_yours else ""
