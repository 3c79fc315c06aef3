"""Self-play, the file that it is stored in, and the targets that are drawn from it."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import frogai
from _frogai.training.outcomes import lambda_returns, luck_of
from frogai._model.internals import data_of, engine_of, move_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._training.games import NO_MOVE, Games, load_games
from frogai._training.samples import Sampler
from frogai._training.self_play import Player
from tests import kits
from tests.training.conftest import played

pytestmark = pytest.mark.training

BULLFROGS = json.dumps({"name": "bullfrogs"})
SAMPLE = Path(__file__).with_name("samples") / "v1-bullfrogs.games"


def draw(games, count=300, *, held_out=False):
    shape = Shape.latest(games.game, 64, 8)
    return Sampler(shape, 0.7, np.random.default_rng(1), held_out).draw([games], count)


def test_a_stored_game_replays_through_the_public_rules_to_its_outcome(games):
    state = games.game.new_state()
    for code in games.moves[: games.lengths[0]]:
        state.apply(move_of(games.game, int(code)).text)
    assert list(games.score_lines[0].sum(axis=1)) == state.scores()
    sides = len(set(games.game.sides))
    payoffs = state.payoffs() if state.is_over else [0.5, 0.5]
    assert games.outcomes[0, :sides][list(games.game.sides)] == pytest.approx(payoffs)


def test_self_play_makes_the_turn_that_a_searcher_would():
    for state in kits.decisions("bullfrogs", 0, 5):
        player = Player(state.game, shipped_weights(state.game))
        turn = player.turn(data_of(state), frogai.Limits(simulations=50), seed=3)
        hint = frogai.Searcher().suggest(state.view(state.player), simulations=50, seed=3)
        assert tuple(move_of(state.game, code) for code in turn) == tuple(hint.turn)


@pytest.mark.parametrize("curiosity", [0, 1])
def test_only_curiosity_departs_from_the_search_and_then_its_cost_is_a_surprise(curiosity):
    games = played(BULLFROGS, curiosity=curiosity)
    departs = games.moves[games.decisions] != games.weighed[:, 0]
    surprises = games.surprises[games.decisions].astype(float)
    assert departs.any() == bool(curiosity)
    assert not surprises[~departs].any()
    movers = games.players[games.decisions]
    assert surprises[np.arange(len(movers)), movers].sum() <= -curiosity


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "froggy-bottom"])
def test_luck_is_nothing_on_average(name):
    moments = [state for state, _ in kits.history(name, 0) if state.player == frogai.CHANCE]
    engine, largest = engine_of(moments[0].game), 0
    judge = Player(moments[0].game, shipped_weights(moments[0].game)).judges[0]
    for state in moments[-20:]:
        codes, weights = zip(*engine.outcomes_of(data_of(state)), strict=True)
        luck = np.array([luck_of(judge, data_of(state), code) for code in codes])
        assert np.average(luck, axis=0, weights=weights) == pytest.approx(0, abs=1e-4)
        largest = max(largest, abs(luck).max())
    assert largest > 0.01


def test_a_return_has_luck_taken_out_and_leans_only_on_the_seats_own_forecasts():
    def column(*numbers):
        return np.array(numbers, np.float32)[:, None]

    returns = np.empty((4, 2, 1), np.float32)
    lambda_returns(
        surprises=column(0, 2, 0, 0),
        forecasts=column(4, 0, 20, 0),
        forecasters=np.array([0, -1, 1, -1], np.intc),
        ends=np.array([3, 4], np.intc),
        outcomes=column(10, 7),
        trace=0.5,
        returns=returns,
    )
    assert returns[:, :, 0].T.tolist() == [[6, 8, 10, 7], [13, 13, 15, 7]]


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
        (samples,) = draw(marked, 3000, held_out=held_out)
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
    assert state.scores() == list(games.outcomes[0, 2:4])
    assert len(draw(games)[0].positions.outcomes) > 250


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("moves", lambda moves: moves[::-1], "step 0 is against the rules"),
        ("moves", lambda moves: moves[:-1], "surprises: has the wrong size"),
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
