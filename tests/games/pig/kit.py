SETUPS = [{}, {"target": 20, "horizon": 15}, {"target": 1000, "horizon": 60}]
AGREEMENT_GAMES = 40


def pieces(position):
    """Pig has no pieces but the two score sheets."""
    return len(position.scores)
