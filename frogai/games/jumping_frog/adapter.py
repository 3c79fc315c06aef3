"""Joins the parts of Jumping Frog into the interface that the library uses."""

from typing import Any

from _frogai.games.jumping_frog.engine import JumpingFrog, JumpingFrogEncoding, Phase
from frogai._base.blanks import Blanks
from frogai._base.errors import require
from frogai._base.faults import Faults
from frogai._model.adapter import Adapter
from frogai._model.narrator import listed
from frogai.games.jumping_frog import drawing, moves, shorthand
from frogai.games.jumping_frog.position import read_race, write_position
from frogai.games.jumping_frog.setup import COLOUR_NAMES, Board
from frogai.games.jumping_frog.validation import validate
from frogai.v1.jumping_frog_pb2 import JumpingFrogMove, JumpingFrogPosition, JumpingFrogSetup

_DUTIES = {
    Phase.PLACING: "place a tile on an open line",
    Phase.PUSHING: "push the new tile in",
    Phase.ENDING: "end the turn",
}
_JUMP_OFFERS = ("may jump, and ", "may jump again for a fly, and ", "")  # by the jumps made


class JumpingFrogAdapter(Adapter[JumpingFrogPosition, JumpingFrogMove]):
    title = "Jumping Frog"
    player_counts = (2, 3, 4)
    setup_type = JumpingFrogSetup
    position_type = JumpingFrogPosition
    move_type = JumpingFrogMove
    notation = shorthand.NOTATION
    field_notes = shorthand.FIELD_NOTES

    engine: JumpingFrog

    def __init__(self, setup: JumpingFrogSetup) -> None:
        self._board = Board(setup)
        self.engine = JumpingFrog(self._board.rules())
        self.encoding = JumpingFrogEncoding(self.engine)

    def encode(self, position: JumpingFrogPosition) -> bytes:
        faults = Faults()
        race = read_race(self._board, position, faults)
        validate(self._board, race, faults)
        state = self.engine.pack(race)
        require(
            not position.splashing or self.engine.can_send(state),
            "splashing",
            "no frog on the mover's cell has anywhere to go",
        )
        return state

    def decode(self, state: bytes) -> JumpingFrogPosition:
        return write_position(self._board, self.engine.unpack(state))

    @classmethod
    def players_in(cls, position: JumpingFrogPosition) -> int:
        return len(position.players)

    def complete(self, position: JumpingFrogPosition, blanks: Blanks) -> None:
        shorthand.complete(self._board, position, blanks)

    def find_faults(self, position: JumpingFrogPosition, faults: Faults) -> None:
        validate(self._board, read_race(self._board, position, faults), faults)

    def short_form(self, position: JumpingFrogPosition) -> dict[str, Any]:
        return shorthand.short_form(position)

    def is_setting_up(self, state: bytes) -> bool:
        return self.engine.unpack(state)["phase"] < Phase.PLACING

    def move_text(self, move: int) -> str:
        return moves.move_text(move)

    def move_fields(self, state: bytes, move: int) -> JumpingFrogMove:
        return moves.move_fields(move)

    def move_english(self, state: bytes, move: int) -> str:
        return moves.move_english(self._board, self.engine, state, move)

    def situation(self, state: bytes) -> str:
        race = self.engine.unpack(state)
        seat, phase = race["turn"], Phase(race["phase"])
        who = COLOUR_NAMES[seat]
        if phase == Phase.OVER:
            return self._result(state)
        if phase == Phase.FIRST_PLAYER:
            return "chance picks the first player"
        if phase == Phase.LAYING:
            return f"{who} must lay a tile" if self._board.options.lay_tiles else "a tile is drawn"
        if race["splashing"]:
            return f"{who} must send a splashed frog to a neighbouring cell"
        starved = race["jumps"] and not race["flies"][seat] and not race["golden_flies"][seat]
        return f"{who} {'' if starved else _JUMP_OFFERS[race['jumps']]}must {_DUTIES[phase]}"

    def _result(self, state: bytes) -> str:
        scores, payoffs = self.engine.scores_of(state), self.engine.payoffs_of(state)
        winners = [COLOUR_NAMES[seat] for seat, payoff in enumerate(payoffs) if payoff]
        verb = "wins" if len(winners) == 1 else "share the win"
        flies = f"{max(scores)} {'fly' if max(scores) == 1 else 'flies'}"
        tie_break = ", on the tie-break" if scores.count(max(scores)) > len(winners) else ""
        return f"{listed(winners)} {verb} with {flies}{tie_break}"

    def draw(self, state: bytes) -> str:
        return drawing.draw(self._board, self.engine.unpack(state))

    def seat_name(self, seat: int) -> str:
        return COLOUR_NAMES[seat]
