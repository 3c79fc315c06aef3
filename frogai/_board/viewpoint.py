"""What one page may know of a match. Everything that it is sent is derived through here."""

import functools
from dataclasses import dataclass
from typing import Self

from frogai._base.errors import require
from frogai._board.arrangement import Mode
from frogai._board.fields import Fields
from frogai._board.match import Match
from frogai._model.game import Game
from frogai._model.internals import adapter_of, data_of, engine_of
from frogai._model.records import Record
from frogai._model.state import Move, Snapshot, View
from frogai._model.words import Line
from frogai._session.journal import Step
from frogai._session.telling import CORRECTED, told

MOVER = -1  # in place of a seat: look from whichever is to move
_REMEMBERED_LINES = 4096


@dataclass(frozen=True)
class Viewpoint:
    seat: int
    is_covered: bool = False  # whether even this seat's secrets are kept off the screen

    def require_uncovered(self) -> None:
        require(not self.is_covered, "", "Show the engine's cards first")

    def of(self, moment: Snapshot) -> Snapshot:
        view = moment.view(self.seat)
        if not self.is_covered:
            return view
        seats = range(moment.game.players)
        return Snapshot(
            moment.game, functools.reduce(engine_of(moment.game).view_of, seats, data_of(view))
        )

    def seen(self, moment: Snapshot, move: Move) -> Move:
        seats = range(moment.game.players) if self.is_covered else [self.seat]
        sights = (moment.observe(move, seat) for seat in seats)
        return next((sight for sight in sights if sight != move), move)

    def record(self, part: Record) -> Record:
        return Record(self.of(part.start), [self.seen(*step) for step in part.replay()])

    def line(self, step: Step) -> Line:
        if step.is_correction:
            return CORRECTED
        return _line(self, step.before.game, data_of(step.before), step.move)

    def movers_view(self, moment: Snapshot) -> View | None:
        """The view of the seat that must decide, unless it knows more than this one does."""
        known = self.of(moment)
        if moment.player < 0 or adapter_of(moment.game).missing_secret(
            data_of(known), moment.player
        ):
            return None
        return known.view(moment.player)


@functools.lru_cache(maxsize=_REMEMBERED_LINES)
def _line(viewpoint: Viewpoint, game: Game, data: bytes, move: Move) -> Line:
    moment = Snapshot(game, data)
    return told(viewpoint.of(moment), viewpoint.seen(moment, move))


@dataclass(frozen=True)
class Cursor:
    """Where in a match a page is looking, and from which seat."""

    match: Match
    at: int  # after so many steps
    viewpoint: Viewpoint
    follows: bool  # whether the seat changes with the mover
    is_narrow: bool

    @classmethod
    def read(cls, match: Match, fields: Fields) -> Self:
        """A page may be behind the times, so a place beyond the end is the end."""
        arrangement, journal = match.arrangement, match.session.journal
        total = len(journal.steps)
        at = total if match.draft else max(0, min(fields.get("at", int, total), total))
        seat = fields.get("seat", int, _usual_seat(match))
        require(seat in seats_on_offer(match), "seat", "is not one that this page may look from")
        follows = seat == MOVER
        if follows:
            movers = (journal.at(count).player for count in range(at, -1, -1))
            seat = next((mover for mover in movers if mover >= 0), 0)
        is_covered = arrangement.hides_cards and not fields.flag("peek")
        return cls(match, at, Viewpoint(seat, is_covered), follows, fields.flag("narrow"))

    @property
    def moment(self) -> Snapshot:
        """With every secret that the server holds."""
        return self.match.session.journal.at(self.at)

    @property
    def is_latest(self) -> bool:
        return self.at == len(self.match.session.journal.steps)


def seats_on_offer(match: Match) -> list[int]:
    arrangement = match.arrangement
    if arrangement.mode == Mode.ANALYSIS:
        return [MOVER]
    is_whole = len(arrangement.seats) == len(arrangement.levels) > 1
    return [*arrangement.seats, *[MOVER] * (arrangement.mode == Mode.RECORD and is_whole)]


def _usual_seat(match: Match) -> int:
    """A game that may yet go on is seen from one seat, so that opening it spoils nothing."""
    seats = seats_on_offer(match)
    return seats[-1] if seats[-1] == MOVER and match.session.is_over else seats[0]
