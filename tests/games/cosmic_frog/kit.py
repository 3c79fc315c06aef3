import random
from collections import Counter, defaultdict
from itertools import cycle

import frogai
from frogai._model.game import game_for
from frogai.v1.cosmic_frog_pb2 import CosmicFrogComponents, CosmicFrogPower

ABILITIES = [field.name for field in CosmicFrogComponents.Abilities.DESCRIPTOR.fields]
POWERS = list(range(CosmicFrogPower.NAME_BLINK, CosmicFrogPower.NAME_PICK + 1))

# Every card has eight powers, so that powers meet which no printed card brings together.
CROWDED_CARDS = {
    ability: {
        "shard_die": ("white", "yellow", "red")[card % 3],
        "powers": [
            {"name": POWERS[(5 * card + (card + 1) * place) % len(POWERS)], "amount": 1 + card % 3}
            for place in range(8)
        ],
    }
    for card, ability in enumerate(ABILITIES)
}

# Every power that has an amount has a price as well, and a swap is free.
PRICED_CARDS = {
    ability: {"powers": [{"name": name, "amount": 2, "price": 1} for name in measured] + others}
    for ability, (measured, others) in zip(
        ABILITIES,
        cycle(
            [
                (
                    ["toll", "evade", "steadfast", "plunder", "drain"],
                    [{"name": "pick", "price": 1}],
                ),
                (["combat_bonus", "possess", "flux_feed", "defer"], [{"name": "swap"}]),
                (
                    ["consume", "combat_reward", "aether_reward", "shard_siphon", "repeat"],
                    [{"name": "nullify", "amount": 1}, {"name": "eat_barrens", "price": 1}],
                ),
            ]
        ),
    )
}

SETUPS = [
    {},
    {"players": 3, "length": "shorter", "land_backs": "hidden", "bounce_back": True},
    {"teams": [0, 1, 0, 1], "symbiotic_teammates": True, "quakes": 2, "vortexes": 2},
    {
        "players": 5,
        "length": "longer",
        "land_backs": "open",
        "aether_surge": True,
        "dimensional_decisions": True,
        "knockback_resistance": True,
        "blocked_knockback_holds": False,
        "fresh_set_aside_actions": True,
        "short_diagonals": False,
    },
    {
        "players": 6,
        "length": "shorter",
        "teams": [1, 0, 1, 2, 0, 1],
        "symbiotic_teammates": True,
        "teammates_see_abilities": False,
        "ask_bystanders": True,
        "vortexes": 4,
    },
    {"players": 3, "dimensional_decisions": True, "components": {"abilities": CROWDED_CARDS}},
    {"knockback_resistance": True, "round_cap": 4, "components": {"abilities": PRICED_CARDS}},
]
AGREEMENT_GAMES = 16


def first_edition(players, **keywords):
    """A game under the rules that only replay records."""
    setup = frogai.load_game("cosmic-frog", players, **keywords).setup
    setup.options.edition = 1
    return game_for("cosmic-frog", setup, played=True)


def pieces(position):
    """Tiles leave the game for good, so only the ability cards can be counted."""
    held = sum(frog.HasField("card") for frog in position.frogs)
    return Counter(abilities=held + len(position.offer) + len(position.ability_deck))


# How much likelier than others a kind of move is. Fractures come only when nothing else can.
APPETITES = {
    **dict.fromkeys(("attack", "raid", "take", "disgorge", "possess", "spit", "harvest"), 6),
    **dict.fromkeys(("leap", "slipstream", "land", "pass", "return", "punch"), 0.3),
    "barren fracture": 1e-9,
}


def play_steered(game, seed):
    """Like kits.play, but it chooses a kind of move before it chooses a move."""
    chooser = random.Random(seed)
    state = game.new_state()
    while not state.is_over:
        kinds = defaultdict(list)
        for move in sorted(state.legal_moves(), key=str):
            kinds[move.text if move.text in APPETITES else move.text.split()[0]].append(move)
        [kind] = chooser.choices(list(kinds), [APPETITES.get(kind, 1) for kind in kinds])
        move = chooser.choice(kinds[kind])
        yield state.copy(), move
        state.apply(move)
    yield state, None
