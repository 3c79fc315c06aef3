from collections import Counter

SETUPS = [{}]
AGREEMENT_GAMES = 300


def pieces(position):
    """The deck is implicit, so it is whole unless a rank has been dealt too often."""
    return {rank: max(2, Counter(position.cards)[rank]) for rank in (1, 2, 3)}
