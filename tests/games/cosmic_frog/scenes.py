"""Lays out a table between two action cards, and plays a script on it through the public API.

Stacks are written from the top down, as in "mesa/desert", and a Land's back as in "lake:abundant".
Most scenes are set on the row of hexes from -3,0 to 5,0, which has Aether at both ends.
"""

from dataclasses import dataclass
from functools import cache

import frogai
from frogai.v1 import cosmic_frog_pb2 as pb

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")
ABILITIES = tuple(pb.CosmicFrogComponents.Abilities.DESCRIPTOR.fields_by_name)
ACTION_CARDS = {3: 6, 4: 5, 5: 4, 6: 3}
AETHER = "aether"
WAITING = "waiting"
FULL_GULLET = "desert/hill/swamp/lake"
WHITE, YELLOW, RED = (set(range(lowest, lowest + 6)) for lowest in (0, 1, 2))

# The vault of the rulebook's examples of raiding and scoring, by slot.
RULEBOOK_VAULT = {
    2: "desert/mesa/desert",
    3: "forest",
    4: "meadow/forest/meadow",
    5: "meadow/swamp/mesa",
    8: "mesa",
}

# The hexes and the face-down cards of frogs for which a scene names none.
SPARE_ABILITIES = ("massive", "mindborer", "monstrous", "ravager", "telluric", "temporus")
SIDELINES = ("-5,6", "-4,6", "-3,7", "-2,7", "-1,6", "-5,5")


@dataclass
class Frog:
    # A hex, AETHER, WAITING or the number of an Outer Dimension.
    at: str | int
    oomph: int = 6
    gullet: str = ""
    # The ability that it shows, or else the one that it holds face down.
    shows: str | None = None
    hides: str | None = None
    set_aside: int = 0


def out(dimension, **details):
    return Frog(dimension, oomph=0, **details)


class Scene:
    def __init__(self, state):
        self.state = state

    def __getattr__(self, colour):
        if colour not in COLOURS:
            raise AttributeError(colour)
        frog = self.position.frogs[COLOURS.index(colour)]
        place = _word(frog, "place")
        at = {"shard": _hex_text(frog.hex), "outer_dimension": frog.dimension}.get(place, place)
        ability = _word(frog.card, "ability") if frog.HasField("card") else None
        shows, hides = (ability, None) if frog.face_up else (None, ability)
        return Frog(at, frog.oomph, _stack_text(frog.gullet), shows, hides, frog.set_aside)

    @property
    def position(self):
        return self.state.to_position()

    @property
    def phase(self):
        return _word(self.position, "phase")

    @property
    def subject(self):
        position = self.position
        return COLOURS[position.subject] if position.HasField("subject") else None

    def lands(self, spot):
        """Return the Lands on a hex, or AETHER if even its Barren has gone."""
        stacks = {_hex_text(ground.hex): ground.lands for ground in self.position.shard}
        return _stack_text(stacks[spot]) if spot in stacks else AETHER

    def vault(self, number):
        slots = enumerate(self.position.vaults[number].slots)
        return {number: _stack_text(slot.lands) for number, slot in slots if slot.lands}

    def ability_deck(self):
        return [_word(card, "ability") for card in self.position.ability_deck]

    def chances(self):
        return {str(move): chance for move, chance in self.state.chance_outcomes()}

    def moves(self, verb=None):
        by_chance = self.state.player == frogai.CHANCE
        texts = self.chances() if by_chance else map(str, self.state.legal_moves())
        return {text for text in texts if verb in (None, text.split()[0])}

    def verbs(self):
        return {text.split()[0] for text in self.moves()}

    def die(self):
        """Return the faces of the next die to be rolled."""
        return {int(text.split()[1]) for text in self.settle().moves("roll")}

    def copy(self):
        return Scene(self.state.copy())

    def play(self, script):
        """Play steps such as "leap 1,0; green: overpower". Whoever is asked in between passes."""
        for step in script.split("; "):
            colour, _, text = step.rpartition(": ")
            while text not in self.moves() or (colour and colour != self.subject):
                assert "pass" in self.moves(), f"the chance to play {step!r} never came"
                self.state.apply("pass")
            self.state.apply(text)
        return self

    def until(self, phase, colour=None):
        """Pass until the phase comes."""
        while self.phase != phase or colour not in (None, self.subject):
            self.state.apply("pass")
        return self

    def settle(self):
        """Pass for as long as that is allowed."""
        while "pass" in self.moves():
            self.state.apply("pass")
        return self


