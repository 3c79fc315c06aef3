"""Checks that a position has the fields that its phase needs, and no others."""

import functools
from collections.abc import Set

from frogai._base.faults import Faults
from frogai.games.cosmic_frog.phases import (
    CHOOSING_PHASES,
    COMBAT_PHASES,
    RAID_PHASES,
    RETURNING_PHASES,
    SUBJECT_PHASES,
    UPHEAVAL_PHASES,
    Phase,
    span,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition

_NEVER: Set[Phase] = frozenset()
_DRAINING = {
    Phase.ACTION,
    Phase.BYSTANDER,
    Phase.COMMIT,
    Phase.KNOCKBACK,
    Phase.TURN_END,
    Phase.FLUX,
}

# For each field, the phases that need it and the others that may have it.
_PRESENCE: dict[str, tuple[Set[Phase], Set[Phase]]] = {
    "turn": (span(Phase.ARRIVE, Phase.TURN_END) | {Phase.LOOK}, CHOOSING_PHASES | UPHEAVAL_PHASES),
    "subject": (SUBJECT_PHASES, _NEVER),
    "offer": ({Phase.KEEP}, {Phase.DRAW}),
    "draws": ({Phase.DRAW}, _NEVER),
    "action": (
        span(Phase.ACTION, Phase.RETURN_ROLL),
        RETURNING_PHASES | UPHEAVAL_PHASES | {Phase.LOOK},
    ),
    "combat": (COMBAT_PHASES, {Phase.BARREN, Phase.VORTEX}),
    "combat.cost": (_NEVER, {Phase.TARGETED}),
    "combat.passed": (_NEVER, {Phase.REROLL}),
    "combat.margin": (span(Phase.KNOCKBACK, Phase.PICK), {Phase.BARREN, Phase.VORTEX}),
    "combat.shift": (_NEVER, {Phase.KNOCKBACK}),
    "combat.picks": ({Phase.PICK}, _NEVER),
    "raid": (RAID_PHASES, _NEVER),
    "raid.points": ({Phase.RAID_ROLL, Phase.RAID_REROLL}, {Phase.LOOT, Phase.PULL}),
    "raid.roll": ({Phase.RAID_REROLL}, _NEVER),
    "raid.taken": ({Phase.PULL}, {Phase.LOOT}),
    "raid.slot": (_NEVER, {Phase.LOOT}),
    "aim": (_NEVER, _DRAINING),
    "upheaval": ({Phase.BARREN}, _NEVER),
    "upheaval.barrens": ({Phase.BARREN}, _NEVER),
}


@functools.cache
def _fields_in(phase: Phase) -> tuple[Set[str], Set[str]]:
    """Those that it requires, and those that it bars."""
    required = {field for field, (needed, _) in _PRESENCE.items() if phase in needed}
    optional = {field for field, (_, allowed) in _PRESENCE.items() if phase in allowed}
    return required, _PRESENCE.keys() - required - optional


def check_presence(position: CosmicFrogPosition, faults: Faults) -> None:
    phase = Phase(position.phase)
    given = {field.name for field, _ in position.ListFields()}
    for part in given & {"combat", "raid", "upheaval"}:
        given |= {f"{part}.{field.name}" for field, _ in getattr(position, part).ListFields()}
    required, barred = _fields_in(phase)
    for field in sorted((required - given) | (barred & given), key=list(_PRESENCE).index):
        cause = "does not belong" if field in given else "is required"
        faults.add(field, f"{cause} in PHASE_{phase.name}")
    if "turn" not in given:
        for field in ("action", "first_action", "queue"):
            faults.require(field not in given, field, "belongs only in a frog's turn")
    if phase in UPHEAVAL_PHASES and "action" not in given:
        cause = "is required, since this is no Splinter Strike card"
        faults.require(not given & {"turn", "combat", "upheaval.harvested"}, "action", cause)
