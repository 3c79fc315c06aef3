"""A position message to the engine's table. Each field is checked by itself on the way."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from frogai._base.errors import require, require_range, within
from frogai.games.cosmic_frog.box import (
    ABILITIES,
    DOMAINS,
    FARTHEST_DIMENSION,
    FATAL_FRACTURES,
    GULLET_SLOTS,
    HEXES,
    MAX_OFFER,
    MAX_OOMPH,
    MAX_SEATS,
    NO_FROG,
    NO_HEX,
    SLOT_HEIGHT,
    UNKNOWN,
    VAULT_SLOTS,
    Box,
    Fields,
    hex_text,
    padded,
    terrain_of,
    tile_of,
)
from frogai.games.cosmic_frog.cards import WAIVABLE
from frogai.v1 import cosmic_frog_pb2 as pb

T = TypeVar("T")

_HIGHEST_DIE = 7
_MAX_BOOST = 3
_MAX_MARGIN = 16  # the highest die, boost and combat_bonus against a roll of 0
_BLAST_HEXES = 7
_AIMED = (
    pb.CosmicFrogPower.NAME_POSSESS,
    pb.CosmicFrogPower.NAME_SWAP,
    pb.CosmicFrogPower.NAME_DRAIN,
)
_NO_CARD = {"ability": 0, "seen_by": 0}
_FROG_FLAGS = ("face_up", "spent", "drained", "dormant")
_NO_FROG = dict.fromkeys(
    ("place", "hex", "dimension", "oomph", "held", "action_cards", "set_aside", *_FROG_FLAGS), 0
) | {"gullet": [0] * GULLET_SLOTS, "card": _NO_CARD}


def read_table(box: Box, position: pb.CosmicFrogPosition) -> Fields:
    table: Fields = {
        "phase": _choice(position, "phase"),
        "turn": _seat(box, position, "turn"),
        "subject": _seat(box, position, "subject"),
        "first_action": _choice(position, "first_action", optional=True),
        "fractures": _number(position, "fractures", FATAL_FRACTURES),
        "quakes": _number(position, "quakes", box.options.quakes),
        "vortexes": _number(position, "vortexes", box.options.vortexes),
        "flux_in_deck": position.flux_in_deck,
        "splinter_in_deck": position.splinter_in_deck,
        "struck": _struck(box, position),
        "draws": _number(position, "draws", MAX_OFFER),
        "queue": padded(_seats(box, position, "queue"), MAX_SEATS),
        "queue_size": len(position.queue),
        "rounds": _number(position, "rounds", box.options.round_cap),
    }
    _count(position, "frogs", box.players, box.players)
    frogs = _each(position, "frogs", lambda seat, frog: _frog(box, seat, frog))
    table["frogs"] = padded(frogs, MAX_SEATS, _NO_FROG)
    table["waived"] = padded(_each(position, "frogs", lambda _, frog: _waived(frog)), MAX_SEATS)
    with within("aim"):
        cause = "must be possess, swap or drain"
        require(position.aim.power in _AIMED or not position.HasField("aim"), "power", cause)
        target = _number(position.aim, "target", box.players - 1)
        table["aim"] = {"power": position.aim.power, "target": target}
    _count(position, "vaults", len(box.teams), len(box.teams))
    vaults = _each(position, "vaults", lambda _, vault: _vault(vault))
    table["vaults"] = padded(vaults, MAX_SEATS, _vault(pb.CosmicFrogVault()))
    with within("action"):
        table["action"] = _action(box, position.action, given=position.HasField("action"))
    with within("combat"):
        table["combat"] = _combat(box, position.combat) | {"active": position.HasField("combat")}
    with within("raid"):
        table["raid"] = _raid(box, position.raid)
    with within("upheaval"):
        table["upheaval"] = _flags(position.upheaval, "harvested", "quake", "vortex") | {
            "barrens": _number(position.upheaval, "barrens", _BLAST_HEXES)
        }
    return table | _shard(box, position) | _loose_cards(box, position)


# ---- Plain fields


def _number(message: Any, field: str, high: int, low: int = 0) -> int:
    value: int = getattr(message, field)
    require_range(value, low, high, field)
    return value


def _flags(message: Any, *fields: str) -> Fields:
    return {field: getattr(message, field) for field in fields}


def _choice(message: Any, field: str, *, optional: bool = False) -> int:
    value: int = getattr(message, field)
    known = message.DESCRIPTOR.fields_by_name[field].enum_type.values_by_number
    require(value in known, field, f"has no value numbered {value}")
    require(value or optional, field, "is required")
    return value


def _seat(box: Box, message: Any, field: str) -> int:
    return _number(message, field, box.players - 1) if message.HasField(field) else NO_FROG


def _seats(box: Box, message: Any, field: str) -> list[int]:
    _count(message, field, 0, box.players)
    seats = list(getattr(message, field))
    for index, seat in enumerate(seats):
        require_range(seat, 0, box.players - 1, f"{field}[{index}]")
        require(seats.index(seat) == index, f"{field}[{index}]", f"seat {seat} is given twice")
    return seats


def _count(message: Any, field: str, low: int, high: int) -> None:
    length = len(getattr(message, field))
    allowed = f"{low}" if low == high else f"at most {high}"
    require(low <= length <= high, field, f"must have {allowed} entries, not {length}")


def _each(message: Any, field: str, read: Callable[[int, Any], T]) -> list[T]:
    results = []
    for index, item in enumerate(getattr(message, field)):
        with within(f"{field}[{index}]"):
            results.append(read(index, item))
    return results


# ---- Tiles


def _hex(box: Box, holder: pb.CosmicFrogGround | pb.CosmicFrogFrog) -> int:
    require(holder.HasField("hex"), "hex", "is required")
    hex_ = holder.hex.q, holder.hex.r
    require(hex_ in box.hex_index, "hex", f"{hex_text(hex_)} is not a hex of components.shard")
    return box.hex_index[hex_]


def _stack(message: Any, field: str, height: int) -> list[int]:
    """The tiles from the bottom up."""
    _count(message, field, 0, height)
    return _each(message, field, lambda _, tile: _tile(tile, in_gullet=field == "gullet"))[::-1]


def _tile(tile: pb.CosmicFrogTile, *, in_gullet: bool) -> int:
    terrain = _choice(tile, "terrain")
    back = _choice(tile, "back", optional=True)
    if terrain == tile.TERRAIN_BARREN:
        require(in_gullet, "terrain", "only a gullet lists Barrens")
        require(not back, "back", "is only for a Land")
    require(back <= tile.BACK_HARMONIOUS, "back", "must be normal, abundant or harmonious")
    return tile_of(terrain, back)


def _ground(box: Box, ground: pb.CosmicFrogGround) -> tuple[int, int, int]:
    lowland, highland = padded(_stack(ground, "lands", 2), 2)
    require(
        terrain_of(lowland) <= DOMAINS
        and terrain_of(highland) in (0, terrain_of(lowland) + DOMAINS),
        "lands",
        "must be a lowland, or a highland and then the lowland of its Domain",
    )
    return _hex(box, ground), lowland, highland


def _shard(box: Box, position: pb.CosmicFrogPosition) -> Fields:
    _count(position, "shard", 0, HEXES)
    shard, lowlands, highlands = 0, [0] * HEXES, [0] * HEXES
    grounds = _each(position, "shard", lambda _, ground: _ground(box, ground))
    for index, (hex_, lowland, highland) in enumerate(grounds):
        require(not shard >> hex_ & 1, f"shard[{index}].hex", "is given twice")
        shard |= 1 << hex_
        lowlands[hex_], highlands[hex_] = lowland, highland
    # The engine works out the rim and the hexes with Land.
    return {"shard": shard, "rim": 0, "landed": 0, "lowland": lowlands, "highland": highlands}


def _struck(box: Box, position: pb.CosmicFrogPosition) -> int:
    _count(position, "struck", 0, len(box.splinters) - 1)
    struck = 0
    for index, message in enumerate(position.struck):
        hex_, field = (message.q, message.r), f"struck[{index}]"
        require(hex_ in box.splinters, field, f"{hex_text(hex_)} is not in components.splinters")
        card = 1 << box.splinters.index(hex_)
        require(not struck & card, field, "is given twice")
        struck |= card
    return struck


def _vault(vault: pb.CosmicFrogVault) -> Fields:
    _count(vault, "slots", 0, VAULT_SLOTS)
    stacks = _each(vault, "slots", lambda _, slot: _stack(slot, "lands", SLOT_HEIGHT))
    stacks = padded(stacks, VAULT_SLOTS, [])
    return {
        "height": [len(stack) for stack in stacks],
        "lands": [padded(stack, SLOT_HEIGHT) for stack in stacks],
    }


# ---- Frogs and cards


def _card(box: Box, card: pb.CosmicFrogCard, seen_by_default: int) -> Fields:
    seen_by = sum(1 << seat for seat in _seats(box, card, "seen_by")) or seen_by_default
    ability = _choice(card, "ability")
    require(seen_by or ability == UNKNOWN, "seen_by", "must say who knows a card that is named")
    return {"ability": ability, "seen_by": seen_by}


def _loose_cards(box: Box, position: pb.CosmicFrogPosition) -> Fields:
    _count(position, "offer", 0, MAX_OFFER)
    _count(position, "ability_deck", 0, ABILITIES)
    offer = _each(position, "offer", lambda _, card: _card(box, card, box.circle(position.subject)))
    deck: Sequence[Fields] = _each(position, "ability_deck", lambda _, card: _card(box, card, 0))
    if not deck:
        held = sum(frog.HasField("card") for frog in position.frogs)
        deck = [{"ability": UNKNOWN, "seen_by": 0}] * (ABILITIES - held - len(offer))
    return {
        "deck": padded(deck, ABILITIES, _NO_CARD),
        "deck_size": len(deck),
        "offer": padded(offer, MAX_OFFER, _NO_CARD),
        "offer_size": len(offer),
    }


def _frog(box: Box, seat: int, frog: pb.CosmicFrogFrog) -> Fields:
    place = _choice(frog, "place")
    on_shard = place == frog.PLACE_SHARD
    is_out = place == frog.PLACE_OUTER_DIMENSION
    require(on_shard or not frog.HasField("hex"), "hex", "is only for a frog on the Shard")
    require(is_out or not frog.dimension, "dimension", "is only for a frog in an Outer Dimension")
    require(not (is_out and frog.oomph), "oomph", "must be 0 in an Outer Dimension")
    gullet = _stack(frog, "gullet", GULLET_SLOTS)
    card = _NO_CARD
    if frog.HasField("card"):
        with within("card"):
            card = _card(box, frog.card, 2**box.players - 1 if frog.face_up else box.circle(seat))
    return _flags(frog, *_FROG_FLAGS) | {
        "place": place,
        "hex": _hex(box, frog) if on_shard else NO_HEX,
        "dimension": _number(frog, "dimension", FARTHEST_DIMENSION, low=int(is_out)),
        "oomph": _number(frog, "oomph", MAX_OOMPH),
        "held": len(gullet),
        "gullet": padded(gullet, GULLET_SLOTS),
        "card": card,
        "action_cards": _number(frog, "action_cards", box.action_cards),
        "set_aside": _number(frog, "set_aside", box.action_cards),
    }


def _waived(frog: pb.CosmicFrogFrog) -> int:
    require(set(frog.waived) <= set(WAIVABLE), "waived", "names a power that cannot be waived")
    return sum(1 << power for power in set(frog.waived))


# ---- What is under way


def _action(box: Box, action: pb.CosmicFrogAction, *, given: bool) -> Fields:
    frog = _number(action, "frog", box.players - 1)
    puppet = _seat(box, action, "puppet")
    require(puppet != frog, "puppet", "must be another frog")
    require(puppet != NO_FROG or not action.allowance, "allowance", "is only for a puppet")
    return {
        "slot": _choice(action, "slot", optional=not given),
        "frog": frog,
        "actor": frog if puppet == NO_FROG else puppet,
        "blinked": action.blinked,
        "allowance": _number(action, "allowance", MAX_OOMPH),
    }


def _fighter(side: pb.CosmicFrogCombat.Side) -> Fields:
    _count(side, "dice", 0, 1 + side.overpower)
    for index, die in enumerate(side.dice):
        require_range(die, 0, _HIGHEST_DIE, f"dice[{index}]")
    return _flags(side, "overpower", "mimic") | {
        "boost": _number(side, "boost", _MAX_BOOST),
        "rolled": len(side.dice),
        "dice": padded(side.dice, 2),
    }


def _combat(box: Box, combat: pb.CosmicFrogCombat) -> Fields:
    fields = _flags(combat, "passed", "nullified") | {
        "defender": _number(combat, "defender", box.players - 1),
        "direction": _choice(combat, "direction", optional=True),
        "cost": _number(combat, "cost", MAX_OOMPH),
        "margin": _number(combat, "margin", _MAX_MARGIN),
        "shift": _number(combat, "shift", MAX_OOMPH, low=-MAX_OOMPH),
        "picks": _number(combat, "picks", GULLET_SLOTS),
    }
    for side in ("attack", "defence"):
        with within(side):
            fields[side] = _fighter(getattr(combat, side))
    return fields


def _raid(box: Box, raid: pb.CosmicFrogRaid) -> Fields:
    return {
        "vault": _number(raid, "vault", len(box.teams) - 1),
        "points": _number(raid, "points", FARTHEST_DIMENSION),
        "roll": _number(raid, "roll", _HIGHEST_DIE),
        "taken": _number(raid, "taken", FARTHEST_DIMENSION - raid.points),
        "locked": raid.HasField("slot"),
        "slot": _number(raid, "slot", VAULT_SLOTS - 1),
    }
