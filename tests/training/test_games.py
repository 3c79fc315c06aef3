"""Self-play, the file that it is stored in, and the targets that are drawn from it."""

import functools
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from _frogai.training.outcomes import is_stalled, lambda_returns, luck_of
from frogai._model.internals import code_of, data_of, engine_of, find_move, move_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._training.games import NO_MOVE, Games, load_games
from frogai._training.samples import Sampler
from frogai._training.self_play import Player
from tests import kits
from tests.training.conftest import played

pytestmark = pytest.mark.training

BULLFROGS = json.dumps({"name": "bullfrogs"})
PIG_GAME = ["roll", "2", "hold", "roll", "5", "hold"]
SAMPLE = Path(__file__).with_name("samples") / "v1-bullfrogs.games"


def draw(games, count=300, *, held_out=False):
    shape = Shape.latest(games.game, 64, 8)
    network = shipped_weights(games.game).network
    return Sampler(shape, network, 0.7, np.random.default_rng(1), held_out).draw([games], count)


def test_a_stored_game_replays_through_the_public_rules_to_its_scores(games):
    state = games.game.new_state()
    for code in games.moves[: games.lengths[0]]:
        state.apply(move_of(games.game, int(code)).text)
    assert list(games.score_lines[0].sum(axis=1)) == state.scores()
    assert state.is_over or is_stalled(engine_of(games.game), data_of(state))


def test_self_play_makes_the_turn_that_a_searcher_would():
    for state in kits.decisions("bullfrogs", 0, 5):
        player = Player(state.game, shipped_weights(state.game))
        turn = player.turn(data_of(state), frogai.Limits(simulations=50), seed=3)
        hint = frogai.Searcher().suggest(state.view(state.player), simulations=50, seed=3)
        assert tuple(move_of(state.game, code) for code in turn) == tuple(hint.turn)


@pytest.mark.parametrize("curiosity", [0, 1])
def test_only_curiosity_departs_from_the_search(curiosity):
    games = played(BULLFROGS, curiosity=curiosity)
    assert (games.moves[games.decisions] != games.weighed[:, 0]).any() == bool(curiosity)


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "froggy-bottom"])
def test_luck_is_nothing_on_average(name):
    moments = [state for state, _ in kits.history(name, 0) if state.player == frogai.CHANCE]
    engine, largest = engine_of(moments[0].game), 0
    judge = Evaluator(engine, 0, shipped_weights(moments[0].game).network)
    for state in moments[-20:]:
        codes, weights = zip(*engine.outcomes_of(data_of(state)), strict=True)
        luck = np.array([luck_of(judge, data_of(state), code) for code in codes])
        assert np.average(luck, axis=0, weights=weights) == pytest.approx(0, abs=1e-4)
        largest = max(largest, abs(luck).max())
    assert largest > 0.01


def pig_returns(texts, trace, meant=None):
    """Seat 0's payoff before each step of a game to 4 points, with the value that each step had."""
    state = frogai.load_game("pig", target=4).new_state()
    engine, codes, worlds = engine_of(state.game), [], [data_of(state)]
    for text in texts:
        codes.append(code_of(find_move(state, text)))
        state.apply(text)
        worlds.append(data_of(state))
    judge, choices = Evaluator(engine, 0), np.full(len(codes), NO_MOVE)
    for step, code in (meant or {}).items():
        choices[step] = code

    def value(world, *moves):
        return judge.forecast_of(functools.reduce(engine.after, moves, world))[0][0]

    def mean(world):
        rolls, weights = zip(*engine.outcomes_of(world), strict=True)
        return np.average([value(world, roll) for roll in rolls], weights=weights)

    returns = lambda_returns(judge, np.array(codes, np.uint32), choices, 0, trace)[:, 0]
    return returns, worlds, value, mean


def test_with_a_lambda_of_one_a_return_is_the_result_less_the_luck():
    returns, worlds, value, mean = pig_returns(PIG_GAME, 1)
    luck = sum(value(worlds[step + 1]) - mean(worlds[step]) for step in (1, 4))
    assert returns[0] == pytest.approx(value(worlds[-1]) - luck, abs=1e-5)
    assert value(worlds[-1]) == 0


