"""Weights files, and how bots come by them."""

import json
import math
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest

import benchmarks
import frogai
from _frogai.nn.network import MAX_HIDDEN, MAX_WIDTH
from frogai._cli import run
from frogai._model.internals import code_of, data_of, engine_of
from frogai._nn.archive import LARGEST_ARCHIVE
from frogai._nn.choice import SHIPPED, shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import load_weights
from frogai.ladder import Ladder
from tests import kits
from tests.games.cosmic_frog.kit import first_edition

SAMPLES = Path(__file__).with_name("samples")
PLAYERS = {
    "bullfrogs": (1, 2, 3, 4),
    "cosmic-frog": (3, 4, 5, 6),
    "froggy-bottom": (2,),
    "jumping-frog": (2, 3, 4),
}


def first_view(game):
    state = game.new_state()
    frogai.Dealer(1).settle(state)
    return state.view(state.player)


def hint_with(path):
    return frogai.suggest(first_view(frogai.load_game("bullfrogs")), f"best:weights={path}")


def altered(folder, change):
    """A copy of some Bullfrogs weights, after `change(header, members)`."""
    with zipfile.ZipFile(SAMPLES / "v1-bullfrogs.weights") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members.pop("header.json"))
    change(header, members)
    path = folder / "altered.weights"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in {"header.json": json.dumps(header), **members}.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize(("name", "counts"), PLAYERS.items())
def test_every_number_of_players_has_weights_and_best_uses_them(name, counts):
    for players in counts:
        game = frogai.load_game(name, players)
        assert shipped_weights(game).commands[-1].startswith(f"frogai train {name} --players")
        report = frogai.suggest(first_view(game), simulations=20).report
        assert "eval=learned" in report.bot
        assert not report.note


@pytest.mark.parametrize(
    ("name", "players", "options", "trained_for"),
    [
        ("bullfrogs", 2, {}, {2}),
        ("bullfrogs", 3, {}, {2, 3, 4}),
        ("cosmic-frog", 4, {}, {4}),
        ("cosmic-frog", 4, {"teams": [0, 1, 0, 1]}, {4}),
        ("cosmic-frog", 5, {}, {3, 4, 5, 6}),
    ],
)
def test_a_specialist_plays_the_tables_that_it_knows(name, players, options, trained_for):
    weights = shipped_weights(frogai.load_game(name, players, **options))
    assert {game.players for game in weights.games} == trained_for


def test_the_shipped_weights_are_finished_and_small():
    assert not any("up to round" in load_weights(path).commands[-1] for path in SHIPPED.iterdir())
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25_000_000


@pytest.mark.parametrize("bot", ["best", "best:level=8"])
@pytest.mark.parametrize(
    "setup",
    [
        {"name": "jumping-frog", "components": {"heats": 2}},
        {"name": "froggy-bottom", "share_squares": True},
        {"name": "cosmic-frog", "players": 4, "teams": [0, 1, 0, 1]},
    ],
)
def test_best_keeps_its_network_in_any_setup(setup, bot):
    report = frogai.suggest(first_view(frogai.load_game(**setup)), bot, simulations=20).report
    assert "eval=learned" in report.bot


def test_a_level_without_a_network_takes_the_one_that_it_is_given():
    view = first_view(frogai.load_game("jumping-frog"))
    assert "eval=heuristic" in frogai.suggest(view, "best:level=1").report.bot
    bot = f"best:level=1,weights={SAMPLES / 'v1-jumping-frog.weights'}"
    assert "eval=learned" in frogai.suggest(view, bot).report.bot


@pytest.mark.parametrize("name", ["bullfrogs", "jumping-frog", "cosmic-frog"])
def test_the_benchmarks_boxes_are_held_out_of_training(name):
    box = Path(benchmarks.__file__).parent / "boxes" / f"{name}.toml"
    game = frogai.load_game(name, components=box)
    assert not shipped_weights(game).covers(game)


def test_a_note_says_when_the_setup_is_outside_the_training():
    bot = f"best:weights={SAMPLES / 'v1-jumping-frog.weights'},simulations=5"

    def note(heats):
        game = frogai.load_game("jumping-frog", components={"heats": heats})
        return frogai.suggest(first_view(game), bot).report.note

    assert not note(3)
    assert "was not trained with" in note(2)


def test_a_game_without_features_has_levels_but_no_learned_evaluator():
    view = first_view(frogai.load_game("pig"))
    assert not frogai.suggest(view, "best:level=2").report.note
    with pytest.raises(frogai.InvalidInputError, match="pig has no learned evaluator"):
        frogai.suggest(view, "mcts:eval=learned")


def test_a_users_file_plays_under_any_spelling_and_is_read_again_when_it_changes(tmp_path):
    view = kits.example_state("bullfrogs").view(0)
    path = Path(shutil.copy(SHIPPED / "bullfrogs-two.weights", tmp_path / "My Frogs.Weights"))
    own = frogai.suggest(view, f"Best: WEIGHTS = {path}", simulations=50, seed=1)
    assert own.candidates == frogai.suggest(view, simulations=50, seed=1).candidates
    assert frogai.suggest(view, own.report.bot, seed=1).candidates == own.candidates
    altered(tmp_path, lambda _, members: members.update(output=bytes(64))).replace(path)
    changed = frogai.suggest(view, f"best:weights={path}", simulations=50, seed=1)
    assert changed.candidates != own.candidates
    assert frogai.suggest(view, own.report.bot, seed=1).candidates == own.candidates


