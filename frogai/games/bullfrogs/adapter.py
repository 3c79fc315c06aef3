"""Joins the parts of Bullfrogs into the interface that the library uses."""

import functools
from bisect import bisect_right
from typing import Any

from _frogai.games.bullfrogs.engine import Bullfrogs, BullfrogsEncoding
from frogai._base.blanks import Blanks
from frogai._base.faults import Faults
from frogai._model.adapter import Adapter
from frogai._model.narrator import listed
from frogai.games.bullfrogs import drawing, moves, shorthand
from frogai.games.bullfrogs.position import read_table, write_position
from frogai.games.bullfrogs.setup import Box, cell_text
from frogai.games.bullfrogs.validation import validate
from frogai.v1.bullfrogs_pb2 import BullfrogsMove, BullfrogsPosition, BullfrogsSetup

_RANKS = ("Squire", "Footman", "Knight", "Duke", "Commander", "Grand Master")
_RANK_SCORES = (25, 30, 35, 40, 45)

_SITUATIONS: dict[int, str] = {
    BullfrogsPosition.PHASE_DEAL: "{who} is dealt a card",
    BullfrogsPosition.PHASE_PLAY: "{who} must play a card next to the pond",
    BullfrogsPosition.PHASE_ACTIONS: "{who} may deploy or sabotage in line with {focus}, "
    "with {actions} left, or stop",
    BullfrogsPosition.PHASE_BATTLE: "{who} must choose a full pad to score",
    BullfrogsPosition.PHASE_JUMP: "{who} must jump a piece off the sinking pad at {focus}",
    BullfrogsPosition.PHASE_SLIDE: "{who} must slide a detached pad back to the Log's group",
    BullfrogsPosition.PHASE_DRAW: "{who} draws a card",
    BullfrogsPosition.PHASE_ISAAC_ROLL: "Isaac rolls his dice",
    BullfrogsPosition.PHASE_ISAAC_WILD: "{who} must move Isaac, who will then take {actions}",
    BullfrogsPosition.PHASE_ISAAC_ADRIFT: "{who} must move Isaac off the pad that sank",
}


class BullfrogsAdapter(Adapter[BullfrogsPosition, BullfrogsMove]):
    title = "Bullfrogs"
    player_counts = (2, 3, 4, 1)
    setup_type = BullfrogsSetup
    position_type = BullfrogsPosition
    move_type = BullfrogsMove
    notation = shorthand.NOTATION
    field_notes = shorthand.FIELD_NOTES

    engine: Bullfrogs

    def __init__(self, setup: BullfrogsSetup) -> None:
        self._box = Box(setup)
        self.engine = Bullfrogs(self._box.rules())
        self.encoding = BullfrogsEncoding(self.engine)
        self._english = functools.lru_cache(1024)(functools.partial(moves.move_english, self._box))

    def encode(self, position: BullfrogsPosition) -> bytes:
        faults = Faults()
        table = read_table(self._box, position, faults)
        validate(self._box, table, faults)
        return self.engine.pack(table)

    def decode(self, state: bytes) -> BullfrogsPosition:
        return write_position(self._box, self.engine.unpack(state))

    def missing_secret(self, state: bytes, seat: int) -> str | None:
        return f"players[{seat}].hand" if self.engine.has_unknown_cards(state, seat) else None

    @classmethod
    def players_in(cls, position: BullfrogsPosition) -> int:
        return shorthand.players_in(position)

    def complete(self, position: BullfrogsPosition, blanks: Blanks) -> None:
        shorthand.complete(self._box, position, blanks)

    def find_faults(self, position: BullfrogsPosition, faults: Faults) -> None:
        validate(self._box, read_table(self._box, position, faults), faults)

    def short_form(self, position: BullfrogsPosition) -> dict[str, Any]:
        return shorthand.short_form(position)

    def is_setting_up(self, state: bytes) -> bool:
        return self.engine.unpack(state)["phase"] != BullfrogsPosition.PHASE_PLAY

    def move_text(self, move: int) -> str:
        return moves.move_text(self._box, move)

    def move_fields(self, state: bytes, move: int) -> BullfrogsMove:
        return moves.move_fields(self._box, move)

    def move_english(self, state: bytes, move: int) -> str:
        return self._english(move)

    def situation(self, state: bytes) -> str:
        table = self.engine.unpack(state)
        if table["phase"] == BullfrogsPosition.PHASE_OVER:
            return self._result(state)
        actions = table["actions_left"]
        return _SITUATIONS[table["phase"]].format(
            who=self._box.name(0 if self._box.solitaire else table["turn"]),
            focus=cell_text(table["focus"]),
            actions=f"{actions} action{'s' * (actions > 1)}",
        )

    def _result(self, state: bytes) -> str:
        scores = self.engine.scores_of(state)
        if self._box.solitaire:
            rank = _RANKS[bisect_right(_RANK_SCORES, scores[0])]
            return f"a net score of {scores[0]} earns the rank of {rank} Frog"
        payoffs = self.engine.payoffs_of(state)
        winners = [self._box.name(seat) for seat, payoff in enumerate(payoffs) if payoff]
        verb = "wins" if len(winners) == 1 else "share the win"
        is_tied = scores.count(max(scores)) > len(winners)
        tie_break = ", on the tie-break of strength left on the pads" * is_tied
        return f"{listed(winners)} {verb} with {max(scores)} points{tie_break}"

    def seat_name(self, seat: int) -> str:
        return self._box.name(seat)

    def draw(self, state: bytes) -> str:
        return drawing.draw(self._box, self.engine.unpack(state))
