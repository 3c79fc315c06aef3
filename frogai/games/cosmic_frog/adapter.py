"""Joins the parts of Cosmic Frog into the interface that the library uses."""

import functools
from typing import Any

from _frogai.games.cosmic_frog.engine import CosmicFrog, CosmicFrogEncoding
from frogai._base.blanks import Blanks
from frogai._base.faults import Faults
from frogai._model.adapter import Adapter
from frogai._model.narrator import listed
from frogai.games.cosmic_frog import drawing, moves, shorthand
from frogai.games.cosmic_frog.phases import SITUATIONS, Phase
from frogai.games.cosmic_frog.position import read_table, write_position
from frogai.games.cosmic_frog.setup import COLOURS, FATAL_FRACTURES, UNKNOWN, Box, word
from frogai.games.cosmic_frog.validation import validate
from frogai.games.cosmic_frog.validation.pieces import cards
from frogai.v1.cosmic_frog_pb2 import (
    CosmicFrogAction,
    CosmicFrogMove,
    CosmicFrogPosition,
    CosmicFrogPower,
    CosmicFrogSetup,
)

_REMEMBERED_STATES = 8
_LATER_SLOTS: dict[int, str] = {
    CosmicFrogAction.SLOT_EXTRA: "{who} may pay for an extra action, or pass",
    CosmicFrogAction.SLOT_CLOSING: "{who} has no action left, and may use a power or pass",
    CosmicFrogAction.SLOT_SET_ASIDE: "{who} must take an action for a set-aside card",
}


class CosmicFrogAdapter(Adapter[CosmicFrogPosition, CosmicFrogMove]):
    title = "Cosmic Frog"
    player_counts = (4, 3, 5, 6)
    setup_type = CosmicFrogSetup
    position_type = CosmicFrogPosition
    move_type = CosmicFrogMove
    notation = shorthand.NOTATION
    field_notes = shorthand.FIELD_NOTES

    engine: CosmicFrog

    def __init__(self, setup: CosmicFrogSetup) -> None:
        self._box = Box(setup)
        self.engine = CosmicFrog(self._box.rules())
        self.encoding = CosmicFrogEncoding(self.engine)
        # One state is asked about many times running, as when its moves are listed.
        remember = functools.lru_cache(_REMEMBERED_STATES)
        self._table = remember(self.engine.unpack)
        self._describer = remember(lambda state: moves.Describer(self._box, self._table(state)))

    def encode(self, position: CosmicFrogPosition) -> bytes:
        faults = Faults()
        table = read_table(self._box, position, faults)
        validate(self._box, position, table, faults)
        return self.engine.pack(table)

    def decode(self, state: bytes) -> CosmicFrogPosition:
        return write_position(self._box, self._table(state))

    @classmethod
    def players_in(cls, position: CosmicFrogPosition) -> int | None:
        return len(position.frogs) if len(position.frogs) in cls.player_counts else None

    def complete(self, position: CosmicFrogPosition, blanks: Blanks) -> None:
        shorthand.complete(self._box, position, blanks)

    def find_faults(self, position: CosmicFrogPosition, faults: Faults) -> None:
        validate(self._box, position, read_table(self._box, position, faults), faults)

    def short_form(self, position: CosmicFrogPosition) -> dict[str, Any]:
        return shorthand.short_form(self._box, position)

    def is_setting_up(self, state: bytes) -> bool:
        return self._table(state)["phase"] != Phase.ACTION

    def seat_name(self, seat: int) -> str:
        return COLOURS[seat]

    def missing_secret(self, state: bytes, seat: int) -> str | None:
        if self.engine.names_all_seen_by(state, seat):
            return None
        for field, card in cards(self._table(state)):
            if card["ability"] == UNKNOWN and card["seen_by"] >> seat & 1:
                return field
        return None

    def interjections(self, state: bytes) -> list[int]:
        return self.engine.interjections_of(state)

    def move_text(self, move: int) -> str:
        return moves.move_text(move)

    def move_fields(self, state: bytes, move: int) -> CosmicFrogMove:
        return moves.move_fields(move)

    def move_english(self, state: bytes, move: int) -> str:
        return self._describer(state).english(move)

    def situation(self, state: bytes) -> str:
        table = self._table(state)
        if table["phase"] == Phase.OVER:
            if self.engine.is_capped(state):
                return f"the game is stopped by options.round_cap, and {self._result(state)}"
            ending = "shattered" if table["fractures"] == FATAL_FRACTURES else "stripped bare"
            return f"the Shard is {ending}, and {self._result(state)}"
        if power := table["aim"]["power"]:
            aim = f"{COLOURS[table['subject']]}'s {word(CosmicFrogPower.Name, power)}"
            return f"{moves.asked_name(table)} is the target of {aim}, and may reveal"
        action = table["action"]
        clause = SITUATIONS[table["phase"]]
        if table["phase"] == Phase.ACTION and action["actor"] == action["frog"]:
            clause = _LATER_SLOTS.get(action["slot"], clause)
        return clause.format(
            who=moves.asked_name(table),
            actor=COLOURS[action["actor"]],
            defender=COLOURS[table["combat"]["defender"]],
            margin=table["combat"]["margin"],
            owner=COLOURS[self._box.teams[table["raid"]["vault"]][0]],
            points=table["raid"]["points"],
        )

    def _result(self, state: bytes) -> str:
        payoffs = self.engine.payoffs_of(state)
        winners = [COLOURS[seat] for seat, payoff in enumerate(payoffs) if payoff]
        verb = "wins" if len(winners) == 1 else "share the win"
        return f"{listed(winners)} {verb} with {max(self.engine.scores_of(state))} points"

    def draw(self, state: bytes) -> str:
        return drawing.draw(self._box, self._table(state), self.engine.scores_of(state))
