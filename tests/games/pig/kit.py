SETUPS = [{}, {"target": 20, "horizon": 15}]
AGREEMENT_GAMES = 40


def pieces(position):
    """Pig has no pieces but the two score sheets."""
    return len(position.scores)
