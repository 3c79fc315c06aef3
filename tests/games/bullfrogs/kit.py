from collections import Counter

_FEW_FROGS = {"frogs": 4, "bullfrogs": 1}
_ODD_BOX = {
    "deck": [
        {"actions": 6, "spaces": 2, "points": 20, "copies": 4},
        {"actions": 3, "spaces": 3, "points": 0, "copies": 3},
        {"actions": 1, "spaces": 8, "points": 7, "copies": 2},
    ],
    "starting_pad_spaces": 2,
    "starting_pad_points": 1,
    "frogs": 16,
    "bullfrogs": 4,
}

SETUPS = [
    {},
    {"players": 3},
    {"players": 4},
    {"players": 1},
    {"players": 2, "early_redeploy": True, "components": _FEW_FROGS},
    {"players": 3, "components": _ODD_BOX},
    {"players": 1, "components": {**_ODD_BOX, "frogs": 3, "action_die": [3, 3, 1]}},
    {"players": 3, "first_player": 2},
]
AGREEMENT_GAMES = 208


def pieces(position):
    counts = Counter()
    for colour, player in enumerate(position.players):
        counts["frogs", colour] += player.frogs
        counts["bullfrogs", colour] += player.bullfrogs + player.lost_bullfrogs
        counts["cards"] += len(player.hand) + player.draw_pile + len(player.score_pile)
    counts["cards"] += len(position.pads) + len(position.discarded)
    for group in [*position.log, *(group for pad in position.pads for group in pad.pieces)]:
        counts["frogs", group.colour] += group.frogs
        counts["bullfrogs", group.colour] += group.bullfrogs
    return counts
