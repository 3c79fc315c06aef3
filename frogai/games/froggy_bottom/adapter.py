"""Joins the parts of Froggy Bottom into the interface that the library uses."""

from typing import Any

from _frogai.games.froggy_bottom.engine import FroggyBottom, FroggyBottomEncoding, Phase
from frogai._base.blanks import Blanks
from frogai._base.faults import Faults
from frogai._model.adapter import Adapter
from frogai.games.froggy_bottom import drawing, moves, shorthand
from frogai.games.froggy_bottom.history import with_history, write_history
from frogai.games.froggy_bottom.position import read_pond, write_position
from frogai.games.froggy_bottom.setup import COLOUR_NAMES, rules_of
from frogai.games.froggy_bottom.validation import validate
from frogai.v1.froggy_bottom_pb2 import FroggyBottomMove, FroggyBottomPosition, FroggyBottomSetup

_SITUATIONS = {
    Phase.REVEAL: "a neutral coin is flipped",
    Phase.SLIDING: "{who} may slide a pad, or skip that",
    Phase.MOVING: "{who} must swim or hop",
    Phase.FLIPPING: "the coin under {who}'s frog is flipped",
    Phase.OVER: "{who} has visited every pad and is home first",
}


class FroggyBottomAdapter(Adapter[FroggyBottomPosition, FroggyBottomMove]):
    title = "Froggy Bottom"
    player_counts = (2,)
    setup_type = FroggyBottomSetup
    position_type = FroggyBottomPosition
    move_type = FroggyBottomMove
    notation = shorthand.NOTATION
    field_notes = shorthand.FIELD_NOTES

    engine: FroggyBottom

    def __init__(self, setup: FroggyBottomSetup) -> None:
        self._rules = rules_of(setup)
        self.engine = FroggyBottom(self._rules)
        self.encoding = FroggyBottomEncoding(self.engine)

    def encode(self, position: FroggyBottomPosition) -> bytes:
        faults = Faults()
        pond = read_pond(self._rules, position, faults)
        validate(self._rules, pond, faults)
        state = self.engine.pack(pond)
        return with_history(self.engine, state, position) if position.history else state

    def decode(self, state: bytes) -> FroggyBottomPosition:
        position = write_position(self.engine.unpack(state))
        write_history(self.engine.history_of(state), position)
        return position

    def complete(self, position: FroggyBottomPosition, blanks: Blanks) -> None:
        shorthand.complete(self._rules, position, blanks)

    def find_faults(self, position: FroggyBottomPosition, faults: Faults) -> None:
        validate(self._rules, read_pond(self._rules, position, faults), faults)

    def short_form(self, position: FroggyBottomPosition) -> dict[str, Any]:
        return shorthand.short_form(position)

    def is_setting_up(self, state: bytes) -> bool:
        return self.engine.unpack(state)["phase"] < Phase.SLIDING

    def move_text(self, move: int) -> str:
        return moves.move_text(move)

    def move_fields(self, state: bytes, move: int) -> FroggyBottomMove:
        return moves.move_fields(self.engine, state, move)

    def clear_commentary(self, move: FroggyBottomMove) -> None:
        if move.HasField("frog"):
            move.frog.ClearField("path")

    def move_english(self, state: bytes, move: int) -> str:
        return moves.move_english(self.engine, state, move)

    def situation(self, state: bytes) -> str:
        pond = self.engine.unpack(state)
        who, phase = COLOUR_NAMES[pond["turn"]], Phase(pond["phase"])
        if phase < Phase.REVEAL:
            placer = "chance places" if self._rules["random_layout"] else f"{who} must place"
            return f"{placer} {moves.coin_to_place(pond)}"
        if self.engine.is_capped(state):
            return f"the race is a draw at the turn cap of {pond['turns']}"
        if phase == Phase.OVER and not pond["won"]:
            return "the race is a draw by repetition"
        return _SITUATIONS[phase].format(who=who)

    def seat_name(self, seat: int) -> str:
        return COLOUR_NAMES[seat]

    def draw(self, state: bytes) -> str:
        return drawing.draw(self.engine.unpack(state))
