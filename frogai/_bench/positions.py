"""The fixed positions that a benchmark runs on."""

import random

from frogai._analysis.hint import suggest
from frogai._base.errors import require
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of
from frogai._model.state import State

_STAGES = {"opening": (0.0, 0.1), "middle": (0.4, 0.6), "late": (0.75, 0.9)}  # parts of the game


def _choices(state: State) -> int:
    return len(engine_of(state.game).search_moves_of(data_of(state)))


def decisions(game: Game) -> list[State]:
    """The turns that start with a choice, in one seeded game between `greedy` bots."""
    luck = random.Random(1)
    dealer = Dealer(1)
    state = game.new_state()
    dealer.settle(state)
    turns = []
    while not state.is_over:
        if _choices(state) > 1:
            turns.append(state.copy())
        for move in suggest(state.view(state.player), "greedy", seed=luck.getrandbits(32)).turn:
            state.apply(move)
        dealer.settle(state)
    require(turns, "", "this game never offers a choice, so there is nothing to search")
    return turns


def staged_positions(turns: list[State]) -> dict[str, State]:
    """The widest choice in each stage of a game, since many turns are only a yes or a no."""
    return {
        stage: max(turns[int(start * len(turns)) : int(end * len(turns)) + 1], key=_choices)
        for stage, (start, end) in _STAGES.items()
    }