def test_a_digest_must_be_that_of_the_file():
    with pytest.raises(frogai.InvalidInputError, match=r"has changed: its digest is \w{12}, not"):
        hint_with(f"{SHIPPED / 'bullfrogs.weights'},digest=0123456789ab")
    with pytest.raises(frogai.InvalidInputError, match="digest: needs weights"):
        frogai.suggest(first_view(frogai.load_game("bullfrogs")), "best:digest=0123456789ab")


def test_a_ladder_does_not_resume_with_other_weights(tmp_path):
    path = Path(shutil.copy(SHIPPED / "bullfrogs.weights", tmp_path / "mine"))
    bots = {"mine": f"best:weights={path},simulations=4", "other": "random"}
    Ladder(frogai.load_game("bullfrogs"), bots, games=2).run(tmp_path / "run", workers=1)
    altered(tmp_path, lambda _, members: members.update(output=bytes(64))).replace(path)
    with pytest.raises(frogai.InvalidInputError, match="a ladder with other settings"):
        Ladder(frogai.load_game("bullfrogs"), bots, games=4).run(tmp_path / "run", workers=1)


def test_a_ladder_says_once_when_the_setup_is_outside_the_training(tmp_path, capsys):
    (tmp_path / "box.toml").write_text("frogs = 9")
    words = "ladder bullfrogs best best:level=2 --games 2 --simulations 2 --workers 1"
    assert run([*words.split(), "--components", str(tmp_path / "box.toml")]) == 0
    assert capsys.readouterr().err.count("not trained") == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header, _: header.update(version=4), "version: 4 is newer than this frogai"),
        (lambda header, _: header.update(game="pig"), "game: is pig, not bullfrogs"),
        (lambda header, _: header.update(setups=[]), "setups: must be a list of 1 to 16"),
        (lambda header, _: header.update(setups=[{"players": 9}]), r"setups\.players"),
        (lambda header, _: header.update(setups=[{"players": 1}]), "not trained for two or more"),
        (lambda header, _: header.update(shape={"width": 100}), "shape.width: must be a multiple"),
        (lambda header, _: header.update(shape={"features": 9}), "shape.features: must be from"),
        (lambda header, _: header.update(shape={"width": 128}), "embedding: has"),
        (lambda header, _: header.update(shape={"policy": 7}), "shape.policy: must be 0 or 32"),
        (lambda header, _: header.update(shape={"policy": 32}), "policy_embedding: is missing"),
        (lambda header, _: header.update(commands=[1]), "commands: must be a list of strings"),
        (lambda _, members: members.pop("mixing"), "mixing: is missing"),
        (lambda _, members: members.update(output=b"\0"), "output: has 1 bytes, not 64"),
        (lambda _, members: members.update(filler=bytes(129 << 20)), "over the limit of 128 MiB"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, change, message):
    with pytest.raises(frogai.InvalidInputError, match=message):
        hint_with(altered(tmp_path, change))


def test_what_is_not_a_weights_file_is_refused(tmp_path):
    whole = (SHIPPED / "bullfrogs.weights").read_bytes()
    flipped = whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:]
    for contents in (b"", pickle.dumps({"embedding": []}), whole[:-100], flipped):
        (tmp_path / "bad").write_bytes(contents)
        with pytest.raises(frogai.InvalidInputError, match="is not a weights file, or is damaged"):
            hint_with(tmp_path / "bad")
    for path in (tmp_path, tmp_path / "absent"):
        with pytest.raises(frogai.InvalidInputError, match="cannot be read"):
            hint_with(path)
    with pytest.raises(frogai.InvalidInputError, match="names an unknown home folder"):
        hint_with("~nobody-at-all/mine")


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("name", PLAYERS)
def test_released_weights_still_mean_what_they_did(name, version):
    """It fails if a game's features are changed without a migration."""
    weights = load_weights(SAMPLES / f"v{version}-{name}.weights")
    assert verdicts(weights) == pytest.approx(
        json.loads((SAMPLES / f"v{version}-verdicts.json").read_text())[name], abs=1e-4
    )


def verdicts(weights):
    """Seat 0's expected points all through one random game for each setup, summed in tenths.

    With a policy, the chance that it gives each of the game's moves is summed likewise.
    """
    sums = []
    for game in weights.games:
        if game.name == "cosmic-frog" and weights.shape.features == 1:
            game = first_edition(game.players)
        engine, network = engine_of(game), weights.network
        steps = [(data_of(state), move) for state, move in kits.play(game, seed=1) if move]
        said = [[network.prediction_of(engine, world, 0)[0][0][0] for world, _ in steps]]
        if weights.shape.policy:
            said += [[network.policy_of(engine, at).get(code_of(move), 0) for at, move in steps]]
        sums += [sum(each[part::10]) / len(each) for each in said for part in range(10)]
    return sums


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"])
def test_the_checkpoint_of_the_widest_network_is_small_enough_to_be_read_again(name):
    game = frogai.load_game(name)
    layers = Shape.latest(game, MAX_WIDTH, MAX_HIDDEN).layers(game).values()
    floats = 4 * sum(math.prod(layer.shape) for layer in layers)  # with three kinds of average
    assert 4 * floats + (1 << 20) < LARGEST_ARCHIVE
