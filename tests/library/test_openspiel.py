import pickle
import random

import pyspiel
import pytest
from open_spiel.python import policy, rl_environment
from open_spiel.python.algorithms import exploitability, get_all_states
from open_spiel.python.observation import make_observation

import frogai
from frogai import games, openspiel
from frogai._model.internals import data_of
from tests import kits

KINDS = pyspiel.GameType
PUBLIC = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)


def load(name, parameters=""):
    return pyspiel.load_game(f"frogai_{name.replace('-', '_')}({parameters})")


def briefest(name):
    """The setup with the shortest game, for tests that do much at each move."""
    setups = range(len(kits.kit(name).SETUPS))
    return kits.load(name, min(setups, key=lambda index: len(kits.history(name, index))))


def after(game, *moves):
    state = game.new_initial_state()
    for text in moves:
        texts = {state.action_to_string(action): action for action in state.legal_actions()}
        state.apply_action(texts[text])
    return state


@pytest.mark.parametrize("name", games.NAMES)
def test_each_game_loads_by_name_and_passes_the_random_simulation_test(name):
    assert load(name).num_players() == kits.load(name).players
    game = openspiel.load_game(briefest(name))
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("name", games.NAMES)
def test_the_learning_environment_plays_with_the_views_own_actions_and_tensors(name):
    environment = rl_environment.Environment(openspiel.load_game(briefest(name)))
    environment.seed(1)
    chooser, step = random.Random(1), environment.reset()
    while not step.last():
        seat, state = step.current_player(), environment.get_state
        view = state.state.view(seat)
        assert step.observations["info_state"][seat] == view.tensor().tolist()
        assert step.observations["legal_actions"][seat] == view.action_mask().nonzero()[0].tolist()
        action = chooser.choice(step.observations["legal_actions"][seat])
        assert state.action_to_string(action) == view.move_of(action).text
        step = environment.step([action])
    assert step.rewards == environment.get_state.state.payoffs()
    assert environment.action_spec()["num_actions"] == view.game.action_count


def test_actions_are_fixed_and_stay_so_when_stored():
    game = load("bullfrogs")
    assert str(openspiel.load_game(game.game)) == "frogai_bullfrogs(players=2)"
    for again in (load("bullfrogs", "actions=fixed"), pickle.loads(pickle.dumps(game))):
        assert again.num_distinct_actions() == game.game.action_count
        assert again.observation_tensor_shape() == list(game.game.tensor_shape)
    with pytest.raises(frogai.InvalidInputError, match="actions"):
        load("pig", "actions=index")


@pytest.mark.parametrize("dealt", [[], ["deal king", "deal jack"]], ids=["chance", "seat"])
@pytest.mark.parametrize("action", [-2, 3])
def test_an_action_that_is_not_legal_is_refused_and_changes_nothing(dealt, action):
    state = after(load("leduc-poker"), *dealt)
    before = state.state.copy()
    with pytest.raises(frogai.IllegalMoveError, match=f"action {action} is not legal"):
        state.apply_action(action)
    assert (state.state, len(state.history())) == (before, len(dealt))


def test_every_state_of_a_game_survives_serialisation():
    game = load("bullfrogs", "players=3,early_redeploy=True")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "index"), kits.setups())
def test_serialisation_keeps_options_and_components(name, index):
    ours = kits.load(name, index)
    game = openspiel.load_game(ours)
    state = game.new_initial_state()
    for _ in range(10):
        state.apply_action(state.legal_actions()[-1])
        if state.is_terminal():
            break
    game_again, state_again = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(game, state)
    )
    assert game_again.game == pyspiel.load_game(str(game)).game == ours
    assert pickle.loads(pickle.dumps(game)).game == ours
    assert (state_again.state, state_again.history()) == (state.state, state.history())
    assert state_again.information_state_string(0) == state.information_state_string(0)


