from typing import TypedDict, type_check_only

from _frogai.encoding import Encoding
from _frogai.game import Engine

@type_check_only
class Face(TypedDict):
    dice: list[int]
    powers: list[int]
    prices: list[int]

@type_check_only
class Setup(TypedDict):
    """rules.pxi explains the fields."""

    players: int
    side: list[int]
    action_cards: int
    lowlands: int
    highlands: int
    boxed_lowlands: int
    boxed_highlands: int
    fractures: int
    quakes: int
    vortexes: int
    land_backs: int
    abundant_lands: int
    harmonious_lands: int
    round_cap: int
    corrected: bool
    aether_surge: bool
    bounce_back: bool
    dimensional_decisions: bool
    knockback_resistance: bool
    symbiotic_teammates: bool
    teammates_see_abilities: bool
    blocked_knockback_holds: bool
    fresh_set_aside_actions: bool
    short_diagonals: bool
    ask_bystanders: bool
    cells: list[int]
    splinter_count: int
    splinters: list[int]
    line_points: list[list[int]]
    diversity_points: list[int]
    faces: list[Face]

@type_check_only
class Card(TypedDict):
    ability: int
    seen_by: int

@type_check_only
class Frog(TypedDict):
    place: int
    hex: int
    dimension: int
    oomph: int
    held: int
    gullet: list[int]
    card: Card
    face_up: int
    action_cards: int
    set_aside: int
    spent: int
    drained: int
    dormant: int

@type_check_only
class Vault(TypedDict):
    height: list[int]
    lands: list[list[int]]

@type_check_only
class Action(TypedDict):
    slot: int
    frog: int
    actor: int
    blinked: int
    allowance: int

@type_check_only
class Fighter(TypedDict):
    overpower: int
    boost: int
    mimic: int
    rolled: int
    dice: list[int]

@type_check_only
class Combat(TypedDict):
    active: int
    defender: int
    direction: int
    cost: int
    attack: Fighter
    defence: Fighter
    passed: int
    nullified: int
    margin: int
    shift: int
    picks: int

@type_check_only
class Raid(TypedDict):
    vault: int
    points: int
    roll: int
    taken: int
    locked: int
    slot: int

@type_check_only
class Upheaval(TypedDict):
    barrens: int
    harvested: int
    quake: int
    vortex: int

@type_check_only
class Aim(TypedDict):
    power: int
    target: int

@type_check_only
class Table(TypedDict):
    """Every list has its full length. table.pxi explains the fields."""

    shard: int
    rim: int
    landed: int
    waived: list[int]
    struck: int
    lowland: list[int]
    highland: list[int]
    frogs: list[Frog]
    vaults: list[Vault]
    deck: list[Card]
    offer: list[Card]
    deck_size: int
    offer_size: int
    draws: int
    queue: list[int]
    queue_size: int
    phase: int
    turn: int
    subject: int
    first_action: int
    fractures: int
    quakes: int
    vortexes: int
    flux_in_deck: int
    splinter_in_deck: int
    rounds: int
    action: Action
    combat: Combat
    raid: Raid
    upheaval: Upheaval
    aim: Aim

class CosmicFrog(Engine):
    def __init__(self, setup: Setup) -> None: ...
    def pack(self, fields: Table) -> bytes:
        """Checks only that each value fits. It works out `rim` and `landed`."""

    def unpack(self, data: bytes) -> Table: ...
    def names_all_seen_by(self, data: bytes, seat: int) -> bool:
        """Whether every card that the seat has seen has its name."""

    def interjections_of(self, data: bytes) -> list[int]:
        """The moves that a frog may make here without being asked."""

class CosmicFrogEncoding(Encoding):
    def __init__(self, engine: CosmicFrog) -> None: ...

class CosmicFrogQueries:
    """What the rules work out on the way, for telling what a move did."""

    def __init__(self, engine: CosmicFrog) -> None: ...
    def steps(self, data: bytes, move: int) -> list[bytes]:
        """The state after the move itself, then after each pass that the rules play unasked."""

    def combat_totals(self, data: bytes) -> tuple[int, int]:
        """The attacker's roll and the defender's, with what is added to each."""

    def knockback(self, data: bytes) -> int: ...
    def raid_difficulty(self, data: bytes) -> int:
        """The number that the raid die must exceed."""

    def shattering_risk(self, data: bytes) -> float:
        """The chance that a Splinter would end the game, if one struck now."""

    def combat_odds(self, data: bytes) -> list[float]:
        """The chance that the attacker wins by at least 1, 2 and so on, if no more is committed."""

    def vault_points(self, data: bytes, side: int) -> tuple[int, int, int, int]:
        """For placement, for diversity, for Abundant Lands and for Harmonious ones."""
