"""What a turn of Cosmic Frog wins and risks: Lands, Oomph, footing and fights."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from frogai._model.commentary import Change, Commentator, counted, listed
from frogai._model.game import Game
from frogai.games.cosmic_frog.setup import COLOURS, GULLET_SLOTS, terrain_name
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Frog, Table

_ARRIVALS: dict[int, str] = {
    CosmicFrogFrog.PLACE_SHARD: "comes onto the Shard",
    CosmicFrogFrog.PLACE_AETHER: "ends up in the Aether",
    CosmicFrogFrog.PLACE_OUTER_DIMENSION: "is thrown into an Outer Dimension",
}


class CosmicFrogCommentator(Commentator):
    points_per_win = 20

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._table = functools.lru_cache(4)(self.engine.unpack)

    def changes(self, before: bytes, after: bytes) -> Iterator[Change]:
        old, new = self._table(before), self._table(after)
        yield from super().changes(before, after)
        if new["combat"]["active"] and not old["combat"]["active"]:
            yield new["action"]["actor"], f"attacks {COLOURS[new['combat']['defender']]}"
        for seat in range(self.engine.players):
            for predicate in _befell(old["frogs"][seat], new["frogs"][seat]):
                yield seat, predicate

    def standing(self, state: bytes, seat: int) -> str:
        table: Table = self._table(state)
        frog = table["frogs"][seat]
        gullet = {0: "an empty gullet", GULLET_SLOTS: "a full gullet"}.get(frog["held"])
        return f"is left with {gullet or counted(frog['held'], 'tile')} and {frog['oomph']} Oomph"


def _befell(old: Frog, new: Frog) -> Iterator[str]:
    was, now = _gullet(old), _gullet(new)
    for verb, tiles in (("swallows", now - was), ("parts with", was - now)):
        if tiles:
            yield f"{verb} {listed([counted(count, name) for name, count in tiles.items()])}"
    if new["place"] != old["place"]:
        yield _ARRIVALS[new["place"]]
    if oomph := new["oomph"] - old["oomph"]:
        yield f"{'gains' if oomph > 0 else 'gives up'} {abs(oomph)} Oomph"
    if new["face_up"] and not old["face_up"]:
        yield "reveals its ability"


def _gullet(frog: Frog) -> Counter[str]:
    return Counter(map(terrain_name, frog["gullet"][: frog["held"]]))


COMMENTATOR = CosmicFrogCommentator
