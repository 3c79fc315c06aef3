"""The fixed positions that a benchmark runs on."""

import random

from frogai._analysis.hint import suggest
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of
from frogai._model.state import State

_STAGES = {"opening": 0.0, "middle": 0.5, "late": 0.85}  # how far through the game


def staged_positions(game: Game) -> dict[str, State]:
    """Three moments of one seeded game between `greedy` bots. Each starts a turn with a choice."""
    luck = random.Random(1)
    dealer = Dealer(1)
    state = game.new_state()
    dealer.settle(state)
    turns = []
    while not state.is_over:
        if len(engine_of(game).search_moves_of(data_of(state))) > 1:
            turns.append(state.copy())
        for move in suggest(state.view(state.player), "greedy", seed=luck.getrandbits(32)).turn:
            state.apply(move)
        dealer.settle(state)
    return {stage: turns[int(part * len(turns))] for stage, part in _STAGES.items() if turns}