def scene(lands=None, holes=(), vaults=None, deck=None, fields=None, players=3, **details):
    """Lay out a table. `details` are frogs, by their colours, and the keywords of load_game.

    `deck` counts the cards left in the Action Deck, which is otherwise full.
    """
    frogs = [details.pop(COLOURS[seat], Frog(SIDELINES[seat])) for seat in range(players)]
    game = frogai.load_game("cosmic-frog", players=players, **details)
    position = game.new_state().to_position()
    position.phase = position.PHASE_CARD
    position.MergeFrom(pb.CosmicFrogPosition(**fields or {}))

    grounds = [ground.hex for ground in position.shard if _hex_text(ground.hex) not in holes]
    grounds = [
        pb.CosmicFrogGround(hex=spot, lands=_stack((lands or {}).get(_hex_text(spot), "")))
        for spot in grounds
    ]
    for name in ("shard", "frogs", "ability_deck"):
        position.ClearField(name)
    position.shard.extend(grounds)
    for number, stacks in (vaults or {}).items():
        for slot, stack in stacks.items():
            position.vaults[number].slots[slot].lands.extend(_stack(stack))

    if deck is None:
        deck = {
            COLOURS[seat]: ACTION_CARDS[players] - frogs[seat].set_aside for seat in range(players)
        }
        if all(frog.at != WAITING for frog in frogs):
            deck |= {"flux": 1, "splinter": 1}
    position.flux_in_deck = "flux" in deck
    position.splinter_in_deck = "splinter" in deck

    named = {frog.shows or frog.hides for frog in frogs}
    spare = [ability for ability in SPARE_ABILITIES if ability not in named]
    for colour, frog in zip(COLOURS, frogs, strict=False):
        position.frogs.append(_frog(frog, spare, deck.get(colour, 0)))
    return Scene(game.state_from(position))


def with_and_without_power(power, script, **details):
    """Play a script twice: with the cards as they are, and with the power struck from them."""
    abilities = {}
    for ability, face in default_faces().items():
        powers = [{"name": _word(each, "name"), "amount": each.amount} for each in face.powers]
        kept = [each for each in powers if each["name"] != power]
        if kept != powers:
            abilities[ability] = {"powers": kept or [{"name": "none"}]}
    struck = scene(components={"abilities": abilities}, **details)
    return scene(**details).play(script), struck.play(script)


def with_and_without_option(option, script, **details):
    return scene(**option, **details).play(script), scene(**details).play(script)


def new_game(players=3, **options):
    return Scene(frogai.load_game("cosmic-frog", players=players, **options).new_state())


@cache
def default_faces():
    abilities = new_game().position.setup.components.abilities
    return {ability: getattr(abilities, ability) for ability in ABILITIES}


def _frog(frog, spare_abilities, action_cards):
    message = pb.CosmicFrogFrog(
        oomph=frog.oomph,
        gullet=_stack(frog.gullet),
        face_up=frog.shows is not None,
        action_cards=action_cards,
        set_aside=frog.set_aside,
    )
    if isinstance(frog.at, int):
        message.place, message.dimension = message.PLACE_OUTER_DIMENSION, frog.at
        return message
    if frog.at in (AETHER, WAITING):
        message.place = f"PLACE_{frog.at.upper()}"
    else:
        message.place = message.PLACE_SHARD
        message.hex.q, message.hex.r = map(int, frog.at.split(","))
    message.card.ability = f"ABILITY_{(frog.shows or frog.hides or spare_abilities.pop()).upper()}"
    return message


def _stack(text):
    tiles = (tile.upper().partition(":") for tile in text.split("/") if tile)
    return [
        pb.CosmicFrogTile(terrain=f"TERRAIN_{terrain}", back=f"BACK_{back or 'UNSPECIFIED'}")
        for terrain, _, back in tiles
    ]


def _stack_text(tiles):
    return "/".join(
        _word(tile, "terrain") + (f":{_word(tile, 'back')}" if tile.back else "") for tile in tiles
    )


def _hex_text(spot):
    return f"{spot.q},{spot.r}"


def _word(message, field):
    """Return an enum field's value without its prefix: "red" for DIE_RED."""
    values = message.DESCRIPTOR.fields_by_name[field].enum_type.values_by_number
    return values[getattr(message, field)].name.split("_", 1)[1].lower()
