"""The parts of a position that mean the same under any setup: hexes, stacks and vaults.

A position has about a hundred, and the same few recur in every one, so each is read only once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from frogai._base.errors import require
from frogai._base.faults import Faults
from frogai.games._parts import PartReader, or_none, written_parts
from frogai.games.cosmic_frog.setup import (
    DOMAINS,
    SLOT_HEIGHT,
    VAULT_SLOTS,
    Hex,
    padded,
    terrain_of,
    tile_of,
)
from frogai.v1 import cosmic_frog_pb2 as pb

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Vault


def read_stack(tiles: Sequence[pb.CosmicFrogTile], field: str, height: int) -> list[int]:
    """The tiles from the bottom up."""
    faults = Faults()
    if len(tiles) > height:
        faults.add(field, f"must have at most {height} entries, not {len(tiles)}")
    stack = [faults.attempt(_tile, tile, field) or 0 for tile in faults.each(field, tiles)]
    faults.raise_any()
    return stack[::-1]


def _tile(tile: pb.CosmicFrogTile, field: str) -> int:
    terrain, back = tile.terrain, tile.back
    require(0 < terrain <= tile.TERRAIN_BARREN, "terrain", "must name a terrain")
    if terrain == tile.TERRAIN_BARREN:
        require(field == "gullet", "terrain", "only a gullet lists Barrens")
        require(not back, "back", "is only for a Land")
    require(0 <= back <= tile.BACK_HARMONIOUS, "back", "must be normal, abundant or harmonious")
    return tile_of(terrain, back)


def _ground(ground: pb.CosmicFrogGround) -> tuple[Hex, int, int]:
    """Its hex, its lowland and its highland."""
    lowland, highland = padded(read_stack(ground.lands, "lands", 2), 2, 0)
    require(
        terrain_of(lowland) <= DOMAINS
        and terrain_of(highland) in (0, terrain_of(lowland) + DOMAINS),
        "lands",
        "must be a lowland, or a highland and then the lowland of its Domain",
    )
    require(ground.HasField("hex"), "hex", "is required")
    return (ground.hex.q, ground.hex.r), lowland, highland


def _vault(vault: pb.CosmicFrogVault) -> Vault:
    cause = f"must have at most {VAULT_SLOTS} entries, not {len(vault.slots)}"
    require(len(vault.slots) <= VAULT_SLOTS, "slots", cause)
    faults = Faults()
    stacks = [stack or [] for stack in _SLOTS.all("slots", written_parts(vault).slots, faults)]
    faults.raise_any()
    stacks = padded(stacks, VAULT_SLOTS, [])
    return {
        "height": [len(stack) for stack in stacks],
        "lands": [padded(stack, SLOT_HEIGHT, 0) for stack in stacks],
    }


_SLOTS = PartReader(
    pb.CosmicFrogVault.Slot, or_none(lambda slot: read_stack(slot.lands, "lands", SLOT_HEIGHT))
)
GROUNDS = PartReader(pb.CosmicFrogGround, or_none(_ground))
VAULTS = PartReader(pb.CosmicFrogVault, or_none(_vault))
NO_VAULT = _vault(pb.CosmicFrogVault())
