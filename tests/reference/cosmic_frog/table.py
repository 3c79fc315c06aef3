"""Main Game Elements: frogs, Oomph, gullets, vaults and Siphons, and the table that holds them."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.reference.cosmic_frog.terrain import HIGHLANDS, LOWLANDS, Hex, Shard, reading_order

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")
FULL_OOMPH = 6
GULLET_SLOTS = 4
VAULT_SLOTS = 9
SLOT_HEIGHT = 3

# By the number of frogs.
EACH_HIGHLAND = {3: 5, 4: 6, 5: 7, 6: 8}
EACH_LOWLAND = {3: 6, 4: 8, 5: 10, 6: 12}
ACTION_CARDS = {3: 6, 4: 5, 5: 4, 6: 3}

FRACTURES = {"LENGTH_LONGER": 16, "LENGTH_NORMAL": 20, "LENGTH_SHORTER": 24}


# The powers whose amount is something other than their price.
MEASURED_POWERS = {
    *("toll", "evade", "steadfast", "combat_bonus", "possess", "defer", "consume", "drain"),
    *("aether_reward", "combat_reward", "flux_feed", "shard_siphon", "plunder", "repeat"),
}


class Terms(NamedTuple):
    amount: int
    price: int


@dataclass(eq=False)
class Card:
    # None until somebody has seen it.
    ability: str | None = None
    seen_by: set = field(default_factory=set)


class Vault:
    def __init__(self):
        self.owners = []
        # Each with its top Land last.
        self.slots = [[] for _ in range(VAULT_SLOTS)]

    def __str__(self):
        return str(self.owners[0])

    def lands(self):
        return [land for slot in self.slots for land in slot]

    def open_slots(self):
        return [number for number, slot in enumerate(self.slots) if len(slot) < SLOT_HEIGHT]

    def siphons(self):
        domains = set()
        for slot in self.slots:
            if len(slot) == SLOT_HEIGHT and len({land.domain for land in slot}) == 1:
                bottom, middle, top = (land.terrain for land in slot)
                if bottom in LOWLANDS and middle in HIGHLANDS and top in LOWLANDS:
                    domains.add(slot[0].domain)
        return len(domains)


@dataclass(eq=False)
class Frog:
    seat: int
    vault: Vault
    action_cards: int
    place: str = "waiting"
    hex: Hex | None = None
    dimension: int = 0
    oomph: int = FULL_OOMPH
    # With the top tile last.
    gullet: list = field(default_factory=list)
    card: Card | None = None
    face_up: bool = False
    set_aside: int = 0
    spent: bool = False
    drained: bool = False
    dormant: bool = False
    waived: set = field(default_factory=set)

    def __str__(self):
        return COLOURS[self.seat]

    @property
    def on_shard(self):
        return self.place == "shard"

    @property
    def in_aether(self):
        return self.place == "aether"

    @property
    def in_play(self):
        return self.on_shard or self.in_aether

    @property
    def is_out(self):
        return self.place == "outer_dimension"

    def teammates(self):
        return [frog for frog in self.vault.owners if frog is not self]

    def go_to_aether(self):
        self.place, self.hex, self.dimension = "aether", None, 0

    def regain(self, oomph):
        self.oomph = min(FULL_OOMPH, self.oomph + oomph)

    def swallow(self, tile):
        self.gullet.append(tile)
        if len(self.gullet) > GULLET_SLOTS:
            del self.gullet[0]

    def empty_slots(self):
        return GULLET_SLOTS - len(self.gullet)


@dataclass
class Action:
    frog: Frog
    slot: str
    blinked: bool = False
    puppet: Frog | None = None
    allowance: int = 0

    @property
    def actor(self):
        return self.puppet or self.frog


class Table:
    def __init__(self, setup):
        self.options = setup["options"]
        self.components = setup["components"]
        self.seen = Counter()

        count = setup["players"]
        sides = self.options.get("teams") or range(count)
        self.vaults = [Vault() for _ in set(sides)]
        self.cards_each = ACTION_CARDS[count]
        self.frogs = [
            Frog(seat, self.vaults[side], self.cards_each) for seat, side in enumerate(sides)
        ]
        for frog in self.frogs:
            frog.vault.owners.append(frog)

        self.land_counts = dict.fromkeys(LOWLANDS, EACH_LOWLAND[count])
        self.land_counts |= dict.fromkeys(HIGHLANDS, EACH_HIGHLAND[count])
        self.corrected = self.options["edition"] > 1
        self.box_counts = dict.fromkeys(LOWLANDS, 12) | dict.fromkeys(HIGHLANDS, 8)
        self.shard = Shard({spot: [] for spot in self._hexes("shard")})
        self.splinters = self._hexes("splinters")
        self.struck = []
        self.special_barrens = {
            "fracture": FRACTURES[self.options["length"]],
            "quake": self.options["quakes"],
            "vortex": self.options["vortexes"],
        }
        self.turned_barrens = Counter()

        self.faces = self.components["abilities"]
        self.powers = {
            ability: {word(power["name"]): self._terms(power) for power in face["powers"]}
            for ability, face in self.faces.items()
        }
        self.ability_deck = deque(Card() for _ in self.faces)
        self.dealing = True
        self.offer = []
        self.draws = 0

        self.events_in_deck = []
        self.turn = None
        self.first_action = None
        self.queue = []
        self.action = None
        self.combat = None
        self.raid = None
        self.upheaval = None
        self.aim = None
        self.rounds = 0

    def _terms(self, power):
        name, amount = word(power["name"]), power.get("amount", 0)
        if name in ("nullify", "pick") and not self.corrected:
            return Terms(amount, 0)
        usual = 1 if name == "possess" else 0 if name in MEASURED_POWERS else amount
        return Terms(amount, power.get("price", usual))

    def _hexes(self, key):
        spots = (Hex(spot.get("q", 0), spot.get("r", 0)) for spot in self.components[key])
        return reading_order(spots)

    def clockwise_from(self, frog):
        return self.frogs[frog.seat :] + self.frogs[: frog.seat]

    def is_puppet(self, frog):
        return self.action is not None and self.action.puppet is frog

    def available_oomph(self, frog):
        return min(frog.oomph, self.action.allowance) if self.is_puppet(frog) else frog.oomph

    def affordable(self, frog, moves):
        oomph = self.available_oomph(frog)
        return [move for move in moves if move.cost <= oomph]

    def pay(self, frog, oomph):
        frog.oomph -= oomph
        frog.spent = frog.spent or oomph > 0
        if self.is_puppet(frog):
            self.action.allowance -= oomph

    def forget_spending(self):
        for frog in self.frogs:
            frog.spent = False

    def forget_waivers(self):
        for frog in self.frogs:
            frog.waived = set()

    def frog_at(self, spot):
        return next((frog for frog in self.frogs if frog.hex == spot), None)

    def is_free(self, spot):
        return spot in self.shard and self.frog_at(spot) is None

    def put(self, frog, spot):
        if spot in self.shard:
            frog.place, frog.hex = "shard", spot
        else:
            frog.go_to_aether()

    def can_target(self, frog, other):
        if frog.on_shard:
            return other.on_shard and frog.hex.is_in_line_with(other.hex)
        if frog.in_aether:
            return other.in_aether or (other.on_shard and self.shard.is_rim(other.hex))
        return False

    def targets(self, frog):
        return [other for other in self.frogs if other is not frog and self.can_target(frog, other)]


def word(enum_name):
    """Turn "DIE_RED" into "red"."""
    return enum_name.split("_", 1)[1].lower()
