"""The words and the targets that the picture, its clicks and the edits share."""

from collections.abc import Iterable
from typing import Any

from frogai.games.cosmic_frog.setup import FARTHEST_DIMENSION
from frogai.v1 import cosmic_frog_pb2 as pb

Hex = tuple[int, int]

DIMENSIONS = range(1, FARTHEST_DIMENSION + 1)
# In the order of CosmicFrogHex.Direction.
DIRECTIONS = {
    (1, 0): "east",
    (1, -1): "north-east",
    (0, -1): "north-west",
    (-1, 0): "west",
    (-1, 1): "south-west",
    (0, 1): "south-east",
}


def _words(enum: Any) -> dict[int, str]:
    return {number: name.split("_", 1)[1].lower() for name, number in enum.items() if number}


TERRAINS = _words(pb.CosmicFrogTile.Terrain)
BACKS = _words(pb.CosmicFrogTile.Back)
ABILITIES = _words(pb.CosmicFrogCard.Ability)
POWERS = _words(pb.CosmicFrogPower.Name)
DICE = _words(pb.CosmicFrogComponents.Die)
KINDS = _words(pb.CosmicFrogMove.Kind)


def hex_of(message: pb.CosmicFrogHex) -> Hex:
    return message.q, message.r


def hex_target(hex_: Hex) -> str:
    return f"hex:{hex_[0]},{hex_[1]}"


def frog_target(position: pb.CosmicFrogPosition, seat: int) -> str:
    frog = position.frogs[seat]
    return hex_target(hex_of(frog.hex)) if frog.place == frog.PLACE_SHARD else f"frog:{seat}"


def attacker(position: pb.CosmicFrogPosition) -> int:
    action = position.action
    return action.puppet if action.HasField("puppet") else action.frog


def drawn_hexes(position: pb.CosmicFrogPosition) -> set[Hex]:
    """The mat, and the ring of Aether round it."""
    mat = map(hex_of, position.setup.components.shard)
    return {(q + dq, r + dr) for q, r in mat for dq, dr in ((0, 0), *DIRECTIONS)}


def card_name(ability: int) -> str:
    """Empty if the card is hidden."""
    return (
        "" if ability == pb.CosmicFrogCard.ABILITY_UNKNOWN else ABILITIES.get(ability, "").title()
    )


def stack_name(tiles: Iterable[pb.CosmicFrogTile]) -> str:
    return " on ".join(
        f"{BACKS.get(tile.back, '')} {TERRAINS.get(tile.terrain, 'tile')}".strip() for tile in tiles
    )
