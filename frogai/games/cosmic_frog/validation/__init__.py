"""Checks that a table could stand in a game, so that the engine can play on from it safely."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.faults import Faults
from frogai.games.cosmic_frog.setup import Box
from frogai.games.cosmic_frog.validation import pieces
from frogai.games.cosmic_frog.validation.moment import check_moment
from frogai.games.cosmic_frog.validation.presence import check_presence
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Table

_MAT = "shard lands holes"
_TILES = f"{_MAT} frogs.gullet vaults"
# Each check, with the fields that must have been read for it.
_LAND_CHECKS = ((pieces.check_lands, _TILES), (pieces.check_backs, f"phase {_TILES}"))
_CHECKS = (
    (pieces.check_barrens, f"{_MAT} frogs.gullet fractures quakes vortexes upheaval"),
    (pieces.check_hexes, f"{_MAT} frogs.hex"),
    (pieces.check_action_cards, "phase turn action frogs.action_cards frogs.set_aside"),
    (pieces.check_abilities, "phase subject frogs.card frogs.face_up offer ability_deck"),
    (check_moment, " ".join(CosmicFrogPosition.DESCRIPTOR.fields_by_name)),
)


def validate(box: Box, position: CosmicFrogPosition, table: Table, faults: Faults) -> None:
    """`table` and `faults` are what was read from `position`. Raises those, with any more."""
    if all(fault.field != "phase" for fault in faults):
        check_presence(position, faults)
    checks = _CHECKS if pieces.has_plain_lands(box, table) else _LAND_CHECKS + _CHECKS
    faults.run_checks(checks, box, table, faults)
