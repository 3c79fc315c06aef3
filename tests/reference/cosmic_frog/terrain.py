"""Keywords and Definitions: hexes, terrain tiles and the Shard."""

from typing import NamedTuple

LOWLANDS = ("hill", "desert", "swamp", "meadow")
HIGHLANDS = ("mountain", "mesa", "lake", "forest")
DOMAINS = dict(zip(LOWLANDS + HIGHLANDS, ("stone", "terra", "water", "plant") * 2, strict=True))

DIRECTIONS = {"e": (1, 0), "ne": (1, -1), "nw": (0, -1), "w": (-1, 0), "sw": (-1, 1), "se": (0, 1)}
OPPOSITE = {"e": "w", "ne": "sw", "nw": "se", "w": "e", "sw": "ne", "se": "nw"}


class Hex(NamedTuple):
    q: int
    r: int

    def __str__(self):
        return f"{self.q},{self.r}"

    def step(self, direction, distance=1):
        q, r = DIRECTIONS[direction]
        return Hex(self.q + q * distance, self.r + r * distance)

    def neighbours(self):
        return [self.step(direction) for direction in DIRECTIONS]

    def is_in_line_with(self, other):
        return self.q == other.q or self.r == other.r or self.q + self.r == other.q + other.r


def reading_order(hexes):
    return sorted(hexes, key=lambda spot: (spot.r, spot.q))


class Tile(NamedTuple):
    terrain: str
    back: str | None = None

    @property
    def domain(self):
        return DOMAINS.get(self.terrain)

    @property
    def raid_points(self):
        return 2 if self.terrain in HIGHLANDS else 1


BARREN = Tile("barren")


class Shard(dict):
    """The Lands on each hex that still has its Barren, with the top one last."""

    def top(self, spot):
        return self[spot][-1] if self[spot] else BARREN

    def open_edges(self, spot):
        return [direction for direction in DIRECTIONS if spot.step(direction) not in self]

    def is_rim(self, spot):
        return any(spot.step(direction) not in self for direction in DIRECTIONS)

    def rim(self):
        return [spot for spot in self if self.is_rim(spot)]

    def distance_to_aether(self, spot, direction):
        distance = 1
        while spot.step(direction, distance) in self:
            distance += 1
        return distance

    def has_land(self):
        return any(self.values())
