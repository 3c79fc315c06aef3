"""The engine's table to a position message."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from frogai.games.cosmic_frog.cards import WAIVABLE
from frogai.games.cosmic_frog.phases import RAID_PHASES, Phase
from frogai.games.cosmic_frog.setup import (
    NO_FROG,
    NO_HEX,
    Box,
    Hex,
    back_of,
    seats_in,
    terrain_of,
)
from frogai.v1 import cosmic_frog_pb2 as pb

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Action, Card, Combat, Frog, Raid, Table

Fields = dict[str, Any]  # of a message, as its constructor takes them


def write_position(box: Box, table: Table) -> pb.CosmicFrogPosition:
    fields = _same(
        table, "phase", "fractures", "quakes", "vortexes", "draws", "first_action", "rounds"
    )
    fields |= _flags(table, "flux_in_deck", "splinter_in_deck")
    fields |= {
        name: seat for name, seat in _same(table, "turn", "subject").items() if seat != NO_FROG
    }
    fields |= {
        "frogs": [_frog(box, frog) for frog in table["frogs"][: box.players]],
        "shard": [
            {"hex": _hex(hex_), "lands": _stack([table["lowland"][at], table["highland"][at]])}
            for at, hex_ in enumerate(box.hexes)
            if table["shard"] >> at & 1
        ],
        "vaults": [
            {"slots": [{"lands": _stack(stack)} for stack in vault["lands"]]}
            for vault in table["vaults"][: len(box.teams)]
        ],
        "struck": [
            _hex(hex_) for at, hex_ in enumerate(box.splinters) if table["struck"] >> at & 1
        ],
        "ability_deck": [_card(card) for card in table["deck"][: table["deck_size"]]],
        "offer": [_card(card) for card in table["offer"][: table["offer_size"]]],
        "queue": table["queue"][: table["queue_size"]],
    }
    for frog, waived in zip(fields["frogs"], table["waived"], strict=False):
        frog["waived"] = [power for power in WAIVABLE if waived >> power & 1]
    if table["aim"]["power"]:
        fields["aim"] = table["aim"]
    if table["action"]["slot"]:
        fields["action"] = _action(table["action"])
    if table["combat"]["active"]:
        fields["combat"] = _combat(table["combat"])
    if table["phase"] in RAID_PHASES:
        fields["raid"] = _raid(table["raid"], table["phase"])
    if table["phase"] == Phase.BARREN:
        upheaval = table["upheaval"]
        fields["upheaval"] = _same(upheaval, "barrens")
        fields["upheaval"] |= _flags(upheaval, "harvested", "quake", "vortex")
    return pb.CosmicFrogPosition(**fields)


def _same(fields: Mapping[str, object], *names: str) -> Fields:
    return {name: fields[name] for name in names}


def _flags(fields: Mapping[str, object], *names: str) -> Fields:
    return {name: bool(fields[name]) for name in names}


def _hex(hex_: Hex) -> Fields:
    return {"q": hex_[0], "r": hex_[1]}


def _stack(tiles: list[int]) -> list[Fields]:
    return [{"terrain": terrain_of(tile), "back": back_of(tile)} for tile in tiles[::-1] if tile]


def _card(card: Card) -> Fields:
    return {"ability": card["ability"], "seen_by": seats_in(card["seen_by"])}


def _frog(box: Box, frog: Frog) -> Fields:
    fields = _same(frog, "place", "dimension", "oomph", "action_cards", "set_aside")
    fields |= _flags(frog, "face_up", "spent", "drained", "dormant")
    fields["gullet"] = _stack(frog["gullet"])
    if frog["hex"] != NO_HEX:
        fields["hex"] = _hex(box.hexes[frog["hex"]])
    if frog["card"]["ability"]:
        fields["card"] = _card(frog["card"])
    return fields


def _action(action: Action) -> Fields:
    fields = _same(action, "frog", "slot", "allowance") | _flags(action, "blinked")
    if action["actor"] != action["frog"]:
        fields["puppet"] = action["actor"]
    return fields


def _combat(combat: Combat) -> Fields:
    fields = _same(combat, "defender", "direction", "cost", "margin", "shift", "picks")
    for name, side in (("attack", combat["attack"]), ("defence", combat["defence"])):
        fields[name] = _flags(side, "overpower", "mimic") | _same(side, "boost")
        fields[name]["dice"] = side["dice"][: side["rolled"]]
    return fields | _flags(combat, "passed", "nullified")


def _raid(raid: Raid, phase: int) -> Fields:
    fields = _same(raid, "vault", "points", "taken")
    if phase == Phase.RAID_REROLL:
        fields["roll"] = raid["roll"]
    if raid["locked"]:
        fields["slot"] = raid["slot"]
    return fields
