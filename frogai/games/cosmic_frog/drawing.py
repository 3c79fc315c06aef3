"""The Shard, the frogs and the vaults, in Rich markup."""

from __future__ import annotations

from itertools import groupby, zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from frogai.games.cosmic_frog.setup import (
    COLOURS,
    DOMAINS,
    FATAL_FRACTURES,
    UNKNOWN,
    Box,
    ability_name,
    back_of,
    hex_text,
    terrain_of,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog, CosmicFrogTile

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Frog, Table, Vault

_WIDTH = 100
_TILES = ("", "hill", "dsrt", "swmp", "mead", "MNTN", "MESA", "LAKE", "FRST", "barr")
_MARKS: dict[int, str] = {CosmicFrogTile.BACK_ABUNDANT: "+", CosmicFrogTile.BACK_HARMONIOUS: "*"}
_DOMAIN_STYLES = ("orange4", "gold3", "dodger_blue1", "green3")
_FROG_STYLES = ("red", "green", "blue", "yellow", "magenta", "dark_orange")
_FROG_TAGS = ("@red", "@grn", "@blu", "@yel", "@pur", "@org")
_SLOT_WIDTH = 5
_PANEL_WIDTH = 38


def draw(box: Box, table: Table, scores: list[int]) -> str:
    """On a mat of the usual shape it has at most 40 lines."""
    lines = _shard(box, table)
    panel = [line for seat in range(box.players) for line in _frog(box, table, seat)]
    panel += [Text(), *_key(box, table)]
    if all(len(line) < _WIDTH - _PANEL_WIDTH for line in lines):
        pairs = zip_longest(lines, panel, fillvalue=Text())
        lines = [_fitted(left, _WIDTH - _PANEL_WIDTH) + right for left, right in pairs]
    else:
        lines += [Text(), *panel]
    vaults = [
        _vault(team, table["vaults"][side], scores[team[0]]) for side, team in enumerate(box.teams)
    ]
    rows = map(Text("  ").join, zip(*vaults, strict=True))
    lines += [Text(), *(row for row in rows if row.plain.strip()), *_contest(table)]
    for line in lines:
        line.rstrip()
    return "\n".join(line.markup for line in lines)


def _tile(tile: int) -> Text:
    terrain = terrain_of(tile)
    is_land = 0 < terrain < CosmicFrogTile.TERRAIN_BARREN
    style = _DOMAIN_STYLES[(terrain - 1) % DOMAINS] if is_land else "dim"
    return Text.assemble((_TILES[terrain] + _MARKS.get(back_of(tile), ""), style))


def _fitted(text: Text, width: int) -> Text:
    return text + " " * (width - len(text))


def _hex(box: Box, table: Table, index: int) -> tuple[Text, Text]:
    """Its top tile, and under that its frog or else its name."""
    land = table["highland"][index] or table["lowland"][index]
    top = _tile(land) if land else Text.assemble(("....", "dim"))
    for seat, frog in enumerate(table["frogs"][: box.players]):
        if frog["hex"] == index:
            return top, Text.assemble((_FROG_TAGS[seat], f"bold reverse {_FROG_STYLES[seat]}"))
    return top, Text.assemble((hex_text(box.hexes[index]), "dim"))


def _shard(box: Box, table: Table) -> list[Text]:
    half = max(len(hex_text(hex_)) for hex_ in box.hexes) // 2 + 1
    left = min(2 * q + r for q, r in box.hexes)
    columns = [half * (2 * q + r - left) for q, r in box.hexes]
    standing = [index for index in range(len(box.hexes)) if table["shard"] >> index & 1]
    lines = []
    for _, indices in groupby(standing, key=lambda index: box.hexes[index][1]):
        row = list(indices)
        # A mat that is too wide to draw in its true shape is drawn row by row from the left.
        if max(columns) + 2 * half > _WIDTH:
            across = _WIDTH // (2 * half)
            strips = [
                {index: 2 * half * place for place, index in enumerate(row[at : at + across])}
                for at in range(0, len(row), across)
            ]
        else:
            strips = [{index: columns[index] for index in row}]
        for strip in strips:
            upper, lower = Text(), Text()
            for index, column in strip.items():
                top, label = _hex(box, table, index)
                upper, lower = _fitted(upper, column) + top, _fitted(lower, column) + label
            lines += [upper, lower]
    return lines


def _key(box: Box, table: Table) -> list[Text]:
    key = ["A HIGHLAND lies on its lowland.", ".... is a Barren."]
    if box.options.land_backs != box.options.LAND_BACKS_IGNORED:
        key.append("+ is Abundant and * is Harmonious.")
    events = ["flux"] * table["flux_in_deck"] + ["splinter"] * table["splinter_in_deck"]
    return [
        Text(f"Fractures: {table['fractures']} of {FATAL_FRACTURES}."),
        Text(f"Events to come: {' and '.join(events) or 'none'}."),
        *(Text.assemble((line, "dim")) for line in key),
    ]


def _whereabouts(box: Box, frog: Frog) -> str:
    if frog["place"] == CosmicFrogFrog.PLACE_SHARD:
        return f"at {hex_text(box.hexes[frog['hex']])}"
    if frog["dimension"]:
        return f"dimension {frog['dimension']}"
    return "in Aether" if frog["place"] == CosmicFrogFrog.PLACE_AETHER else "waiting"


def _card(ability: int) -> str:
    return "?" if ability == UNKNOWN else ability_name(ability).title()


def _frog(box: Box, table: Table, seat: int) -> list[Text]:
    frog = table["frogs"][seat]
    ability = frog["card"]["ability"]
    card = "no card"
    if ability:
        card = _card(ability) if frog["face_up"] else f"({_card(ability)})"
    cards = f"{frog['action_cards']} to come"
    if frog["set_aside"]:
        cards += f", {frog['set_aside']} aside"
    gullet = Text(" ").join(_tile(tile) for tile in reversed(frog["gullet"]) if tile)
    return [
        Text.assemble(
            "> " if table["turn"] == seat else "  ",
            (f"{COLOURS[seat]:7}", f"bold {_FROG_STYLES[seat]}"),
            f"{_whereabouts(box, frog):12} {card}",
        ),
        Text(f"    {frog['oomph']} Oomph, {cards}"),
        Text.assemble("    gullet: ", gullet if frog["held"] else "empty"),
    ]


def _vault(team: list[int], vault: Vault, score: int) -> list[Text]:
    """Each slot is a stack, with its bottom on the rule under it."""
    owners = COLOURS[team[0]] + (" team" if len(team) > 1 else "")
    lines = [Text.assemble((f"{owners} {score}", f"bold {_FROG_STYLES[team[0]]}"))]
    for first in (0, 3, 6):
        slots = range(first, first + 3)
        for level in (2, 1, 0):
            tiles = [_fitted(_tile(vault["lands"][slot][level]), _SLOT_WIDTH) for slot in slots]
            lines.append(Text().join(tiles))
        lines.append(Text.assemble(("".join(f"-{slot}-- " for slot in slots), "dim")))
    return [_fitted(line, 3 * _SLOT_WIDTH) for line in lines]


def _contest(table: Table) -> list[Text]:
    """The cards on offer, or the state of a combat."""
    if table["offer_size"]:
        offer = [_card(card["ability"]) for card in table["offer"][: table["offer_size"]]]
        return [Text(f"On offer: {', '.join(offer)}")]
    combat = table["combat"]
    if not combat["active"]:
        return []
    lines = []
    for name, seat, side in (
        ("Attack", table["action"]["actor"], combat["attack"]),
        ("Defence", combat["defender"], combat["defence"]),
    ):
        notes = ["overpowered"] * side["overpower"]
        notes += [f"boost {side['boost']}"] * bool(side["boost"])
        notes += [f"rolled {die}" for die in side["dice"][: side["rolled"]]]
        lines.append(Text(", ".join([f"{name}: {COLOURS[seat]}", *notes])))
    return lines
