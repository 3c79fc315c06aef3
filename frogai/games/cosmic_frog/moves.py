"""A move's number as text, as typed fields and as English."""

from __future__ import annotations

import functools
from collections.abc import Callable
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple

from frogai.games.cosmic_frog.phases import PASSES, Phase
from frogai.games.cosmic_frog.setup import (
    COLOURS,
    GULLET_SLOTS,
    MAX_OOMPH,
    NO_HEX,
    UNKNOWN,
    Box,
    Hex,
    ability_name,
    hex_of,
    hex_text,
    terrain_name,
    word,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogHex, CosmicFrogPower, CosmicFrogTile
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove as Move

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Table

_REMEMBERED_MOVES = 8192
_COMPASS = ("east", "north-east", "north-west", "west", "south-west", "south-east")


class Parts(NamedTuple):
    """The engine's table.pxi lays out the bits."""

    kind: int
    hex: Hex | None
    detail: int
    number: int
    flag: bool

    @classmethod
    def of(cls, move: int) -> Parts:
        cell = move >> 6 & 4095
        hex_ = hex_of(cell) if cell else None
        return cls(move & 63, hex_, move >> 18 & 31, move >> 23 & 31, bool(move >> 28))


class _Form(NamedTuple):
    """How a kind of move is put. The names in braces in `text` are also its typed fields."""

    text: str
    english: str


_FORMS: dict[int, _Form] = {
    Move.KIND_PASS: _Form("pass", "{who} {passes}"),
    Move.KIND_REVEAL: _Form("reveal {ability}", "{who} reveals {card}"),
    Move.KIND_KEEP: _Form("keep {ability}", "{who} keeps {card}"),
    Move.KIND_DESCEND: _Form("descend {hex}", "{who} descends onto {hex}"),
    Move.KIND_LEAP: _Form("leap {hex}", "{who} leaps {onto}"),
    Move.KIND_SLIPSTREAM: _Form("slipstream {hex}", "{who} slipstreams {onto}"),
    Move.KIND_LAND: _Form("land {hex}", "{who} drops from the Aether {onto}"),
    Move.KIND_ATTACK: _Form("attack {frog}", "{who} attacks {frog} in the Aether"),
    Move.KIND_HARVEST: _Form("harvest", "{who} harvests {underfoot}"),
    Move.KIND_DISGORGE: _Form("disgorge {number}", "{who} disgorges the {top} into slot {number}"),
    Move.KIND_RAID: _Form(
        "raid {frog} {number}", "{who} raids {frog}'s vault for Land worth {number}"
    ),
    Move.KIND_RECOVER: _Form("recover", "{who} recovers all Oomph"),
    Move.KIND_COMMIT: _Form("boost {number}", "{who} boosts the roll by {number}"),
    Move.KIND_REROLL: _Form("reroll {number}", "{who} rerolls the {number}"),
    Move.KIND_RESIST: _Form("resist", "{who} pays to resist {threat}"),
    Move.KIND_YIELD: _Form("yield", "{who} pays to take one more knockback"),
    Move.KIND_STEAL: _Form("steal", "{who} steals from {defender}'s {gullet}"),
    Move.KIND_PICK: _Form("pick {number}", "{who} picks the {picked} from {defender}'s gullet"),
    Move.KIND_TAKE: _Form("take {number}", "{who} takes the {loot} from slot {number}"),
    Move.KIND_PULL: _Form("pull {frog}", "the raid brings {frog} closer"),
    Move.KIND_DRIFT: _Form("drift", "{who} drifts one dimension closer"),
    Move.KIND_DISCARD: _Form(
        "discard {number}",
        "{who} gives up {number} of its set-aside cards, to draw as many more abilities",
    ),
    Move.KIND_RETURN: _Form("return", "{who} pays two set-aside cards to return"),
    Move.KIND_MUTATE: _Form("mutate", "{who} mutates at random"),
    Move.KIND_SELECT: _Form("select", "{who} pays to mutate selectively"),
    Move.KIND_SWAP: _Form("swap {frog}", "{who} swaps abilities with {frog}"),
    Move.KIND_BLINK: _Form("blink {hex}", "{who} blinks {onto}"),
    Move.KIND_POSSESS: _Form("possess {frog}", "{who} takes over {frog} for one action"),
    Move.KIND_PUNCH: _Form("punch", "{who} punches through the Shard into the Aether"),
    Move.KIND_MIMIC: _Form("mimic", "{who} copies the colour of the opponent's die"),
    Move.KIND_CONSUME: _Form("consume", "{who} consumes a Barren for Oomph"),
    Move.KIND_SPIT: _Form("spit", "{who} spits a Barren at the Shard"),
    Move.KIND_FLOW: _Form("flow {hex}", "{who} flows through the Shard {onto}"),
    Move.KIND_DEFER: _Form("defer", "{who} sets this action card aside"),
    Move.KIND_RESUME: _Form("resume", "{who} will now use the cards set aside"),
    Move.KIND_DRAIN: _Form("drain {frog}", "{who} drains Oomph from {frog}"),
    Move.KIND_WAIVE: _Form("waive {power}", "{who} will not pay for its {power_name} power"),
    Move.KIND_PLACE: _Form("place {terrain} {hex}", "a {terrain} is laid on {hex}"),
    Move.KIND_BACK: _Form("back {back}", "the Land is {back}"),
    Move.KIND_CARD: _Form("card {frog}", "{frog}'s action card is turned up"),
    Move.KIND_FLUX_CARD: _Form("card flux", "the Aether Flux card is turned up"),
    Move.KIND_SPLINTER_CARD: _Form("card splinter", "the Splinter Strike card is turned up"),
    Move.KIND_DRAW: _Form("draw {ability}", "{who} draws {card}"),
    Move.KIND_LOOK: _Form("look {ability}", "{who} has been handed {card}"),
    Move.KIND_ROLL: _Form("roll {number}", "{who} rolls a {number}"),
    Move.KIND_SPLINTER: _Form("splinter {hex}", "a Splinter strikes {hex}"),
    Move.KIND_BARREN: _Form("barren {back}", "the Barren's back shows a {back}"),
}
TRAVEL = (Move.KIND_LEAP, Move.KIND_SLIPSTREAM, Move.KIND_LAND)
INTERJECTIONS = (Move.KIND_REVEAL, Move.KIND_DRAIN, Move.KIND_CONSUME)


def _form(parts: Parts) -> _Form:
    text, english = _FORMS[parts.kind]
    if parts.kind in TRAVEL and parts.detail:
        return _Form(text + " from {edge}", english + " from the {compass}")
    if not parts.flag:
        return _Form(text, english)
    if parts.kind in TRAVEL:
        return _Form(text + " smash", english + " and smashes it")
    if parts.kind in INTERJECTIONS:
        return _Form(text + " by {by}", english.replace("{who}", "{by}"))
    if parts.kind == Move.KIND_HARVEST:
        return _Form("harvest {hex}", "{who} reaches out and harvests {ground}")
    if parts.kind == Move.KIND_DISGORGE:
        return _Form("disgorge barren", "{who} disgorges a Barren as dust")
    if parts.number:
        return _Form("overpower " + text, "{who} overpowers the roll and boosts it by {number}")
    return _Form("overpower", "{who} overpowers the roll")


# The words that follow from a move alone.
_WORDS: dict[str, Callable[[Parts], object]] = {
    "hex": lambda parts: hex_text(parts.hex or (0, 0)),
    "number": lambda parts: parts.number,
    "frog": lambda parts: COLOURS[parts.detail],
    "by": lambda parts: COLOURS[parts.number],
    "power": lambda parts: word(CosmicFrogPower.Name, parts.detail),
    "edge": lambda parts: word(CosmicFrogHex.Direction, parts.detail),
    "compass": lambda parts: _COMPASS[parts.detail - 1],
    "power_name": lambda parts: word(CosmicFrogPower.Name, parts.detail).replace("_", " "),
    "terrain": lambda parts: terrain_name(parts.detail),
    "back": lambda parts: word(CosmicFrogTile.Back, parts.detail),
    "ability": lambda parts: "?" if parts.detail == UNKNOWN else ability_name(parts.detail),
    "card": lambda parts: (
        "a hidden card" if parts.detail == UNKNOWN else ability_name(parts.detail).title()
    ),
}


def _names(template: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name]


def _filled(template: str, parts: Parts) -> str:
    """Leaves a blank for each word that depends on the position."""
    words = {name: _WORDS[name](parts) if name in _WORDS else "{}" for name in _names(template)}
    return template.format_map(words)


def move_text(move: int) -> str:
    parts = Parts.of(move)
    return _filled(_form(parts).text, parts)


def move_fields(move: int) -> Move:
    fields = Move()
    fields.CopyFrom(_shared_fields(move))
    return fields


@functools.lru_cache(_REMEMBERED_MOVES)
def _shared_fields(move: int) -> Move:
    parts = Parts.of(move)
    fields: dict[str, Any] = {
        name: parts.number if name in ("number", "by") else parts.detail
        for name in _names(_form(parts).text)
    }
    if parts.hex:
        fields["hex"] = CosmicFrogHex(q=parts.hex[0], r=parts.hex[1])
    if parts.flag and parts.kind == Move.KIND_DISGORGE:
        fields["terrain"] = CosmicFrogTile.TERRAIN_BARREN
    fields["smash"] = parts.flag and parts.kind in TRAVEL
    fields["overpower"] = parts.flag and parts.kind == Move.KIND_COMMIT
    fields["kind"] = parts.kind
    return Move(**fields)


@functools.lru_cache(_REMEMBERED_MOVES)
def _sentence(move: int) -> tuple[Parts, str, list[Callable[[Describer, Parts], str]]]:
    """A move's English with blanks, and the methods that fill them."""
    parts = Parts.of(move)
    english = _form(parts).english
    blanks = [getattr(Describer, f"_{name}") for name in _names(english) if name not in _WORDS]
    return parts, _filled(english, parts), blanks


def asked_seat(table: Table) -> int:
    """The frog that must decide, roll or draw."""
    return table["aim"]["target"] if table["aim"]["power"] else table["subject"]


def asked_name(table: Table) -> str:
    seat, possessor = asked_seat(table), table["action"]["frog"]
    if seat == table["action"]["actor"] != possessor:
        return f"{COLOURS[seat]} ({COLOURS[possessor]}'s puppet)"
    return COLOURS[seat]


class Describer:
    """Puts the moves of one position into English."""

    def __init__(self, box: Box, table: Table) -> None:
        self._box = box
        self._table = table
        self._name = asked_name(table)
        self._frog = table["frogs"][table["subject"]]
        self._others = {
            frog["hex"]: COLOURS[seat]
            for seat, frog in enumerate(table["frogs"][: box.players])
            if frog is not self._frog
        }

    def english(self, move: int) -> str:
        parts, template, blanks = _sentence(move)
        sentence = template.format(*[fill(self, parts) for fill in blanks])
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _who(self, parts: Parts) -> str:
        return self._name

    def _defender(self, parts: Parts) -> str:
        return COLOURS[self._table["combat"]["defender"]]

    def _gullet(self, parts: Parts) -> str:
        victim = self._table["frogs"][self._table["combat"]["defender"]]
        return "gullet" if victim["held"] else "empty gullet"

    def _passes(self, parts: Parts) -> str:
        return (
            "passes" if self._table["aim"]["power"] else PASSES.get(self._table["phase"], "passes")
        )

    def _threat(self, parts: Parts) -> str:
        return "the Aether Flux" if self._table["phase"] == Phase.FLUX else "one knockback"

    def _ground(self, parts: Parts) -> str:
        target = self._target(parts)
        return f"the {self._surface(target)} at {self._box.hex_texts[target]}"

    def _onto(self, parts: Parts) -> str:
        target = self._target(parts)
        if not self._table["shard"] >> target & 1:
            return "into the Aether"
        if target in self._others:
            return f"to attack {self._others[target]} at {self._box.hex_texts[target]}"
        return f"onto the {self._surface(target)} at {self._box.hex_texts[target]}"

    def _underfoot(self, parts: Parts) -> str:
        hex_ = self._frog["hex"]
        is_bare = hex_ == NO_HEX or not self._table["lowland"][hex_]
        if is_bare and self._table["phase"] == Phase.SPOILS and not self._can_eat_spoils():
            return "nothing"
        return f"the {self._surface(hex_)}"

    def _top(self, parts: Parts) -> str:
        return terrain_name(self._frog["gullet"][self._frog["held"] - 1])

    def _picked(self, parts: Parts) -> str:
        victim = self._table["frogs"][self._table["combat"]["defender"]]
        return terrain_name(victim["gullet"][GULLET_SLOTS - parts.number])

    def _loot(self, parts: Parts) -> str:
        vault = self._table["vaults"][self._table["raid"]["vault"]]
        return terrain_name(vault["lands"][parts.number][vault["height"][parts.number] - 1])

    def _target(self, parts: Parts) -> int:
        return self._box.hex_index.get(parts.hex, NO_HEX) if parts.hex else NO_HEX

    def _surface(self, hex_: int) -> str:
        land = self._table["highland"][hex_] or self._table["lowland"][hex_]
        return terrain_name(land) if land else "Barren"

    def _can_eat_spoils(self) -> bool:
        frog, action = self._frog, self._table["action"]
        if frog["hex"] == NO_HEX or not frog["face_up"] or frog["dormant"]:
            return False
        price = self._box.faces[frog["card"]["ability"]]["prices"][CosmicFrogPower.NAME_EAT_BARRENS]
        allowance = MAX_OOMPH if action["actor"] == action["frog"] else action["allowance"]
        return self._box.corrected and 0 <= price <= min(frog["oomph"], allowance)
