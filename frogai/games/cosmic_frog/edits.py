"""Edits to the Shard, the frogs and the vaults, between actions."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from frogai._base.errors import require
from frogai._model.pictures.editor import (
    YES_OR_NO,
    Editor,
    Reader,
    nudges,
    number,
    numbered,
    one_of,
    switch,
)
from frogai._model.pictures.sheet import Choice
from frogai.games.cosmic_frog.picture import names
from frogai.games.cosmic_frog.picture.names import Hex, hex_of, hex_target
from frogai.games.cosmic_frog.setup import (
    DOMAINS,
    FATAL_FRACTURES,
    GULLET_SLOTS,
    MAX_OOMPH,
    SLOT_HEIGHT,
    UNKNOWN,
    VAULT_SLOTS,
)
from frogai.v1 import cosmic_frog_pb2 as pb
from frogai.v1.cosmic_frog_pb2 import CosmicFrogAction as Action
from frogai.v1.cosmic_frog_pb2 import CosmicFrogFrog as Frog
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition as Position
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile as Tile

_BARREN = Tile(terrain=Tile.TERRAIN_BARREN)
_FIRST_ACTIONS = {name[5:].lower(): kind for name, kind in Action.Kind.items() if kind}
_AMOUNTS = {"oomph": "oomph", "cards": "action_cards", "aside": "set_aside"}
_FLAGS = {
    "spent": ("Has spent Oomph this turn", "Has spent no Oomph this turn"),
    "drained": ("Has used its drain", "Has not used its drain"),
    "dormant": ("Is dormant", "Is not dormant"),
}
_COUNTS = ("fractures", "quakes", "vortexes", "rounds")
_EVENTS = {"flux": "flux_in_deck", "splinter": "splinter_in_deck"}
_UNDER_WAY = ("turn", "subject", "draws", "first_action", "action", "combat", "raid", "upheaval")


def _text(hex_: Hex) -> str:
    return f"{hex_[0]},{hex_[1]}"


def _label(word: str) -> str:
    return word.replace("-", " ").capitalize()


def _push(stack: Any, tile: Tile, height: int) -> None:
    require(len(stack) < height, "", f"it already holds {height} tiles")
    stack.insert(0, tile)


def _pop(stack: Any) -> None:
    require(stack, "", "there is no tile to take")
    del stack[0]


def _stack_choices(
    edit: str, target: str, stack: Any, height: int, tiles: list[str]
) -> Iterator[Choice]:
    for tile in tiles if len(stack) < height else ():
        yield Choice(f"{edit} add {tile}", _label(tile), (target,))
    if stack:
        yield Choice(f"{edit} take", "Take off the top tile", (target,))


class CosmicFrogEditor(Editor[Position]):
    def clear(self) -> None:
        self.position.CopyFrom(self.game.new_state().to_position())
        self._between_turns()

    def blanks(self) -> Mapping[str, Reader]:
        box = self.position.setup.components
        return {
            "COLOUR": numbered("colour", self.game.seat_names),
            "Q,R": one_of("hex", {_text(hex_of(hex_)): hex_ for hex_ in box.shard}),
            "STRIKE": one_of("Splinter", {_text(hex_of(hex_)): hex_ for hex_ in box.splinters}),
            "LAND": one_of("Land", self._lands),
            "TILE": one_of("tile", self._lands | {"barren": _BARREN}),
            "SLOT": number(0, VAULT_SLOTS - 1),
            "DIMENSION": number(names.DIMENSIONS[0], names.DIMENSIONS[-1]),
            "ABILITY": one_of("ability", {name: card for card, name in names.ABILITIES.items()}),
            "ACTION": one_of("action", _FIRST_ACTIONS),
            "FLAG": one_of("flag", {flag: flag for flag in _FLAGS}),
            "COUNT": one_of("count", {count: count for count in _COUNTS}),
            "EVENT": one_of("event", _EVENTS),
            "YES|NO": YES_OR_NO,
            "N": number(0, 999),
        }

    def forms(self) -> Mapping[str, Callable[..., None]]:
        position, frogs = self.position, self.position.frogs

        def setter(field: str) -> Callable[[int, int], None]:
            return lambda seat, value: setattr(frogs[seat], field, value)

        return {
            "hex Q,R TILE": self._ground,
            "hex Q,R aether": self._hole,
            "frog COLOUR Q,R": lambda seat, hex_: self._move(seat, Frog.PLACE_SHARD, hex_),
            "frog COLOUR aether": lambda seat: self._move(seat, Frog.PLACE_AETHER),
            "frog COLOUR waiting": lambda seat: self._move(seat, Frog.PLACE_WAITING),
            "frog COLOUR dimension DIMENSION": self._banish,
            **{f"set COLOUR {word} N": setter(field) for word, field in _AMOUNTS.items()},
            "set COLOUR ability ABILITY": self._ability,
            "set COLOUR revealed YES|NO": self._reveal,
            "set COLOUR FLAG YES|NO": lambda seat, flag, value: setter(flag)(seat, value),
            "gullet COLOUR add TILE": lambda seat, tile: _push(
                frogs[seat].gullet, tile, GULLET_SLOTS
            ),
            "gullet COLOUR take": lambda seat: _pop(frogs[seat].gullet),
            "vault COLOUR SLOT add LAND": lambda seat, slot, land: _push(
                self._slot(seat, slot), land, SLOT_HEIGHT
            ),
            "vault COLOUR SLOT take": lambda seat, slot: _pop(self._slot(seat, slot)),
            "set COUNT N": lambda field, count: setattr(position, field, count),
            "deck EVENT YES|NO": lambda field, is_in: setattr(position, field, is_in),
            "struck STRIKE YES|NO": self._strike,
            "turn COLOUR": self._turn,
            "turn COLOUR after ACTION": self._extra_action,
            "turn nobody": self._between_turns,
        }

    @property
    def _lands(self) -> dict[str, Tile]:
        """Where backs are open, "hill" is a normal one, and there is also "abundant-hill"."""
        options = self.position.setup.options
        backs = {"": Tile.BACK_UNSPECIFIED}
        if options.land_backs == options.LAND_BACKS_OPEN:
            backs = {
                "": Tile.BACK_NORMAL,
                "abundant-": Tile.BACK_ABUNDANT,
                "harmonious-": Tile.BACK_HARMONIOUS,
            }
        return {
            prefix + names.TERRAINS[terrain]: Tile(terrain=terrain, back=back)
            for prefix, back in backs.items()
            for terrain in Tile.Terrain.values()[1 : Tile.TERRAIN_BARREN]
        }

    # ---- Tiles

    def _hole(self, hex_: pb.CosmicFrogHex) -> None:
        for ground in [ground for ground in self.position.shard if ground.hex == hex_]:
            self.position.shard.remove(ground)

    def _ground(self, hex_: pb.CosmicFrogHex, top: Tile) -> None:
        """A highland comes with its lowland, unless that is already there."""
        before = [land for at in self.position.shard if at.hex == hex_ for land in at.lands]
        lands = [] if top == _BARREN else [top]
        if DOMAINS < top.terrain < Tile.TERRAIN_BARREN:
            plain = self._lands[names.TERRAINS[top.terrain - DOMAINS]]
            lands.append(next((land for land in before if land.terrain == plain.terrain), plain))
        self._hole(hex_)
        self.position.shard.add(hex=hex_, lands=lands)

    def _slot(self, seat: int, slot: int) -> Any:
        slots = self.position.vaults[self.game.sides[seat]].slots
        slots.extend(pb.CosmicFrogVault.Slot() for _ in range(len(slots), slot + 1))
        return slots[slot].lands

    def _strike(self, hex_: pb.CosmicFrogHex, is_drawn: bool) -> None:
        if hex_ in self.position.struck:
            self.position.struck.remove(hex_)
        self.position.struck.extend([hex_] * is_drawn)

    # ---- Frogs

    def _move(
        self, seat: int, place: Frog.Place.ValueType, hex_: pb.CosmicFrogHex | None = None
    ) -> None:
        frog = self.position.frogs[seat]
        if frog.place == Frog.PLACE_OUTER_DIMENSION:
            self._ability(seat, UNKNOWN)
        frog.place, frog.dimension = place, 0
        frog.ClearField("hex")
        if hex_:
            frog.hex.CopyFrom(hex_)

    def _banish(self, seat: int, dimension: int) -> None:
        frog = self.position.frogs[seat]
        if frog.place != Frog.PLACE_OUTER_DIMENSION:
            self.position.ClearField("ability_deck")
        for field in ("hex", "oomph", "card", "face_up", "dormant"):
            frog.ClearField(field)
        frog.place, frog.dimension = Frog.PLACE_OUTER_DIMENSION, dimension

    def _ability(self, seat: int, ability: pb.CosmicFrogCard.Ability.ValueType) -> None:
        self.position.frogs[seat].card.CopyFrom(pb.CosmicFrogCard(ability=ability))
        self.position.ClearField("ability_deck")

    def _reveal(self, seat: int, is_face_up: bool) -> None:
        frog = self.position.frogs[seat]
        require(frog.HasField("card"), "", f"{self.game.seat_names[seat]} has no card")
        frog.face_up = is_face_up
        frog.card.ClearField("seen_by")

    # ---- Turns

    def _between_turns(self) -> None:
        position: Any = self.position
        for field in (*_UNDER_WAY, "aim", "queue"):
            position.ClearField(field)
        if position.offer:
            position.ClearField("offer")
            position.ClearField("ability_deck")
        position.phase = Position.PHASE_CARD
        for seat, frog in enumerate(position.frogs):
            frog.spent = False
            frog.ClearField("waived")
            if frog.place != Frog.PLACE_OUTER_DIMENSION and not frog.HasField("card"):
                self._ability(seat, UNKNOWN)

    def _turn(self, seat: int) -> None:
        self._between_turns()
        position, frog = self.position, self.position.frogs[seat]
        is_out = frog.place == Frog.PLACE_OUTER_DIMENSION
        position.phase = Position.PHASE_RETURN_ROLL if is_out else Position.PHASE_ACTION
        position.turn = position.subject = seat
        position.action.CopyFrom(Action(frog=seat, slot=Action.SLOT_FIRST))
        # The card that gave it the turn is no longer in the deck.
        frog.action_cards = max(0, min(frog.action_cards, self._action_cards - frog.set_aside - 1))

    def _extra_action(self, seat: int, first: Action.Kind.ValueType) -> None:
        self._turn(seat)
        self.position.action.slot, self.position.first_action = Action.SLOT_EXTRA, first

    @property
    def _action_cards(self) -> int:
        cards: int = self.game.new_state().to_position().frogs[0].action_cards
        return cards

    # ---- Clicks

    def choices(self) -> Iterator[Choice]:
        position, options = self.position, self.position.setup.options
        yield from self._hex_choices()
        for seat in range(self.game.players):
            yield from self._frog_choices(seat)
            yield from self._tile_choices(seat)
        for count, most in zip(
            _COUNTS,
            (FATAL_FRACTURES, options.quakes, options.vortexes, options.round_cap - 1),
            strict=True,
        ):
            yield from nudges(
                f"set {count}", count.title(), getattr(position, count), most, ("fractures",)
            )
        for event, field in _EVENTS.items():
            labels = f"{event.title()} is in the deck", f"{event.title()} is discarded"
            yield switch(f"deck {event}", getattr(position, field), *labels, ("events",))
        yield Choice("turn nobody", "The next card is due", group="Turn")
        for name in self.game.seat_names:
            yield Choice(f"turn {name}", f"{name.title()} to act", group="Turn")

    def _hex_choices(self) -> Iterator[Choice]:
        box = self.position.setup.components
        grounds = {word: _label(word) for word in (*self._lands, "barren", "aether")}
        frogs = {name: f"Put {name} here" for name in self.game.seat_names}
        for hex_ in map(hex_of, box.shard):
            at, path = _text(hex_), (hex_target(hex_),)
            yield from (Choice(f"hex {at} {word}", label, path) for word, label in grounds.items())
            yield from (Choice(f"frog {name} {at}", label, path) for name, label in frogs.items())
        yield from (
            Choice(f"frog {name} aether", label, ("aether",)) for name, label in frogs.items()
        )
        for strike in box.splinters:
            labels = "Its Splinter card is drawn", "Its Splinter card is not drawn"
            path = (hex_target(hex_of(strike)),)
            yield switch(
                f"struck {_text(hex_of(strike))}", strike in self.position.struck, *labels, path
            )

    def _frog_choices(self, seat: int) -> Iterator[Choice]:
        name, frog = self.game.seat_names[seat], self.position.frogs[seat]
        header, oomph, deck, card = (
            (f"{part}:{seat}",) for part in ("seat", "oomph", "deck", "card")
        )
        for dimension in names.DIMENSIONS:
            path = (f"dimension:{dimension}",)
            yield Choice(f"frog {name} dimension {dimension}", f"Put {name} here", path)
        yield Choice(f"frog {name} waiting", "Has not yet arrived", header)
        for flag, labels in _FLAGS.items():
            yield switch(f"set {name} {flag}", getattr(frog, flag), *labels, header)
        for action in _FIRST_ACTIONS:
            yield Choice(f"turn {name} after {action}", f"Extra action, after {action}", header)
        for amount in range(MAX_OOMPH + 1):
            yield Choice(f"set {name} oomph {amount}", f"{amount} Oomph", oomph)
        for cards in range(self._action_cards + 1):
            yield Choice(f"set {name} cards {cards}", f"{cards} in the deck", deck)
            yield Choice(f"set {name} aside {cards}", f"{cards} set aside", deck)
        if frog.HasField("card"):
            yield switch(
                f"set {name} revealed", frog.face_up, "Turn it face up", "Turn it face down", card
            )
        for ability, word in names.ABILITIES.items():
            yield Choice(
                f"set {name} ability {word}", word.title(), card, card=names.card_name(ability)
            )

    def _tile_choices(self, seat: int) -> Iterator[Choice]:
        name, side, lands = self.game.seat_names[seat], self.game.sides[seat], list(self._lands)
        gullet, tiles = self.position.frogs[seat].gullet, [*lands, "barren"]
        yield from _stack_choices(f"gullet {name}", f"gullet:{seat}", gullet, GULLET_SLOTS, tiles)
        for slot in range(VAULT_SLOTS) if self.game.sides.index(side) == seat else ():
            edit, target = f"vault {name} {slot}", f"slot:{side},{slot}"
            yield from _stack_choices(edit, target, self._slot(seat, slot), SLOT_HEIGHT, lands)


EDITOR = CosmicFrogEditor
