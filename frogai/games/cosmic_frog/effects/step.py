"""One step of the rules, with the table before and after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from frogai._model.effects import Place
from frogai._model.narrator import counted, listed
from frogai.games.cosmic_frog.moves import INTERJECTIONS, Parts, asked_seat
from frogai.games.cosmic_frog.setup import (
    HEXES,
    NO_HEX,
    UNKNOWN,
    ability_name,
    terrain_name,
    terrain_of,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove as Move
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Table
    from frogai.games.cosmic_frog.effects import CosmicFrogNarrator

AETHER = Place("aether")
BARREN = CosmicFrogTile.TERRAIN_BARREN


class Step:
    def __init__(
        self, narrator: CosmicFrogNarrator, before: bytes, move: int, after: bytes
    ) -> None:
        self.tell = narrator
        self.box = narrator.box
        self.before, self.move, self.after = before, move, after
        self.old: Table = narrator.table(before)
        self.new: Table = narrator.table(after)
        self.parts = Parts.of(move)
        self.kind = self.parts.kind
        self.actor = self.old["action"]["actor"]
        self.defender = self.old["combat"]["defender"]

    @cached_property
    def seat(self) -> int:
        """The frog that the move is about, or less than 0."""
        if self.parts.flag and self.kind in INTERJECTIONS:
            return self.parts.number
        return self.parts.detail if self.kind == Move.KIND_CARD else asked_seat(self.old)

    def touched_seats(self) -> list[int]:
        """The frog that the move is about comes first."""
        old, new = self.old["frogs"], self.new["frogs"]
        changed = [seat for seat in range(self.box.players) if old[seat] != new[seat]]
        seats = dict.fromkeys([self.seat, *[self.actor] * bool(self.loot), *changed])
        return [seat for seat in seats if seat >= 0]

    def passes(self, phase: int) -> bool:
        """Whether this is the pass that leaves a phase."""
        is_aiming = self.old["aim"]["power"]
        return self.kind == Move.KIND_PASS and self.old["phase"] == phase and not is_aiming

    def hex_place(self, hex_: int) -> Place:
        return Place("hex", self.box.hexes[hex_])

    def whereabouts(self, table: Table, seat: int) -> Place:
        frog = table["frogs"][seat]
        if frog["dimension"]:
            return Place("dimension", (frog["dimension"],))
        return AETHER if frog["hex"] == NO_HEX else self.hex_place(frog["hex"])

    @property
    def target(self) -> Place:
        """Where the move aims: a hex of the Shard, or else the Aether."""
        hex_ = self.box.hex_index.get(self.parts.hex, NO_HEX) if self.parts.hex else NO_HEX
        return self.hex_place(hex_) if self.old["shard"] >> hex_ & 1 else AETHER

    @cached_property
    def lifted(self) -> list[tuple[int, Place]]:
        """Each tile that has left the Shard, with where it lay."""
        old, new = self.old, self.new
        if all(old[part] == new[part] for part in ("shard", "lowland", "highland")):
            return []
        return [
            (tile, self.hex_place(hex_))
            for hex_ in range(HEXES)
            for tile, remains in zip(_stack(old, hex_), _stack(new, hex_), strict=True)
            if tile and not remains
        ]

    @cached_property
    def loot(self) -> list[int]:
        """The tiles that go into the actor's gullet."""
        old = self.old
        match self.kind:
            case Move.KIND_HARVEST:
                return [tile for tile, _ in self.lifted if tile != BARREN]
            case Move.KIND_STEAL | Move.KIND_PICK:
                held, kept = (Counter(gullet(each, self.defender)) for each in (old, self.new))
                return list((held - kept).elements())
            case Move.KIND_TAKE:
                vault, slot = old["vaults"][old["raid"]["vault"]], self.parts.number
                return [vault["lands"][slot][vault["height"][slot] - 1]]
            case Move.KIND_BARREN if old["upheaval"]["harvested"]:
                return [BARREN] * (self.new["fractures"] == old["fractures"])
        return []


def _stack(table: Table, hex_: int) -> tuple[int, int, int]:
    """From the top, with 0 for a tile that is not there."""
    return table["highland"][hex_], table["lowland"][hex_], BARREN * (table["shard"] >> hex_ & 1)


def gullet(table: Table, seat: int) -> list[int]:
    frog = table["frogs"][seat]
    return frog["gullet"][: frog["held"]]


def gullet_place(seat: int) -> Place:
    return Place("gullet", (seat,))


def tiles_text(tiles: Iterable[int]) -> str:
    names = Counter(
        "Barren" if terrain_of(tile) == BARREN else terrain_name(tile) for tile in tiles
    )
    return listed(counted(count, name) for name, count in names.items())


def card_name(ability: int) -> str:
    """Empty for a hidden card."""
    return "" if ability == UNKNOWN else ability_name(ability).title()
