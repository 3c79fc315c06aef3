"""What is printed on the ability cards, checked and put in the terms that the engine uses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai._base.errors import require, within
from frogai.v1.cosmic_frog_pb2 import CosmicFrogComponents as Components
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPower as Power

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Face

ABSENT = -1
# These act by themselves in combat, and a frog may choose not to pay for them.
WAIVABLE = (
    Power.NAME_TOLL,
    Power.NAME_STEADFAST,
    Power.NAME_EVADE,
    Power.NAME_NULLIFY,
    Power.NAME_COMBAT_BONUS,
    Power.NAME_PICK,
)

_POWERS = len(Power.Name.values())
_POSSESS_PRICE = 1
_REPEATABLE = {Power.NAME_COMBAT_REROLL, Power.NAME_RAID_REROLL, Power.NAME_BRACE}
_UNCHARGED_IN_EDITION_1 = {Power.NAME_NULLIFY, Power.NAME_PICK}
# The only number that these have is their price.
_PRICE_ONLY = {
    *_REPEATABLE,
    *_UNCHARGED_IN_EDITION_1,
    Power.NAME_BLINK,
    Power.NAME_SEND,
    Power.NAME_SMASH,
    Power.NAME_PUNCH,
    Power.NAME_SWAP,
    Power.NAME_MIMIC,
    Power.NAME_EAT_BARRENS,
    Power.NAME_SPIT,
    Power.NAME_FLOW,
    Power.NAME_REACH,
}
# These only give or save Oomph, unasked, so a price is taken out of what they yield.
_GAINS = {
    Power.NAME_AETHER_REWARD,
    Power.NAME_PLUNDER,
    Power.NAME_FLUX_FEED,
    Power.NAME_REPEAT,
    Power.NAME_SHARD_SIPHON,
    Power.NAME_COMBAT_REWARD,
}


def read_faces(abilities: Components.Abilities, *, corrected: bool) -> list[Face]:
    """By ability, with a blank face for no card and another for an unknown one."""
    faces = []
    for field in abilities.DESCRIPTOR.fields:
        with within(f"components.abilities.{field.name}"):
            faces.append(_face(getattr(abilities, field.name), corrected=corrected))
    return [_blank_face(), *faces, _blank_face()]


def _blank_face() -> Face:
    return {"dice": [0, 0, 0], "powers": [ABSENT] * _POWERS, "prices": [ABSENT] * _POWERS}


def _face(card: Components.Face, *, corrected: bool) -> Face:
    face = _blank_face()
    dice = (card.shard_die, card.aether_die, card.raid_die)
    face["dice"] = [die - Components.DIE_WHITE for die in dice]
    for index, power in enumerate(card.powers):
        with within(f"powers[{index}]"):
            if power.name == Power.NAME_NONE:
                require(len(card.powers) == 1, "name", "none must stand alone")
                continue
            require(face["powers"][power.name] == ABSENT, "name", "is given twice")
            amount, price = power.amount, _price(power)
        if power.name in _GAINS:
            amount, price = max(0, amount - price), 0
        elif power.name in _UNCHARGED_IN_EDITION_1 and not corrected:
            price = 0
        face["powers"][power.name], face["prices"][power.name] = amount, price
    return face


def _price(power: Power) -> int:
    is_priced = power.HasField("price")
    if power.name not in _PRICE_ONLY:
        return power.price if is_priced or power.name != Power.NAME_POSSESS else _POSSESS_PRICE
    price = power.price if is_priced else power.amount
    require(power.amount in (0, price), "amount", "is this power's price, so give only one of them")
    cause = "must be at least 1, or the power could be used for ever"
    require(price or power.name not in _REPEATABLE, "price" if is_priced else "amount", cause)
    return price
