"""A position message to the engine's table. Each field is checked by itself on the way.

A value at fault is replaced with a harmless one, so that reading can go on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from frogai._base.faults import Faults
from frogai.games._parts import PartReader, written_parts
from frogai.games.cosmic_frog.cards import WAIVABLE
from frogai.games.cosmic_frog.phases import Phase
from frogai.games.cosmic_frog.position.parts import GROUNDS, NO_VAULT, VAULTS, read_stack
from frogai.games.cosmic_frog.setup import (
    ABILITIES,
    FARTHEST_DIMENSION,
    FATAL_FRACTURES,
    GULLET_SLOTS,
    HEXES,
    MAX_OFFER,
    MAX_OOMPH,
    MAX_SEATS,
    NO_FROG,
    NO_HEX,
    UNKNOWN,
    VAULT_SLOTS,
    Box,
    Hex,
    hex_text,
    padded,
)
from frogai.v1 import cosmic_frog_pb2 as pb

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import (
        Action,
        Aim,
        Card,
        Combat,
        Fighter,
        Frog,
        Raid,
        Table,
        Upheaval,
    )

T = TypeVar("T")
_UnderWay = Literal["action", "combat", "raid", "upheaval", "aim"]

_HIGHEST_DIE = 7
_MAX_BOOST = 3
_MAX_MARGIN = 16  # the highest die, boost and combat_bonus against a roll of 0
_BLAST_HEXES = 7
_AIMED = (
    pb.CosmicFrogPower.NAME_POSSESS,
    pb.CosmicFrogPower.NAME_SWAP,
    pb.CosmicFrogPower.NAME_DRAIN,
)

_BITS = [1 << hex_ for hex_ in range(HEXES)]
_NO_CARD: Card = {"ability": 0, "seen_by": 0}
_UNSEEN_CARD: Card = {"ability": UNKNOWN, "seen_by": 0}
_NO_FROG: Frog = {
    "place": 0,
    "hex": 0,
    "dimension": 0,
    "oomph": 0,
    "held": 0,
    "gullet": [0] * GULLET_SLOTS,
    "card": _NO_CARD,
    "face_up": 0,
    "action_cards": 0,
    "set_aside": 0,
    "spent": 0,
    "drained": 0,
    "dormant": 0,
}
_absent_parts: dict[str, Any] = {}  # by field; shared, so nothing may change them


def read_table(box: Box, position: pb.CosmicFrogPosition, faults: Faults) -> Table:
    return _Reader(box, position, faults).table()


def _off(hex_: Hex) -> str:
    return f"{hex_text(hex_)} is not a hex of components.shard"


def _choice(faults: Faults, value: int, last: int, field: str) -> int:
    """The value of an enum that is numbered from 1 to `last`."""
    if 0 < value <= last:
        return value
    faults.add(field, f"has no value numbered {value}" if value else "is required")
    return last


def _seats(faults: Faults, given: Sequence[int], players: int, field: str) -> list[int]:
    seats: list[int] = []
    for index, seat in enumerate(given[: MAX_SEATS + 1]):
        if seat in seats:
            faults.add(f"{field}[{index}]", f"seat {seat} is given twice")
        elif 0 <= seat < players:
            seats.append(seat)
        else:
            faults.in_range(seat, 0, players - 1, f"{field}[{index}]")
    return seats


def _card(card: pb.CosmicFrogCard, faults: Faults, players: int, seen_by_default: int) -> Card:
    ability, seats = _choice(faults, card.ability, UNKNOWN, "ability"), card.seen_by
    seen_by = seen_by_default
    if seats:
        seen_by = sum([1 << seat for seat in _seats(faults, seats, players, "seen_by")])
    elif not seen_by and ability != UNKNOWN:
        faults.add("seen_by", "must say who knows a card that is named")
    return {"ability": ability, "seen_by": seen_by}


def _frog(
    frog: pb.CosmicFrogFrog, faults: Faults, players: int, action_cards: int, circle: int
) -> tuple[Frog, Hex | None, int]:
    """With its hex apart, which only the mat can number, and the powers that it has waived."""
    require, in_range, place = faults.require, faults.in_range, frog.place
    on_shard, is_out = place == frog.PLACE_SHARD, place == frog.PLACE_OUTER_DIMENSION
    hex_ = (frog.hex.q, frog.hex.r) if frog.HasField("hex") else None
    cause = "is required" if on_shard else "is only for a frog on the Shard"
    require(bool(hex_) == on_shard, "hex", cause)
    require(is_out or not frog.dimension, "dimension", "is only for a frog in an Outer Dimension")
    require(not (is_out and frog.oomph), "oomph", "must be 0 in an Outer Dimension")
    gullet = faults.attempt(read_stack, frog.gullet, "gullet", GULLET_SLOTS) or []
    card = _NO_CARD
    if frog.HasField("card"):
        seen_by = 2**players - 1 if frog.face_up else circle
        card = faults.within("card", _card, frog.card, faults, players, seen_by)
    fields: Frog = {
        "place": _choice(faults, place, frog.PLACE_OUTER_DIMENSION, "place"),
        "hex": NO_HEX,
        "dimension": in_range(frog.dimension, int(is_out), FARTHEST_DIMENSION, "dimension"),
        "oomph": in_range(frog.oomph, 0, MAX_OOMPH, "oomph"),
        "held": len(gullet),
        "gullet": padded(gullet, GULLET_SLOTS, 0),
        "card": card,
        "face_up": frog.face_up,
        "action_cards": in_range(frog.action_cards, 0, action_cards, "action_cards"),
        "set_aside": in_range(frog.set_aside, 0, action_cards, "set_aside"),
        "spent": frog.spent,
        "drained": frog.drained,
        "dormant": frog.dormant,
    }
    powers = set(frog.waived)
    require(powers.issubset(WAIVABLE), "waived", "names a power that cannot be waived")
    return fields, hex_, sum(1 << power for power in powers.intersection(WAIVABLE))


_CARDS = PartReader(pb.CosmicFrogCard, _card)
_FROGS = PartReader(pb.CosmicFrogFrog, _frog)


class _Reader:
    def __init__(self, box: Box, position: pb.CosmicFrogPosition, faults: Faults) -> None:
        self.box = box
        self.position = position
        self.written = written_parts(position)
        self.faults = faults
        self.in_range = faults.in_range

    def table(self) -> Table:
        box, position, in_range = self.box, self.position, self.in_range
        phase = _choice(self.faults, position.phase, Phase.OVER, "phase")
        subject = self._optional_seat(position, "subject")
        frogs, waived = self._frogs()
        shard, lowland, highland = self._shard()
        offer = self._cards("offer", MAX_OFFER, box.circles[max(0, subject)])
        deck = self._cards("ability_deck", ABILITIES, 0)
        if not deck:
            held = sum(frog["card"] is not _NO_CARD for frog in frogs)
            deck = [_UNSEEN_CARD] * (ABILITIES - held - len(offer))
        queue = _seats(self.faults, position.queue, box.players, "queue")
        self._count(position.vaults, "vaults", len(box.teams), len(box.teams))
        vaults = VAULTS.all("vaults", self.written.vaults[:MAX_SEATS], self.faults)
        return {
            "phase": phase,
            "turn": self._optional_seat(position, "turn"),
            "subject": subject,
            "frogs": padded(frogs, MAX_SEATS, _NO_FROG),
            "waived": padded(waived, MAX_SEATS, 0),
            "vaults": padded([vault or NO_VAULT for vault in vaults], MAX_SEATS, NO_VAULT),
            "shard": shard,
            "rim": 0,
            "landed": 0,
            "lowland": lowland,
            "highland": highland,
            "struck": self._struck(),
            "deck": padded(deck, ABILITIES, _NO_CARD),
            "deck_size": len(deck),
            "offer": padded(offer, MAX_OFFER, _NO_CARD),
            "offer_size": len(offer),
            "draws": in_range(position.draws, 0, MAX_OFFER, "draws"),
            "queue": padded(queue, MAX_SEATS, 0),
            "queue_size": len(queue),
            "first_action": in_range(
                position.first_action, 0, pb.CosmicFrogAction.KIND_DEFER, "first_action"
            ),
            "fractures": in_range(position.fractures, 0, FATAL_FRACTURES, "fractures"),
            "quakes": in_range(position.quakes, 0, box.options.quakes, "quakes"),
            "vortexes": in_range(position.vortexes, 0, box.options.vortexes, "vortexes"),
            "flux_in_deck": position.flux_in_deck,
            "splinter_in_deck": position.splinter_in_deck,
            "rounds": in_range(position.rounds, 0, box.options.round_cap, "rounds"),
            "action": self._under_way("action", self._action),
            "combat": self._under_way("combat", self._combat),
            "raid": self._under_way("raid", self._raid),
            "upheaval": self._under_way("upheaval", self._upheaval),
            "aim": self._under_way("aim", self._aim),
        }

    # ---- Plain fields

    def _under_way(self, field: _UnderWay, read: Callable[[Any], T]) -> T:
        """A part that most positions lack, and that then reads the same in all of them."""
        if self.position.HasField(field):
            return self.faults.within(field, read, getattr(self.position, field))
        if field not in _absent_parts:
            _absent_parts[field] = read(getattr(self.position, field))
        part: T = _absent_parts[field]
        return part

    def _seat(self, seat: int, field: str) -> int:
        return self.in_range(seat, 0, self.box.players - 1, field)

    def _optional_seat(self, message: Any, field: str) -> int:
        return self._seat(getattr(message, field), field) if message.HasField(field) else NO_FROG

    def _count(self, items: Sized, field: str, low: int, high: int) -> None:
        if not low <= len(items) <= high:
            allowed = f"{low}" if low == high else f"at most {high}"
            self.faults.add(field, f"must have {allowed} entries, not {len(items)}")

    # ---- The Shard

    def _hex(self, hex_: Hex, field: str) -> int:
        index = self.box.hex_index.get(hex_, NO_HEX)
        if index == NO_HEX:
            self.faults.add(field, _off(hex_))
        return index

    def _shard(self) -> tuple[int, list[int], list[int]]:
        """The hexes that have their Barren, and each hex's lowland and highland."""
        position, faults = self.position, self.faults
        is_short = bool(position.lands or position.holes)
        faults.require(
            not (is_short and position.shard),
            "shard",
            "cannot be given together with lands or holes",
        )
        field = "lands" if is_short else "shard"
        grounds = GROUNDS.all(field, getattr(self.written, field), faults)
        listed, lowlands, highlands = 0, [0] * HEXES, [0] * HEXES
        index_of = self.box.hex_index
        for index, ground in enumerate(grounds):  # too many for `faults.each`
            if ground:
                at, lowland, highland = ground
                hex_ = index_of.get(at, NO_HEX)
                if hex_ == NO_HEX or listed & _BITS[hex_]:
                    cause = _off(at) if hex_ == NO_HEX else "is given twice"
                    faults.add(f"{field}[{index}].hex", cause)
                    continue
                listed |= _BITS[hex_]
                lowlands[hex_], highlands[hex_] = lowland, highland
        return self._unholed(listed) if is_short else listed, lowlands, highlands

    def _unholed(self, landed: int) -> int:
        shard = (1 << HEXES) - 1
        for hole in self.faults.each("holes", self.position.holes):
            if (hex_ := self._hex((hole.q, hole.r), "")) != NO_HEX:
                self.faults.require(shard >> hex_ & 1, "", "is given twice")
                self.faults.require(not landed >> hex_ & 1, "", "is among the lands as well")
                shard &= ~(1 << hex_)
        return shard

    def _struck(self) -> int:
        splinters, struck = self.box.splinters, 0
        self._count(self.position.struck, "struck", 0, len(splinters) - 1)
        for message in self.faults.each("struck", self.position.struck):
            if (hex_ := (message.q, message.r)) not in splinters:
                self.faults.add("", f"{hex_text(hex_)} is not in components.splinters")
                continue
            card = 1 << splinters.index(hex_)
            self.faults.require(not struck & card, "", "is given twice")
            struck |= card
        return struck

    # ---- Frogs and cards

    def _cards(self, field: str, most: int, seen_by_default: int) -> list[Card]:
        written = getattr(self.written, field)
        self._count(written, field, 0, most)
        return _CARDS.all(field, written[:most], self.faults, self.box.players, seen_by_default)

    def _frogs(self) -> tuple[list[Frog], list[int]]:
        """The frogs, and the powers that each has waived."""
        players = self.box.players
        self._count(self.position.frogs, "frogs", players, players)
        written, terms = self.written.frogs[:players], (players, self.box.action_cards)
        frogs: list[Frog] = []
        waived = []
        for seat, part in enumerate(self.faults.each("frogs", written)):
            frog, hex_, powers = _FROGS.one(part, self.faults, *terms, self.box.circles[seat])
            frogs.append({**frog, "hex": self._hex(hex_, "hex")} if hex_ else frog)
            waived.append(powers)
        return frogs, waived

    # ---- What is under way

    def _action(self, action: pb.CosmicFrogAction) -> Action:
        frog, puppet = self._seat(action.frog, "frog"), self._optional_seat(action, "puppet")
        self.faults.require(puppet != frog, "puppet", "must be another frog")
        self.faults.require(
            puppet != NO_FROG or not action.allowance, "allowance", "is only for a puppet"
        )
        is_given = self.position.HasField("action")
        return {
            "slot": _choice(self.faults, action.slot, action.SLOT_SET_ASIDE, "slot")
            if is_given
            else 0,
            "frog": frog,
            "actor": frog if puppet == NO_FROG else puppet,
            "blinked": action.blinked,
            "allowance": self.in_range(action.allowance, 0, MAX_OOMPH, "allowance"),
        }

    def _fighter(self, side: pb.CosmicFrogCombat.Side) -> Fighter:
        self._count(side.dice, "dice", 0, 1 + side.overpower)
        dice = [
            self.in_range(die, 0, _HIGHEST_DIE, "")
            for die in self.faults.each("dice", side.dice[:2])
        ]
        return {
            "overpower": side.overpower,
            "boost": self.in_range(side.boost, 0, _MAX_BOOST, "boost"),
            "mimic": side.mimic,
            "rolled": len(dice),
            "dice": padded(dice, 2, 0),
        }

    def _combat(self, combat: pb.CosmicFrogCombat) -> Combat:
        in_range = self.in_range
        return {
            "active": self.position.HasField("combat"),
            "defender": self._seat(combat.defender, "defender"),
            "direction": in_range(combat.direction, 0, pb.CosmicFrogHex.DIRECTION_SE, "direction"),
            "cost": in_range(combat.cost, 0, MAX_OOMPH, "cost"),
            "attack": self.faults.within("attack", self._fighter, combat.attack),
            "defence": self.faults.within("defence", self._fighter, combat.defence),
            "passed": combat.passed,
            "nullified": combat.nullified,
            "margin": in_range(combat.margin, 0, _MAX_MARGIN, "margin"),
            "shift": in_range(combat.shift, -MAX_OOMPH, MAX_OOMPH, "shift"),
            "picks": in_range(combat.picks, 0, GULLET_SLOTS, "picks"),
        }

    def _raid(self, raid: pb.CosmicFrogRaid) -> Raid:
        points = self.in_range(raid.points, 0, FARTHEST_DIMENSION, "points")
        return {
            "vault": self.in_range(raid.vault, 0, len(self.box.teams) - 1, "vault"),
            "points": points,
            "roll": self.in_range(raid.roll, 0, _HIGHEST_DIE, "roll"),
            "taken": self.in_range(raid.taken, 0, FARTHEST_DIMENSION - points, "taken"),
            "locked": raid.HasField("slot"),
            "slot": self.in_range(raid.slot, 0, VAULT_SLOTS - 1, "slot"),
        }

    def _upheaval(self, upheaval: pb.CosmicFrogUpheaval) -> Upheaval:
        return {
            "barrens": self.in_range(upheaval.barrens, 0, _BLAST_HEXES, "barrens"),
            "harvested": upheaval.harvested,
            "quake": upheaval.quake,
            "vortex": upheaval.vortex,
        }

    def _aim(self, aim: pb.CosmicFrogAim) -> Aim:
        is_sound = aim.power in _AIMED or not self.position.HasField("aim")
        self.faults.require(is_sound, "power", "must be possess, swap or drain")
        return {"power": aim.power, "target": self._seat(aim.target, "target")}
