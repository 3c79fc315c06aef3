"""What the shared tests need to know of each game, and the seeded games that they play.

Every registered game has tests/games/<game>/kit.py, which defines:

    SETUPS            load_game's keywords for each player count and option, the default first
    AGREEMENT_GAMES   how many games the test suite compares with the reference rules
    pieces(position)  a value that no move changes, counted from the position message of a state

It may also define play_steered(game, seed), a `play` that seeks out rare rules.
Beside it is signature.json, which `make signatures GAME=...` writes.
"""

import functools
import importlib
import random

import frogai
from frogai._model import registry
from frogai._model.internals import engine_of


def kit(name):
    return importlib.import_module(f"tests.games.{name.replace('-', '_')}.kit")


def reference_type(name):
    return importlib.import_module(f"tests.reference.{name.replace('-', '_')}").Reference


def setups():
    """Every game's name with the index of each of its setups."""
    return [(name, index) for name in registry.NAMES for index in range(len(kit(name).SETUPS))]


def load(name, index=0):
    return frogai.load_game(name, **kit(name).SETUPS[index])


def example_state(name):
    """A world that fits the example position."""
    record = frogai.load_example(name)
    return record.game.view_from(record.to_position()).sample(1)


def play(game, seed, greed=0.0):
    """Yields each unfinished state of a seeded game with the move to be played, then the finished
    state with None. `greed` is the chance that `greedy` plays the rest of a turn."""
    chooser = random.Random(seed)
    dealer = frogai.Dealer(seed)
    state = game.new_state()
    planned = []
    while not state.is_over:
        if state.player == frogai.CHANCE:
            planned = [dealer.draw(state)]
        elif not planned and chooser.random() < greed:
            view = state.view(state.player)
            planned = list(frogai.suggest(view, "greedy", seed=chooser.getrandbits(32)).turn)
        move = planned.pop(0) if planned else chooser.choice(state.legal_moves())
        yield state.copy(), move
        state.apply(move)
    yield state, None


@functools.cache
def history(name, index):
    """One whole game under a setup: random for the odd ones, and half greedy for the even."""
    return list(play(load(name, index), seed=index, greed=0.0 if index % 2 else 0.5))


def moments(name, index, count):
    """About `count` of the states in `history`, in order."""
    steps = history(name, index)
    picked = random.Random(index).sample(range(len(steps)), min(count, len(steps)))
    return [steps[step] for step in sorted({0, len(steps) - 1, *picked})]


def decisions(name, index, count):
    """At most `count` states in which a seat decides."""
    states = [state for state, _ in history(name, index) if state.player >= 0]
    return random.Random(index).sample(states, min(count, len(states)))


def is_trainable(game):
    return engine_of(game).feature_count > 0
