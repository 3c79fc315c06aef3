"""Checks that a table holds no more than the box does: tiles, action cards and abilities."""

from collections import Counter
from collections.abc import Iterator

from frogai._base.errors import require
from frogai.games.cosmic_frog.box import (
    ABILITIES,
    FATAL_FRACTURES,
    HEXES,
    NO_HEX,
    UNKNOWN,
    Box,
    Fields,
    ability_name,
    back_of,
    terrain_name,
    terrain_of,
    word,
)
from frogai.games.cosmic_frog.phases import Phase
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction as Action
from frogai.v1.cosmic_frog_pb2 import CosmicFrogOptions as Options
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile

_BACK_KEYS: dict[int, str] = {
    Tile.BACK_NORMAL: "components.abundant_lands and harmonious_lands",
    Tile.BACK_ABUNDANT: "components.abundant_lands",
    Tile.BACK_HARMONIOUS: "components.harmonious_lands",
}


def check_pieces(box: Box, table: Fields) -> None:
    _check_lands(box, table)
    _check_backs(box, table)
    _check_barrens(box, table)
    _check_frogs(box, table)
    _check_abilities(box, table)


def lands(table: Fields) -> Iterator[tuple[str, int]]:
    """Every Land, with the field that holds it."""
    stacks = [("shard", table["lowland"] + table["highland"])]
    stacks += [
        (f"frogs[{seat}].gullet", frog["gullet"]) for seat, frog in enumerate(table["frogs"])
    ]
    for side, vault in enumerate(table["vaults"]):
        stacks += [(f"vaults[{side}]", stack) for stack in vault["lands"]]
    for field, stack in stacks:
        yield from ((field, tile) for tile in stack if tile not in (0, Tile.TERRAIN_BARREN))


def cards(table: Fields) -> Iterator[tuple[str, Fields]]:
    """Every ability card, with its field."""
    for seat, frog in enumerate(table["frogs"]):
        if frog["card"]["ability"]:
            yield f"frogs[{seat}].card", frog["card"]
    for field, key in (("offer", "offer"), ("ability_deck", "deck")):
        for index, card in enumerate(table[key][: table[f"{key}_size"]]):
            yield f"{field}[{index}]", card


def _check_lands(box: Box, table: Fields) -> None:
    seen: Counter[int] = Counter()
    for field, tile in lands(table):
        terrain = terrain_of(tile)
        seen[terrain] += 1
        if seen[terrain] > box.supply(terrain):
            cause = f"a game of {box.players} frogs has only {box.supply(terrain)}"
            require(False, field, f"holds one {terrain_name(tile)} too many: {cause}")


def _check_backs(box: Box, table: Fields) -> None:
    phase = table["phase"]
    is_open = box.options.land_backs == Options.LAND_BACKS_OPEN and phase != Phase.PLACE
    is_scored = box.options.land_backs == Options.LAND_BACKS_HIDDEN
    is_scored &= phase in (Phase.BACKS, Phase.OVER)
    special: dict[int, int] = {
        Tile.BACK_ABUNDANT: box.components.abundant_lands,
        Tile.BACK_HARMONIOUS: box.components.harmonious_lands,
    }
    seen: Counter[int] = Counter()
    unturned = False
    for field, tile in lands(table):
        back = back_of(tile)
        is_due = is_open or (is_scored and field.startswith("vaults"))
        if not back:
            require(not is_due or phase == Phase.BACKS, field, "must give each Land's back")
            unturned |= is_due
            continue
        require(is_due, field, "gives a Land's back, which options.land_backs does not show here")
        seen[tile] += 1
        limit = special.get(back, box.boxed(terrain_of(tile)) - sum(special.values()))
        require(
            seen[tile] <= limit,
            field,
            f"holds one {word(Tile.Back, back)} {terrain_name(tile)} too many: "
            f"the box has {limit}, by {_BACK_KEYS[back]}",
        )
    require(unturned or phase != Phase.BACKS, "phase", "no Land is waiting to be turned")


def _check_barrens(box: Box, table: Fields) -> None:
    unturned = table["shard"].bit_count() + table["upheaval"]["barrens"]
    found = table["fractures"] + table["quakes"] + table["vortexes"]
    hidden = box.fractures + box.options.quakes + box.options.vortexes - found
    swallowed = sum(frog["gullet"].count(Tile.TERRAIN_BARREN) for frog in table["frogs"])
    # A Quake or Vortex that was harvested is both found and swallowed.
    elsewhere = max(found, table["fractures"] + swallowed)
    require(
        unturned + elsewhere <= HEXES,
        "shard",
        f"{unturned} Barrens here and {elsewhere} turned or swallowed are more than {HEXES}",
    )
    require(
        hidden <= unturned or table["fractures"] == FATAL_FRACTURES,
        "fractures",
        f"too few have been found: {hidden} marked backs cannot be among {unturned} Barrens",
    )


def _check_frogs(box: Box, table: Fields) -> None:
    slot = table["action"]["slot"]
    card_is_up = slot not in (Action.SLOT_UNSPECIFIED, Action.SLOT_SET_ASIDE)
    card_is_up |= table["phase"] in (Phase.ARRIVE, Phase.SYMBIOSIS, Phase.LOOK)
    free = table["shard"]
    for seat, frog in enumerate(table["frogs"][: box.players]):
        if frog["hex"] != NO_HEX:
            cause = "is Aether, or has another frog on it"
            require(free >> frog["hex"] & 1, f"frogs[{seat}].hex", cause)
            free ^= 1 << frog["hex"]
        this_turn = card_is_up and seat == table["turn"]
        require(
            frog["action_cards"] + frog["set_aside"] + this_turn <= box.action_cards,
            f"frogs[{seat}].action_cards",
            f"with those set aside{' and the one turned up' * this_turn}, "
            f"these are more than a frog's {box.action_cards}",
        )


def _check_abilities(box: Box, table: Fields) -> None:
    placed: dict[int, str] = {}
    every_card = list(cards(table))
    for field, card in every_card:
        ability = card["ability"]
        cause = f"{ability_name(ability)} is also {placed.get(ability)}"
        require(ability == UNKNOWN or ability not in placed, f"{field}.ability", cause)
        placed[ability] = field
    require(
        len(every_card) == ABILITIES,
        "ability_deck",
        f"with those held and on offer there are {len(every_card)} cards, not {ABILITIES}",
    )
    for seat, frog in enumerate(table["frogs"][: box.players]):
        card, field = frog["card"], f"frogs[{seat}]"
        if not card["ability"]:
            for flag in ("face_up", "dormant"):
                require(not frog[flag], f"{field}.{flag}", "needs a card")
        elif frog["face_up"]:
            require(card["ability"] != UNKNOWN, f"{field}.card", "is face up, so it must be named")
            cause = "must be every seat, since the card is face up"
            require(card["seen_by"].bit_count() == box.players, f"{field}.card.seen_by", cause)
        elif table["phase"] != Phase.LOOK:
            _check_seen(card, box.circle(seat), f"{field}.card")
    for index, card in enumerate(table["offer"][: table["offer_size"]]):
        _check_seen(card, box.circle(max(0, table["subject"])), f"offer[{index}]")


def _check_seen(card: Fields, circle: int, field: str) -> None:
    cause = "must include the frog that has the card, and any teammate that sees its cards"
    require(not circle & ~card["seen_by"], f"{field}.seen_by", cause)
