"""Positions as people write them: in the notation, and without what follows from the rest."""

import re
from collections.abc import Iterable
from itertools import dropwhile
from typing import Any

from frogai._base.blanks import Blanks
from frogai.games._notation import CELL, parts_of, seat_reader, tidy
from frogai.games.cosmic_frog.phases import ACTORS_PHASES, CARDLESS_PHASES, Phase
from frogai.games.cosmic_frog.setup import (
    ABILITIES,
    COLOURS,
    DOMAINS,
    MAX_OOMPH,
    UNKNOWN,
    Box,
    ability_name,
    hex_text,
    seats_in,
    terrain_name,
    word,
)
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction as Action
from frogai.v1.cosmic_frog_pb2 import CosmicFrogCard as Card
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog as Frog
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition as Position
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile


def _hex(text: str) -> dict[str, str]:
    q, r = parts_of(text, CELL, "a hex such as '2,-1'")
    return {"q": q, "r": r}


def _tile(text: str) -> dict[str, Any]:
    back, terrain = parts_of(text, r"(?:(\w+) )?(\w+)", "a tile such as 'hill' or 'abundant lake'")
    return {"terrain": terrain, "back": back or None}


def _stack(text: str) -> dict[str, Any]:
    return {"lands": [tile for tile in re.split("[/,]", tidy(text)) if tile]}


def _ground(text: str) -> dict[str, Any]:
    q, r, stack = parts_of(text, rf"{CELL}(?::? (.+))?", "a hex and its Land, such as '2,-1 mesa'")
    return {"hex": {"q": q, "r": r}, **_stack(stack)}


def _card(text: str) -> dict[str, Any]:
    example = "a card such as 'blink', '?' or 'blink seen by red, green'"
    ability, seats = parts_of(text, r"(\w+|\?)(?: seen by (\w+(?:,\w+)*))?", example)
    return {"ability": ability.replace("?", "unknown"), "seen_by": re.findall(r"\w+", seats)}


_SEAT_FIELDS = (
    "CosmicFrogPosition.turn",
    "CosmicFrogPosition.subject",
    "CosmicFrogPosition.queue",
    "CosmicFrogCard.seen_by",
    "CosmicFrogAction.frog",
    "CosmicFrogAction.puppet",
    "CosmicFrogCombat.defender",
    "CosmicFrogAim.target",
    "ToMove.seat",
)

NOTATION = {
    "CosmicFrogHex": _hex,
    "CosmicFrogTile": _tile,
    "CosmicFrogGround": _ground,
    "CosmicFrogVault.Slot": _stack,
    "CosmicFrogCard": _card,
    **dict.fromkeys(_SEAT_FIELDS, seat_reader(COLOURS)),
}

FIELD_NOTES = {
    "turn": "Whose action card is up. Leave it out if the next card is about to be turned.",
    "first_action": 'Once that frog has acted, what it did, such as "leap". It may then pay for an '
    "extra action. If it has paid any Oomph this turn, give it `spent = true`.",
    "frogs": "Red, green, blue, yellow, purple and orange, in that order. A frog has a hex, or a "
    'dimension, or the place "aether" or "waiting". A gullet is listed from the top, like ["lake", '
    '"swamp"]. Give your own card, and with `face_up = true` any that is revealed. action_cards '
    "are those still in the Action Deck, and set_aside those by its board.",
    "lands": "Each hex that has Land. q grows to the east and r to the south-east. A highland lies "
    'on its lowland. With open backs, write both, as in "2,1 abundant mesa/normal desert".',
    "holes": "The hexes that have become Aether. The rest of the mat is bare Barrens.",
    "vaults": 'One for each frog or team, with slots row by row, each from the top, as in ["", '
    '"mesa/desert"]. Empty slots and vaults at the end may be left off.',
    "fractures": "On the Shard Integrity Track.",
    "flux_in_deck": "Whether the Aether Flux card is still in the Action Deck.",
    "splinter_in_deck": "The same for the Splinter Strike card.",
    "struck": "The strike hexes of the Splinter cards that have been drawn.",
    "ability_deck": "What you remember of the bottom of the Ability Deck, last buried last. It may "
    "be left out.",
}


def complete(box: Box, position: Position, blanks: Blanks) -> None:
    for frog in position.frogs:
        _fill_frog(frog, blanks)
    _fill_turn(position, blanks)
    _fill_cards(position)
    while len(position.vaults) < len(box.teams):
        position.vaults.add()
    for ground in [*position.shard, *position.lands]:
        if len(ground.lands) == 1 and DOMAINS < ground.lands[0].terrain <= 2 * DOMAINS:
            ground.lands.add(terrain=ground.lands[0].terrain - DOMAINS)


def _fill_frog(frog: Frog, blanks: Blanks) -> None:
    if frog.HasField("hex"):
        blanks.fill(frog, place=Frog.PLACE_SHARD)
    elif frog.dimension:
        blanks.fill(frog, place=Frog.PLACE_OUTER_DIMENSION)
    elif frog.place == Frog.PLACE_WAITING:
        blanks.fill(frog, oomph=MAX_OOMPH)


