import random

import pyspiel
import pytest

import frogai
from frogai import games, openspiel
from tests import kits


@pytest.mark.parametrize("name", games.NAMES)
def test_each_game_loads_by_name_and_passes_the_random_simulation_test(name):
    game = pyspiel.load_game(f"frogai_{name.replace('-', '_')}")
    assert game.num_players() == kits.load(name).players
    # The test draws the board many times a move, so it gets the setup with the shortest games.
    setups = range(len(kits.kit(name).SETUPS))
    brief = kits.load(name, min(setups, key=lambda index: len(kits.history(name, index))))
    pyspiel.random_sim_test(openspiel.load_game(brief), num_sims=1, serialize=False, verbose=False)


def test_a_state_survives_serialisation():
    game = pyspiel.load_game("frogai_bullfrogs(players=3)")
    assert game.num_players() == 3
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", games.NAMES)
def test_ismcts_gives_a_legal_move_that_repeats_for_its_seed(name):
    state = kits.example_state(name)
    view, limits = state.view(state.player), frogai.Limits(simulations=3)
    (move,) = openspiel.IsmctsBot().suggest(view, limits, 1)
    assert move in state.legal_moves()
    assert openspiel.IsmctsBot().suggest(view, limits, 1) == [move]


def _leduc_text(state, action):
    if state.is_chance_node():
        return "deal " + ("jack", "queen", "king")[action // 2]
    return state.action_to_string(action).lower()


def _pig_text(state, action):
    return str(action + 1) if state.is_chance_node() else ("roll", "hold")[action]


@pytest.mark.parametrize(
    ("theirs", "ours", "text_of", "scale"),
    [
        ("leduc_poker", frogai.load_game("leduc-poker"), _leduc_text, lambda payoff: payoff),
        ("pig", frogai.load_game("pig"), _pig_text, lambda payoff: 2 * payoff - 1),
        (
            "pig(winscore=10,horizon=9)",
            frogai.load_game("pig", target=10, horizon=9),
            _pig_text,
            lambda payoff: 2 * payoff - 1,
        ),
    ],
    ids=["leduc", "pig", "short pig"],
)
def test_the_yardsticks_have_openspiels_rules(theirs, ours, text_of, scale):
    chooser = random.Random(1)
    for _ in range(100):
        peer, state = pyspiel.load_game(theirs).new_initial_state(), ours.new_state()
        while not peer.is_terminal():
            assert peer.current_player() == state.player
            texts = {text_of(peer, action) for action in peer.legal_actions()}
            assert texts == {move.text for move in state.legal_moves()}
            action = chooser.choice(peer.legal_actions())
            state.apply(text_of(peer, action))
            peer.apply_action(action)
        frogai.Dealer(1).settle(state)  # the showdown
        assert [scale(payoff) for payoff in state.payoffs()] == peer.returns()
