import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import frogai
from frogai import games
from frogai.pettingzoo import env
from tests import kits


def play(environment, seed=None):
    """Each step's agent, tensor and reward, in a game of random actions."""
    environment.reset(seed=seed)
    chooser, steps = random.Random(1), []
    for agent in environment.agent_iter():
        seen, reward, terminated, truncated, _ = environment.last()
        is_over = terminated or truncated
        assert environment.observation_space(agent).contains(seen)
        steps.append((agent, seen["observation"].tobytes(), reward))
        environment.step(None if is_over else chooser.choice(np.flatnonzero(seen["action_mask"])))
    return steps


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize(
    ("name", "players"), [*((name, None) for name in games.NAMES), ("bullfrogs", 1)]
)
def test_each_game_passes_pettingzoos_own_tests(name, players):
    api_test(env(name, players), num_cycles=200)
    seed_test(lambda: env(name, players), num_cycles=50)


@pytest.mark.parametrize(("name", "players"), [("bullfrogs", 3), ("bullfrogs", 1), ("pig", 2)])
def test_each_agent_is_rewarded_once_with_its_payoff(name, players):
    environment = env(name, players=players)
    steps = play(environment, seed=1)
    payoffs = environment.view("player_0").payoffs()
    assert [reward for _, _, reward in steps] == [0] * (len(steps) - players) + payoffs
    assert [agent for agent, _, _ in steps[-players:]] == environment.possible_agents


def test_a_seed_settles_a_run_of_games_that_differ():
    one, other = env("bullfrogs"), env(kits.load("bullfrogs"))
    first, second = play(one, seed=7), play(one)
    assert [first, second] == [play(other, seed=7), play(other)]
    assert first != second


def test_copies_of_an_unseeded_environment_deal_different_games():
    original = env("bullfrogs")
    copies = [original, copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    assert len({tuple(play(each)) for each in copies}) == 3


@pytest.mark.parametrize(
    ("name", "options", "is_capped"),
    [("froggy-bottom", {"turn_cap": 2}, True), ("bullfrogs", {}, False)],
)
def test_a_turn_cap_truncates_and_the_rules_terminate(name, options, is_capped):
    environment = env(name, **options)
    environment.reset(seed=1)
    while not (view := environment.view(environment.agent_selection)).is_over:
        environment.step(view.action_mask().argmax())
    assert set(environment.truncations.values()) == {is_capped}
    assert set(environment.terminations.values()) == {not is_capped}


def test_an_illegal_action_is_refused_and_changes_nothing():
    environment = env("leduc-poker")
    environment.reset(seed=1)
    before = environment.view("player_0")
    for action in (0, -1, 3):
        with pytest.raises(frogai.IllegalMoveError, match=f"action {action} is not legal"):
            environment.step(action)
    assert environment.view("player_0") == before


def test_a_drawing_is_of_the_selected_agents_view(capsys):
    quiet, shown = (env("bullfrogs", render_mode=mode) for mode in ("ansi", "human"))
    quiet.reset(seed=1)
    shown.reset(seed=1)
    assert capsys.readouterr().out == f"{quiet.render()}\n" == f"{quiet.view('player_0')}\n"


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        ("pig", {"render_mode": "rgb_array"}, "render_mode"),
        ("pig", {"targt": 5}, "target"),
        (kits.load("pig"), {"target": 5}, "has its setup already"),
    ],
)
def test_bad_arguments_are_named(game, arguments, cause):
    with pytest.raises(frogai.InvalidInputError, match=cause):
        env(game, **arguments)
