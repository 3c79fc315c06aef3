"""The phases of a position: which belong together, and what is asked in each."""

from enum import IntEnum, auto


class Phase(IntEnum):
    """Numbered as in cosmic_frog.proto."""

    PLACE = auto()
    BACKS = auto()
    CARD = auto()
    DRAW = auto()
    LOOK = auto()
    KEEP = auto()
    ARRIVE = auto()
    SYMBIOSIS = auto()
    ACTION = auto()
    DISGORGE = auto()
    TARGETED = auto()
    BYSTANDER = auto()
    COMMIT = auto()
    READY = auto()
    COMBAT_ROLL = auto()
    REROLL = auto()
    KNOCKBACK = auto()
    SPOILS = auto()
    PICK = auto()
    RAID_ROLL = auto()
    RAID_REROLL = auto()
    LOOT = auto()
    PULL = auto()
    DRIFT = auto()
    RETURN_ROLL = auto()
    DISCARD = auto()
    ENTER = auto()
    TURN_END = auto()
    FLUX = auto()
    SPLINTER = auto()
    BARREN = auto()
    VORTEX = auto()
    OVER = auto()


def span(first: Phase, last: Phase) -> frozenset[Phase]:
    return frozenset(phase for phase in Phase if first <= phase <= last)


CHOOSING_PHASES = frozenset({Phase.DRAW, Phase.KEEP})
COMBAT_PHASES = span(Phase.TARGETED, Phase.PICK)
RAID_PHASES = span(Phase.RAID_ROLL, Phase.PULL)
UPHEAVAL_PHASES = span(Phase.SPLINTER, Phase.VORTEX)
CARDLESS_PHASES = CHOOSING_PHASES | {Phase.DISCARD}  # in which the subject is between cards
RETURNING_PHASES = CARDLESS_PHASES | {Phase.ENTER}
# In these the subject is the frog that is acting.
ACTORS_PHASES = (
    span(Phase.ACTION, Phase.DISGORGE)
    | span(Phase.SPOILS, Phase.LOOT)
    | span(Phase.DRIFT, Phase.RETURN_ROLL)
)
SUBJECT_PHASES = span(Phase.DRAW, Phase.FLUX) | {Phase.VORTEX}

SITUATIONS: dict[int, str] = {
    Phase.PLACE: "a Land is laid on the Shard",
    Phase.BACKS: "a Land's back is turned",
    Phase.CARD: "an action card is turned up",
    Phase.DRAW: "{who} draws an ability",
    Phase.LOOK: "{who} looks at the card from the swap",
    Phase.KEEP: "{who} must keep one of the abilities on offer",
    Phase.ARRIVE: "{who} must descend onto the Shard",
    Phase.SYMBIOSIS: "{who} may swap abilities with a teammate",
    Phase.ACTION: "{who} must take an action",
    Phase.DISGORGE: "{who} may disgorge another tile",
    Phase.TARGETED: "{who} is the target of {actor}, and may reveal",
    Phase.BYSTANDER: "{who} may use a power before {actor} fights {defender}",
    Phase.COMMIT: "{who} may overpower or boost in {actor}'s attack on {defender}",
    Phase.READY: "{who} may use a power before rolling",
    Phase.COMBAT_ROLL: "{who} rolls a combat die",
    Phase.REROLL: "{who} may use a power on the rolls",
    Phase.KNOCKBACK: "{who} lost by {margin}, and may change the knockback",
    Phase.SPOILS: "{who} beat {defender} by {margin}, and must choose the spoils",
    Phase.PICK: "{who} must pick a tile from {defender}'s gullet",
    Phase.RAID_ROLL: "{who} rolls to raid {owner}'s vault for {points}",
    Phase.RAID_REROLL: "{who} may use a power on the failed raid",
    Phase.LOOT: "{who} may take Land worth up to {points} from {owner}'s vault",
    Phase.PULL: "{who} must choose which frog the raid brings closer",
    Phase.DRIFT: "{who} may drift one dimension, or pass to roll",
    Phase.RETURN_ROLL: "{who} rolls to return",
    Phase.DISCARD: "{who} may discard set-aside cards to draw more abilities",
    Phase.ENTER: "{who} has returned, and may descend or stay in the Aether",
    Phase.TURN_END: "{who} may use set-aside cards or a power as the turn ends",
    Phase.FLUX: "{who} must answer the Aether Flux",
    Phase.SPLINTER: "a Splinter card is drawn",
    Phase.BARREN: "a Barren's back is turned",
    Phase.VORTEX: "{who} is swept onto the Shard by a Vortex",
}

# What it means to pass, where that is not simply to do nothing.
PASSES: dict[int, str] = {
    Phase.ARRIVE: "stays in the Aether",
    Phase.ACTION: "takes no further action",
    Phase.DISGORGE: "stops disgorging",
    Phase.COMMIT: "commits no Oomph",
    Phase.READY: "is ready to roll",
    Phase.REROLL: "stands by the roll",
    Phase.KNOCKBACK: "takes the knockback",
    Phase.SPOILS: "takes no spoils",
    Phase.RAID_REROLL: "accepts that the raid has failed",
    Phase.LOOT: "takes no more Land",
    Phase.DRIFT: "chooses to roll",
    Phase.DISCARD: "keeps the set-aside cards",
    Phase.ENTER: "stays in the Aether",
    Phase.VORTEX: "stays in the Aether",
}
