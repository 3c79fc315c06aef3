"""What happens in Cosmic Frog.

The engine plays every pass that is a frog's only move, so one move can run through a whole
combat. It is told step by step: the move itself, and then what follows from each step.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from _frogai.games.cosmic_frog.engine import CosmicFrogQueries
from frogai._model.effects import Effect, ScoreLine
from frogai._model.game import Game
from frogai._model.narrator import Narrator, counted
from frogai.games.cosmic_frog.effects.consequences import consequences
from frogai.games.cosmic_frog.effects.deeds import the_move
from frogai.games.cosmic_frog.effects.kinds import CosmicFrogEffect as Kind
from frogai.games.cosmic_frog.effects.step import Step, card_name
from frogai.games.cosmic_frog.phases import Phase
from frogai.games.cosmic_frog.setup import ABILITIES, DOMAINS, GULLET_SLOTS, NO_HEX, Box, terrain_of
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction, CosmicFrogMove, CosmicFrogOptions

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Table

_LATER_SLOTS: dict[int, str] = {
    CosmicFrogAction.SLOT_EXTRA: "extra_action",
    CosmicFrogAction.SLOT_CLOSING: "closing",
    CosmicFrogAction.SLOT_SET_ASIDE: "set_aside_action",
}


class CosmicFrogNarrator(Narrator):
    kinds = Kind
    dealing = frozenset({Kind.DRAW})
    keeping = frozenset({Kind.KEEP})
    points_per_win = 20

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.box = Box(game.setup)
        self.queries = CosmicFrogQueries(self.engine)
        self.table = functools.lru_cache(8)(self.engine.unpack)

    @property
    def card_names(self) -> tuple[str, ...]:
        return tuple(map(card_name, range(1, ABILITIES + 1)))

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        states = [before, *self.queries.steps(before, move)]
        for index, (old, new) in enumerate(pairwise(states)):
            step = Step(self, old, CosmicFrogMove.KIND_PASS if index else move, new)
            if not index:
                yield the_move(step, is_last=new == after)
            yield from consequences(step)

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        return [self._lines(state, side) for side in self.box.sides]

    def _lines(self, state: bytes, side: int) -> list[ScoreLine]:
        placement, diversity, abundant, harmonious = self.queries.vault_points(state, side)
        lands = [
            land for stack in self.table(state)["vaults"][side]["lands"] for land in stack if land
        ]
        domains = len({terrain_of(land) % DOMAINS for land in lands})
        lines = [
            ScoreLine("Placement", placement, f"{len(lands)} Land{'s' * (len(lands) != 1)}"),
            ScoreLine("Diversity", diversity, f"{domains} Domain{'s' * (domains != 1)}"),
        ]
        if self.box.options.land_backs != CosmicFrogOptions.LAND_BACKS_IGNORED:
            lines += [
                ScoreLine("Abundant Lands", abundant),
                ScoreLine("Harmonious Lands", harmonious),
            ]
        return lines

    def decision(self, state: bytes) -> str:
        table: Table = self.table(state)
        action = table["action"]
        if table["aim"]["power"]:
            return "aim"
        if table["phase"] != Phase.ACTION:
            return Phase(table["phase"]).name.lower()
        if action["actor"] == action["frog"] and action["slot"] in _LATER_SLOTS:
            return _LATER_SLOTS[action["slot"]]
        return (
            "aether_action" if table["frogs"][action["actor"]]["hex"] == NO_HEX else "shard_action"
        )

    def standing(self, state: bytes, seat: int) -> str:
        table: Table = self.table(state)
        frog = table["frogs"][seat]
        gullet = {0: "an empty gullet", GULLET_SLOTS: "a full gullet"}.get(frog["held"])
        return f"is left with {gullet or counted(frog['held'], 'tile')} and {frog['oomph']} Oomph"


NARRATOR = CosmicFrogNarrator