def test_with_a_lambda_of_zero_a_return_is_the_value_after_the_turn_or_the_mean_after_the_roll():
    returns, worlds, value, mean = pig_returns(PIG_GAME, 0)
    assert returns[:2] == pytest.approx([value(worlds[1]), mean(worlds[1])], abs=1e-5)


def test_a_random_move_is_not_held_against_the_position_before_it():
    plain, worlds, value, _ = pig_returns(PIG_GAME, 1)
    roll = code_of(find_move(frogai.load_game("pig").new_state(), PIG_GAME[0]))
    excused, *_ = pig_returns(PIG_GAME, 1, {2: roll})
    assert excused[2] == pytest.approx(value(worlds[2], roll), abs=1e-5)
    assert excused[:2] - plain[:2] == pytest.approx(excused[2] - plain[2], abs=1e-5)
    assert list(excused[3:]) == list(plain[3:])
    assert abs(excused[2] - plain[2]) > 0.01


def test_the_chances_that_are_taught_add_up(games):
    (samples,) = draw(games)
    outcomes, sides = samples.positions.outcomes, len(set(games.game.sides))
    assert len(outcomes) > 250
    if sides > 1:
        assert outcomes[:, :sides].sum(axis=1) == pytest.approx(1, abs=0.03)
    else:
        assert outcomes[:, 0].mean() > 20
    if samples.choices:
        firsts = np.cumsum(samples.choices.sizes) - samples.choices.sizes
        assert np.add.reduceat(samples.choices.shares, firsts) == pytest.approx(1, abs=1e-3)


def test_a_held_out_game_is_never_fitted():
    games = played(BULLFROGS)
    marks = np.arange(len(games.lengths)) == 1
    marked = replace(games, score_lines=games.score_lines * 0 + marks[:, None, None])
    vars(marked)["held_out"] = marks
    for held_out in (False, True):
        (samples,) = draw(marked, 600, held_out=held_out)
        assert (samples.positions.score_lines == held_out).all()


def test_one_game_in_twenty_is_held_out():
    moves = np.random.default_rng(1).integers(1000, size=20_000, dtype=np.uint32)
    games = replace(played(BULLFROGS), lengths=np.full(2000, 10), moves=moves)
    assert 70 < games.held_out.sum() < 130


def test_a_file_holds_its_games_whole(games, tmp_path):
    games.save(tmp_path / "some.games")
    again = load_games(tmp_path / "some.games", games.game.name)
    assert again.game == games.game
    for name in list(Games.__dataclass_fields__)[1:]:
        assert np.array_equal(getattr(again, name), getattr(games, name)), name


def test_games_of_the_first_version_still_open():
    games = load_games(SAMPLE, "bullfrogs")
    state = games.game.new_state()
    for code in games.moves:
        state.apply(move_of(games.game, int(code)))
    assert state.scores() == list(games.score_lines[0].sum(axis=1))
    assert len(draw(games)[0].positions.outcomes) > 250


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("moves", lambda moves: moves[::-1], "step 0 is against the rules"),
        ("moves", lambda moves: moves[:-1], "searched: has the wrong size"),
        ("weighed", lambda moves: np.where(moves == NO_MOVE, 7, moves), "is against the rules"),
        ("weighed", lambda moves: moves + 2**32, "not a move"),
        ("lengths", lambda lengths: lengths + 1, "do not add up"),
        ("searched", np.ones_like, "does not fit"),
        ("gaps", lambda gaps: gaps * np.nan, "not a number"),
    ],
)
def test_a_damaged_file_is_refused_before_the_core_sees_it(tmp_path, name, change, cause):
    games = load_games(SAMPLE, "bullfrogs")
    replace(games, **{name: change(getattr(games, name))}).save(tmp_path / "bad.games")
    with pytest.raises(frogai.InvalidInputError, match=cause):
        load_games(tmp_path / "bad.games", "bullfrogs")


def test_a_file_of_another_game_or_kind_is_refused(tmp_path):
    with pytest.raises(frogai.InvalidInputError, match="is bullfrogs, not cosmic-frog"):
        load_games(SAMPLE, "cosmic-frog")
    with zipfile.ZipFile(tmp_path / "empty.games", "w") as archive:
        archive.writestr("header.json", zipfile.ZipFile(SAMPLE).read("header.json"))
    with pytest.raises(frogai.InvalidInputError, match="lengths: is missing"):
        load_games(tmp_path / "empty.games", "bullfrogs")
