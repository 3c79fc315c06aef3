"""The fixed positions that a benchmark runs on."""

import random

from frogai._dealer import Dealer
from frogai._game import Game
from frogai._hint import suggest
from frogai._state import State

_STAGES = {"opening": 0.0, "middle": 0.5, "late": 0.85}  # how far through the game


def staged_positions(game: Game) -> dict[str, State]:
    """Three moments of one seeded game between `greedy` bots. Each starts a turn with a choice."""
    luck = random.Random(1)
    dealer = Dealer(1)
    state = game.new_state()
    dealer.settle(state)
    turns = []
    while not state.is_over:
        if len(game._engine.search_moves_of(state._data)) > 1:
            turns.append(state.copy())
        for move in suggest(state.view(state.player), "greedy", seed=luck.getrandbits(32)).turn:
            state.apply(move)
        dealer.settle(state)
    return {stage: turns[int(part * len(turns))] for stage, part in _STAGES.items() if turns}
