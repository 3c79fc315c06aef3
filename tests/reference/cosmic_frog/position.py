"""The table, written out as the fields of a CosmicFrogPosition.

A long comparison builds millions of these, so parts are cached and empty fields are left out.
"""

from functools import cache

from tests.reference.cosmic_frog.terrain import reading_order

WAIVABLE = ("toll", "steadfast", "evade", "nullify", "combat_bonus", "pick")


def describe(table, question):
    return {
        "phase": enum("phase", question.phase),
        "turn": seat(table.turn),
        "subject": seat(question.subject),
        "frogs": [describe_frog(frog) for frog in table.frogs],
        "shard": [describe_ground(spot, tuple(lands)) for spot, lands in table.shard.items()],
        "vaults": [
            {"slots": [{"lands": top_down(tuple(slot))} if slot else {} for slot in vault.slots]}
            for vault in table.vaults
        ],
        "fractures": table.turned_barrens["fracture"],
        "quakes": table.turned_barrens["quake"],
        "vortexes": table.turned_barrens["vortex"],
        "flux_in_deck": "flux" in table.events_in_deck,
        "splinter_in_deck": "splinter" in table.events_in_deck,
        "struck": [spot._asdict() for spot in reading_order(table.struck)],
        "ability_deck": [describe_card(card) for card in table.ability_deck],
        "offer": [describe_card(card) for card in table.offer],
        "draws": table.draws,
        "first_action": enum("kind", table.first_action),
        "queue": [frog.seat for frog in table.queue],
        "action": table.action and describe_action(table.action),
        "combat": table.combat and describe_combat(table.combat),
        "raid": table.raid and vars(table.raid) | {"vault": table.vaults.index(table.raid.vault)},
        "upheaval": table.upheaval and dict(vars(table.upheaval)),
        "aim": table.aim and {"power": enum("name", table.aim.verb), "target": table.aim.what.seat},
        "rounds": table.rounds,
    }


@cache
def enum(prefix, name):
    return f"{prefix}_{name or 'unspecified'}".upper()


def seat(frog):
    return frog.seat if frog else None


@cache
def top_down(tiles):
    return [
        {field: enum(field, name) for field, name in tile._asdict().items() if name}
        for tile in reversed(tiles)
    ]


@cache
def describe_ground(spot, lands):
    return {"hex": spot._asdict()} | ({"lands": top_down(lands)} if lands else {})


def describe_card(card):
    return {"ability": enum("ability", card.ability or "unknown"), "seen_by": sorted(card.seen_by)}


def describe_frog(frog):
    return {
        "place": enum("place", frog.place),
        "hex": frog.hex and frog.hex._asdict(),
        "dimension": frog.dimension,
        "oomph": frog.oomph,
        "gullet": top_down(tuple(frog.gullet)),
        "card": frog.card and describe_card(frog.card),
        "face_up": frog.face_up,
        "action_cards": frog.action_cards,
        "set_aside": frog.set_aside,
        "spent": frog.spent,
        "drained": frog.drained,
        "dormant": frog.dormant,
        "waived": [enum("name", power) for power in WAIVABLE if power in frog.waived],
    }


def describe_action(action):
    return {
        "frog": action.frog.seat,
        "slot": enum("slot", action.slot),
        "blinked": action.blinked,
        "puppet": seat(action.puppet),
        "allowance": action.allowance,
    }


def describe_side(side):
    return {
        "overpower": side.overpower,
        "boost": side.boost,
        "mimic": side.mimic,
        "dice": list(side.dice),
    }


def describe_combat(combat):
    return vars(combat) | {
        "defender": combat.defence.frog.seat,
        "direction": enum("direction", combat.direction),
        "attack": describe_side(combat.attack),
        "defence": describe_side(combat.defence),
    }
