from collections import Counter

from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad as Pad

_FEW_COINS = {"player_coins": [2, 2], "neutral_coins": [1, 3, 7]}
_CROWDED = {"player_coins": [7, 1, 6], "neutral_coins": [1, 2, 3, 4, 5] * 4}

SETUPS = [
    {},
    {"turn_cap": 60, "random_layout": True, "share_squares": True},
    {"turn_cap": 60, "slide_under_frog": False, "chain_on_rival_symbols": True},
    {"turn_cap": 80, "chain_on_blanks": False, "components": _FEW_COINS},
    {"turn_cap": 15, "random_layout": True, "components": _CROWDED},
    {"turn_cap": 60, "repetition_draw": True, "first_player": 1},
    {"turn_cap": 60, "repetition_draw": True, "frog_must_move": True, "random_layout": True},
]
AGREEMENT_GAMES = 28


def pieces(position):
    """The coins in the pond, and those still in hand while their round of placing is to come."""
    components = position.setup.components
    counts = Counter((pad.kind, pad.colour) for pad in position.pads)
    for kind, colours, coins, placed_in in [
        (Pad.KIND_PLAYER, (0, 1), len(components.player_coins), position.PHASE_PLACE_RIVAL),
        (Pad.KIND_NEUTRAL, (0,), len(components.neutral_coins), position.PHASE_PLACE_NEUTRAL),
        (Pad.KIND_HOME, (0, 1), 1, position.PHASE_PLACE_HOME),
    ]:
        for colour in colours:
            if position.phase <= placed_in:
                counts[kind, colour] = max(counts[kind, colour], coins)
    return counts