def test_options_are_parameters_and_components_travel_with_them():
    assert load("pig", "target=20").game == frogai.load_game("pig", target=20)
    assert load("cosmic-frog", "players=4,teams=[0 1 0 1]").game.sides == (0, 1, 0, 1)
    fewer = frogai.load_game("bullfrogs", components={"frogs": 9})
    assert pyspiel.load_game(str(openspiel.load_game(fewer))).game == fewer
    with pytest.raises(frogai.InvalidInputError, match="components"):
        load("bullfrogs", "components=nonsense")


@pytest.mark.parametrize(
    ("name", "parameters", "utility", "information"),
    [
        ("leduc-poker", "", "ZERO_SUM", "IMPERFECT"),
        ("pig", "", "CONSTANT_SUM", "PERFECT"),
        ("bullfrogs", "players=3", "CONSTANT_SUM", "IMPERFECT"),
        ("bullfrogs", "players=1", "GENERAL_SUM", "PERFECT"),
        ("cosmic-frog", "", "CONSTANT_SUM", "IMPERFECT"),
        ("froggy-bottom", "", "CONSTANT_SUM", "PERFECT"),
        ("jumping-frog", "", "CONSTANT_SUM", "PERFECT"),
    ],
)
def test_each_setup_is_declared_as_it_is(name, parameters, utility, information):
    declared = load(name, parameters).get_type()
    assert declared.utility == getattr(KINDS.Utility, utility)
    assert declared.information == getattr(KINDS.Information, f"{information}_INFORMATION")


@pytest.mark.parametrize(("name", "index"), kits.setups())
def test_what_is_declared_holds_in_a_whole_game(name, index):
    ours = kits.load(name, index)
    game, (*steps, (end, _)) = openspiel.load_game(ours), kits.history(name, index)
    has_luck = any(state.player == frogai.CHANCE for state, _ in steps)
    has_secrets = any(
        data_of(state.view(seat)) != data_of(state)
        for state, _ in steps[:200]
        for seat in range(ours.players)
    )
    declared = game.get_type()
    assert has_luck == (declared.chance_mode != KINDS.ChanceMode.DETERMINISTIC)
    assert has_secrets == (declared.information == KINDS.Information.IMPERFECT_INFORMATION)
    if declared.utility != KINDS.Utility.GENERAL_SUM:
        assert sum(end.payoffs()) == pytest.approx(game.utility_sum())


def test_uniform_leduc_is_as_exploitable_as_openspiels_own():
    ours, theirs = load("leduc-poker"), pyspiel.load_game("leduc_poker")
    found = exploitability.exploitability(ours, policy.UniformRandomPolicy(ours))
    assert found == pytest.approx(
        pyspiel.exploitability(theirs, pyspiel.UniformRandomPolicy(theirs))
    )
    states = get_all_states.get_all_states(ours, include_terminals=False).values()
    assert len({state.information_state_string() for state in states}) == 288


def test_a_public_observation_shows_no_private_card_and_a_private_one_is_not_offered():
    game = load("leduc-poker")
    one, other = after(game, "deal king", "deal jack"), after(game, "deal queen", "deal jack")
    public = make_observation(game, PUBLIC)
    assert public.string_from(one, 0) == public.string_from(other, 0)
    assert public.string_from(one, 0) != public.string_from(one.child(1), 0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)
    private = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    assert make_observation(game, private) is None


@pytest.mark.parametrize("name", games.NAMES)
def test_no_seats_secrets_change_a_public_observation(name):
    game = openspiel.load_game(kits.load(name))
    public = make_observation(game, PUBLIC)
    for moment, _ in kits.moments(name, 0, 20):
        expected = public.string_from(openspiel.wrap_state(moment), 0)
        for seat in range(game.num_players()):
            world = openspiel.wrap_state(moment.view(seat).sample(seat))
            assert public.string_from(world, seat) == expected


def test_an_information_state_recalls_what_a_view_forgets_and_survives_resampling():
    game = load("bullfrogs")
    one, other = after(game, "draw 2/5", "draw 3/4"), after(game, "draw 3/4", "draw 2/5")
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)
    world = one.resample_from_infostate(0, random.Random(1).random)
    assert world.information_state_string(0) == one.information_state_string(0)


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