def _fill_turn(position: Position, blanks: Blanks) -> None:
    """Only a moment between two actions can be told without `phase`."""
    if not position.HasField("turn"):
        blanks.fill(position, phase=Phase.CARD)
        return
    frog = dict(enumerate(position.frogs)).get(position.turn, Frog())
    if frog.place == Frog.PLACE_WAITING and not position.phase:
        frog.place, position.phase = Frog.PLACE_AETHER, Position.PHASE_ARRIVE
    if not (position.HasField("combat") or position.HasField("raid")):
        is_out = frog.place == Frog.PLACE_OUTER_DIMENSION and not position.HasField("action")
        blanks.fill(position, phase=Phase.RETURN_ROLL if is_out else Phase.ACTION)
    _fill_action(position, position.phase, blanks)


def _fill_action(position: Position, phase: int, blanks: Blanks) -> None:
    action = position.action
    if Phase.ACTION <= phase <= Phase.RETURN_ROLL:
        is_extra = position.first_action and phase == Phase.ACTION
        blanks.fill(action, slot=Action.SLOT_EXTRA if is_extra else Action.SLOT_FIRST)
        if action.slot != Action.SLOT_SET_ASIDE:
            blanks.fill(action, frog=position.turn)
    if phase in ACTORS_PHASES:
        blanks.fill(position, subject=action.puppet if action.HasField("puppet") else action.frog)
    elif phase in (Phase.ARRIVE, Phase.SYMBIOSIS):
        blanks.fill(position, subject=position.turn)
    elif phase in (Phase.TARGETED, Phase.KNOCKBACK):
        blanks.fill(position, subject=position.combat.defender)


def _fill_cards(position: Position) -> None:
    """A card that is not named is hidden, and nobody has seen the top of the deck."""
    phase: int = position.phase
    is_cardless = phase in CARDLESS_PHASES
    is_dealing = all(frog.place == Frog.PLACE_WAITING for frog in position.frogs) and (
        is_cardless or phase in (Phase.PLACE, Phase.BACKS)
    )
    for seat, frog in enumerate(position.frogs):
        is_between_cards = is_dealing or (is_cardless and seat == position.subject)
        if not (frog.HasField("card") or frog.dimension or is_between_cards):
            frog.card.ability = UNKNOWN
    if deck := position.ability_deck:
        held = sum(frog.HasField("card") for frog in position.frogs) + len(position.offer)
        for _ in range(ABILITIES - held - len(deck)):
            deck.insert(0, Card(ability=UNKNOWN))


def short_form(box: Box, position: Position) -> dict[str, Any]:
    standing = {(ground.hex.q, ground.hex.r) for ground in position.shard}
    return {
        "turn": COLOURS[position.turn],
        "frogs": [_short_frog(frog, box.circles[seat]) for seat, frog in enumerate(position.frogs)],
        "lands": [
            f"{hex_text((ground.hex.q, ground.hex.r))} "
            + _stack_text(ground.lands if ground.lands[0].back else ground.lands[:1])
            for ground in position.shard
            if ground.lands
        ],
        "holes": [hex_text(hex_) for hex_ in box.hexes if hex_ not in standing],
        "vaults": [
            {"slots": [_stack_text(slot.lands) for slot in vault.slots]}
            for vault in position.vaults
        ],
        "fractures": position.fractures,
        "flux_in_deck": position.flux_in_deck,
        "splinter_in_deck": position.splinter_in_deck,
        "struck": [hex_text((hex_.q, hex_.r)) for hex_ in position.struck],
        "ability_deck": [
            *dropwhile("?".__eq__, (_card_text(card, 0) for card in position.ability_deck))
        ],
    }


def _short_frog(frog: Frog, circle: int) -> dict[str, Any]:
    on_shard = frog.place == Frog.PLACE_SHARD
    where = (
        {"hex": hex_text((frog.hex.q, frog.hex.r))}
        if on_shard
        else {"place": word(Frog.Place, frog.place)}
    )
    return where | {
        "oomph": frog.oomph,
        "gullet": [*map(_tile_text, frog.gullet)],
        "card": _card_text(frog.card, circle),
        "action_cards": frog.action_cards,
    }


def _tile_text(tile: Tile) -> str:
    return f"{word(Tile.Back, tile.back)} " * bool(tile.back) + terrain_name(tile.terrain)


def _stack_text(tiles: Iterable[Tile]) -> str:
    return "/".join(map(_tile_text, tiles))


def _card_text(card: Card, seen_by_default: int) -> str:
    name = "?" if card.ability == UNKNOWN else ability_name(card.ability)
    if card.seen_by == seats_in(seen_by_default):
        return name
    return f"{name} seen by {', '.join(COLOURS[seat] for seat in card.seen_by)}"
