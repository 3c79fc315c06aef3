"""Vault Scoring."""

from functools import lru_cache

from tests.reference.cosmic_frog.terrain import HIGHLANDS

ABUNDANT_POINTS = 2

LONG_LINES = [
    *((0, 1, 2), (3, 4, 5), (6, 7, 8)),
    *((0, 3, 6), (1, 4, 7), (2, 5, 8)),
    *((0, 4, 8), (2, 4, 6)),
]
PAIRS = [pair for line in LONG_LINES for pair in (line[:2], line[1:])]
SINGLES = [(slot,) for slot in range(9)]
SHORT_DIAGONALS = [(1, 3), (1, 5), (3, 7), (5, 7)]


def score(table, vault):
    lands = vault.lands()
    if not lands:
        return 0
    placement = placement_points(
        tuple(tuple(land.terrain for land in slot) for slot in vault.slots),
        tuple(table.components["lowland_points"]),
        tuple(table.components["highland_points"]),
        table.options["short_diagonals"],
    )
    diversity = table.components["diversity_points"][len({land.domain for land in lands}) - 1]
    return placement + diversity + sum(back_points(land, lands) for land in lands)


def back_points(land, lands):
    if land.back == "harmonious":
        return sum(other.terrain == land.terrain for other in lands)
    return ABUNDANT_POINTS if land.back == "abundant" else 0


@lru_cache(maxsize=1 << 17)
def placement_points(slots, lowland_points, highland_points, short_diagonals):
    """Return the most that any order of removing lines of exposed Lands can score."""
    best = 0
    for line in LONG_LINES + PAIRS + SINGLES + (SHORT_DIAGONALS if short_diagonals else []):
        exposed = {slots[slot][-1] if slots[slot] else None for slot in line}
        if len(exposed) > 1 or None in exposed:
            continue
        points = highland_points if exposed.pop() in HIGHLANDS else lowland_points
        rest = tuple(stack[:-1] if slot in line else stack for slot, stack in enumerate(slots))
        later = placement_points(rest, lowland_points, highland_points, short_diagonals)
        best = max(best, points[len(line) - 1] + later)
    return best
