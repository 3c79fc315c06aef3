"""Small endgames, solved by enumeration."""

import functools

import pytest

import frogai
from frogai._model import registry
from frogai._model.internals import data_of, engine_of
from frogai.v1.pig_pb2 import PigPosition
from tests import kits
from tests.search import naive

BOTS = [
    "mcts",
    "mcts:eval=rollout",
    "graph:eval=heuristic,finish=on",
    "pimc",
    "expectimax:samples=all",
]
SMALL_BULLFROGS = {
    "deck": [{"actions": 1, "spaces": 2, "points": 3, "copies": 4}],
    "starting_pad_spaces": 2,
    "starting_pad_points": 2,
    "frogs": 2,
    "bullfrogs": 0,
}


def after(state, turn):
    state = state.copy()
    for move in turn:
        state.apply(move)
    return state


@functools.cache
def bullfrogs_endgames():
    """Positions just after the last card but one is played, each with the values of its moves."""
    game = frogai.load_game("bullfrogs", components=SMALL_BULLFROGS)
    found = []
    for seed in (0, 23, 49, 68, 93, 119):  # games whose last two turns have small trees
        steps = list(kits.play(game, seed))
        plays = [step for step, (_, move) in enumerate(steps[:-1]) if move.text.startswith("play")]
        state = steps[plays[-2] + 1][0]
        values = {naive.exact_payoff(after(state, [move]), 0) for move in state.legal_moves()}
        found.append((state, values))
    return found


@pytest.mark.parametrize("bot", BOTS)
def test_the_best_turn_of_a_bullfrogs_endgame_is_found(bot):
    close = [(state, max(values)) for state, values in bullfrogs_endgames() if len(values) > 1]
    assert len(close) >= 3
    for state, value in close:
        hint = frogai.suggest(state.view(0), bot, simulations=50_000, depth=30, seed=1)
        assert naive.exact_payoff(after(state, hint.turn), 0) == value
        if value == 1:
            assert hint.value == 1


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("scores", "total", "best"), [([0, 9], 8, "roll"), ([0, 0], 9, "roll"), ([7, 2], 0, "roll")]
)
def test_the_best_move_of_a_pig_endgame_is_found(bot, scores, total, best):
    game = frogai.load_game("pig", target=10, horizon=12)
    state = game.state_from(PigPosition(scores=scores, turn_total=total))
    values = {
        move.text: naive.exact_payoff(after(state, [move]), 0) for move in state.legal_moves()
    }
    assert max(values, key=values.get) == best
    hint = frogai.suggest(state.view(0), bot, simulations=40_000, depth=12, seed=1)
    assert hint.turn[0].text == best
    assert hint.value == pytest.approx(values[best], abs=0.05)


def turn_tree(state):
    """The number of moves in the tree of a turn, and whether one line of it wins outright."""
    engine, seat = engine_of(state.game), state.player
    worlds, wins = [data_of(state)], False
    for world in worlds:
        if engine.player_of(world) == seat and len(worlds) < 20_000:
            worlds += [engine.after(world, move) for move in engine.moves_of(world)]
        elif engine.player_of(world) == frogai.NOBODY:
            wins |= engine.payoffs_of(world)[seat] == engine.max_payoff
    return len(worlds) - 1, wins and len(worlds) < 20_000


@pytest.mark.parametrize("evaluation", ["rollout", "heuristic", "learned"])
def test_a_win_this_turn_is_found_when_the_budget_covers_the_turn(evaluation):
    tried = 0
    for name in registry.NAMES:
        if evaluation == "learned" and not kits.is_trainable(kits.load(name)):
            continue
        for seed in range(4):
            *earlier, (last, _), _ = kits.play(kits.load(name), seed, greed=1.0)
            while earlier and earlier[-1][0].player == last.player:
                last = earlier.pop()[0]
            if last.player < 0 or engine_of(last.game).secrets_remain(data_of(last)):
                continue
            size, wins = turn_tree(last)
            if wins:
                tried += 1
                view = last.view(last.player)
                hint = frogai.suggest(view, f"mcts:eval={evaluation}", simulations=size, seed=seed)
                assert after(last, hint.turn).payoffs()[last.player] == hint.value == 1
                assert hint.report.stop_reason == "solved"
    assert tried >= 4


def test_a_lost_game_is_proved_lost():
    lost = [state for state, values in bullfrogs_endgames() if values == {0}]
    assert lost
    for state in lost:
        assert frogai.suggest(state.view(0), "mcts", simulations=50_000, seed=1).value == 0
