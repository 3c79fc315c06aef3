"""Checks that a table holds no more than the box does: tiles, action cards and abilities."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from frogai._base.faults import Faults
from frogai.games.cosmic_frog.phases import Phase
from frogai.games.cosmic_frog.setup import (
    ABILITIES,
    FATAL_FRACTURES,
    HEXES,
    MAX_OFFER,
    MAX_SEATS,
    NO_HEX,
    UNKNOWN,
    Box,
    ability_name,
    back_of,
    terrain_name,
    terrain_of,
    word,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction as Action
from frogai.v1.cosmic_frog_pb2 import CosmicFrogOptions as Options
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Card, Table

_BARREN = Tile.TERRAIN_BARREN
_BACK_KEYS: dict[int, str] = {
    Tile.BACK_NORMAL: "components.abundant_lands and harmonious_lands",
    Tile.BACK_ABUNDANT: "components.abundant_lands",
    Tile.BACK_HARMONIOUS: "components.harmonious_lands",
}
_WITHOUT_BACKS = bytes(range(_BARREN + 1))
_GULLETS = [f"frogs[{seat}].gullet" for seat in range(MAX_SEATS)]
_VAULTS = [f"vaults[{side}]" for side in range(MAX_SEATS)]
_HANDS = [f"frogs[{seat}].card" for seat in range(MAX_SEATS)]
_OFFER = [f"offer[{index}]" for index in range(MAX_OFFER)]
_DECK = [f"ability_deck[{index}]" for index in range(ABILITIES)]


def _holders(table: Table) -> Iterator[tuple[str, list[int]]]:
    """Each field that holds tiles, with its tiles and empty places."""
    yield "shard", table["lowland"] + table["highland"]
    for field, frog in zip(_GULLETS, table["frogs"], strict=True):
        if frog["held"]:
            yield field, frog["gullet"]
    for field, vault in zip(_VAULTS, table["vaults"], strict=True):
        if any(vault["height"]):
            yield field, [*chain.from_iterable(vault["lands"])]


def lands(table: Table) -> list[tuple[str, int]]:
    """Every Land, with the field that holds it."""
    return [
        (field, tile)
        for field, tiles in _holders(table)
        for tile in tiles
        if tile and tile != _BARREN
    ]


def cards(table: Table) -> list[tuple[str, Card]]:
    """Every ability card, with its field."""
    held = zip(_HANDS, (frog["card"] for frog in table["frogs"]), strict=True)
    loose = chain(zip(_OFFER, table["offer"], strict=True), zip(_DECK, table["deck"], strict=True))
    return [(field, card) for field, card in chain(held, loose) if card["ability"]]


def has_plain_lands(box: Box, table: Table) -> bool:
    """A quick test that spares the next two checks: no back shows or must, and none is too many."""
    stacks = [stack for vault in table["vaults"] for stack in vault["lands"] if stack[0]]
    gullets = [frog["gullet"] for frog in table["frogs"]]
    tiles = bytes(table["lowland"] + table["highland"]) + bytes(chain(*gullets, *stacks))
    return (
        box.options.land_backs == Options.LAND_BACKS_IGNORED
        and table["phase"] != Phase.BACKS
        and not tiles.translate(None, _WITHOUT_BACKS)
        and all(tiles.count(terrain) <= box.supply(terrain) for terrain in range(1, _BARREN))
    )


def check_lands(box: Box, table: Table, faults: Faults) -> None:
    left = [box.supply(terrain) for terrain in range(_BARREN)]
    for field, tile in lands(table):
        terrain = terrain_of(tile)
        left[terrain] -= 1
        if left[terrain] == -1:
            cause = f"a game of {box.players} frogs has only {box.supply(terrain)}"
            faults.add(field, f"holds one {terrain_name(tile)} too many: {cause}")


def check_backs(box: Box, table: Table, faults: Faults) -> None:
    phase, option = table["phase"], box.options.land_backs
    is_open = option == Options.LAND_BACKS_OPEN and phase != Phase.PLACE
    is_scored = option == Options.LAND_BACKS_HIDDEN and phase in (Phase.BACKS, Phase.OVER)
    is_turning, unturned = phase == Phase.BACKS, False
    seen: Counter[int] = Counter()
    for field, tiles in _holders(table):
        if not (is_open or (is_scored and field in _VAULTS)):
            cause = "gives a Land's back, which options.land_backs does not show here"
            faults.require(not back_of(max(tiles)), field, cause)
            continue
        for tile in tiles:
            if back_of(tile):
                seen[tile] += 1
                _check_back(box, tile, seen[tile], field, faults)
            elif tile and tile != _BARREN:
                faults.require(is_turning, field, "must give each Land's back")
                unturned = True
    faults.require(unturned or not is_turning, "phase", "no Land is waiting to be turned")


def _check_back(box: Box, tile: int, count: int, field: str, faults: Faults) -> None:
    if count == (limit := box.with_back(tile)) + 1:
        back = back_of(tile)
        cause = f"the box has {limit}, by {_BACK_KEYS[back]}"
        faults.add(
            field, f"holds one {word(Tile.Back, back)} {terrain_name(tile)} too many: {cause}"
        )


def check_barrens(box: Box, table: Table, faults: Faults) -> None:
    unturned = table["shard"].bit_count() + table["upheaval"]["barrens"]
    found = table["fractures"] + table["quakes"] + table["vortexes"]
    hidden = box.fractures + box.options.quakes + box.options.vortexes - found
    swallowed = sum(frog["gullet"].count(_BARREN) for frog in table["frogs"])
    # A Quake or Vortex that was harvested is both found and swallowed.
    elsewhere = max(found, table["fractures"] + swallowed)
    if unturned + elsewhere > HEXES:
        cause = f"{unturned} Barrens here and {elsewhere} turned or swallowed are more than {HEXES}"
        faults.add("shard", cause)
    if hidden > unturned and table["fractures"] != FATAL_FRACTURES:
        cause = f"{hidden} marked backs cannot be among {unturned} Barrens"
        faults.add("fractures", f"too few have been found: {cause}")


def check_hexes(box: Box, table: Table, faults: Faults) -> None:
    free = table["shard"]
    for seat, frog in enumerate(table["frogs"][: box.players]):
        if frog["hex"] != NO_HEX and not free >> frog["hex"] & 1:
            faults.add(f"frogs[{seat}].hex", "is Aether, or has another frog on it")
        free &= ~(1 << frog["hex"])


def check_action_cards(box: Box, table: Table, faults: Faults) -> None:
    card_is_up = table["action"]["slot"] not in (Action.SLOT_UNSPECIFIED, Action.SLOT_SET_ASIDE)
    card_is_up |= table["phase"] in (Phase.ARRIVE, Phase.SYMBIOSIS, Phase.LOOK)
    for seat, frog in enumerate(table["frogs"][: box.players]):
        this_turn = card_is_up and seat == table["turn"]
        if frog["action_cards"] + frog["set_aside"] + this_turn > box.action_cards:
            others = f"with those set aside{' and the one turned up' * this_turn}"
            cause = f"{others}, these are more than a frog's {box.action_cards}"
            faults.add(f"frogs[{seat}].action_cards", cause)


def check_abilities(box: Box, table: Table, faults: Faults) -> None:
    placed: dict[int, str] = {}
    every_card = cards(table)
    for field, card in every_card:
        ability = card["ability"]
        if ability != UNKNOWN and placed.setdefault(ability, field) != field:
            faults.add(f"{field}.ability", f"{ability_name(ability)} is also {placed[ability]}")
    if len(every_card) != ABILITIES:
        cause = f"with those held and on offer there are {len(every_card)} cards, not {ABILITIES}"
        faults.add("ability_deck", cause)
    for seat, frog in enumerate(faults.each("frogs", table["frogs"][: box.players])):
        card = frog["card"]
        if not card["ability"]:
            faults.require(not frog["face_up"], "face_up", "needs a card")
            faults.require(not frog["dormant"], "dormant", "needs a card")
        elif frog["face_up"]:
            faults.require(card["ability"] != UNKNOWN, "card", "is face up, so it must be named")
            cause = "must be every seat, since the card is face up"
            faults.require(card["seen_by"].bit_count() == box.players, "card.seen_by", cause)
        elif table["phase"] != Phase.LOOK:
            _check_seen(card, box.circles[seat], "card.seen_by", faults)
    for card in faults.each("offer", table["offer"][: table["offer_size"]]):
        _check_seen(card, box.circles[max(0, table["subject"])], "seen_by", faults)


def _check_seen(card: Card, circle: int, field: str, faults: Faults) -> None:
    cause = "must include the frog that has the card, and any teammate that sees its cards"
    faults.require(not circle & ~card["seen_by"], field, cause)
