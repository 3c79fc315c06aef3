"""In the shell game a bot that peeked would always win. None may do better than a guess."""

import random

import pytest

import frogai
from _frogai.games.shell_game import ShellGame, ShellMove
from _frogai.search.evaluator import Evaluator
from frogai._bots.builtin import resolve_bot
from frogai._search.budget import Budget
from frogai._search.interface import Problem

BOTS = ["random", "greedy", "best", "mcts", "mcts:eval=rollout", "pimc", "expectimax"]


@pytest.fixture(params=[(True, True), (True, False), (False, True), (False, False)], ids=str)
def engine(request):
    return ShellGame(*request.param)


def plan(engine, world, bot, seed, simulations):
    # Any game's `best` is one of the other bots; the toy borrows Bullfrogs' choice.
    limits = frogai.Limits(simulations=simulations, depth=4)
    player = resolve_bot(frogai.load_game("bullfrogs"), bot, limits)
    problem = Problem(Evaluator(engine, 0), engine.view_of(world, 0), seed, candidates=2)
    return player.plan(problem, Budget(player.limits, frogai.Stop())).lines


def hide(engine, world, pea):
    return world if engine.player_of(world) == 0 else engine.after(world, pea)


@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_finds_the_pea_more_often_than_chance(engine, bot):
    peas = random.Random(1).choices([ShellMove.LEFT, ShellMove.RIGHT], k=200)
    found = 0
    for seed, pea in enumerate(peas):
        world = engine.after(hide(engine, engine.initial(), pea), ShellMove.GAMBLE)
        found += plan(engine, hide(engine, world, pea), bot, seed, 50)[0].turn == [pea]
    assert 75 <= found <= 125


@pytest.mark.parametrize("bot", ["mcts", "mcts:eval=rollout", "graph:eval=heuristic,finish=on"])
def test_the_tree_does_not_count_on_seeing_a_rivals_secret(engine, bot):
    world = hide(engine, engine.initial(), ShellMove.LEFT)
    best, gamble = plan(engine, world, f"{bot}{',' if ':' in bot else ':'}exploration=3", 1, 20_000)
    assert best.turn == [ShellMove.WALK_AWAY]
    assert best.value == pytest.approx(0.7)
    assert gamble.value == pytest.approx(0.5, abs=0.05)
