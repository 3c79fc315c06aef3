import shlex
import shutil
from pathlib import Path

import filelock
import pytest

import frogai
from _frogai.training.self_play import SelfPlay
from frogai._cli import run
from frogai._model.internals import engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import load_weights
from frogai._training import run as runs
from frogai._training.recipe import Recipe
from frogai._training.samples import Samples
from frogai._training.trainer import Trainer
from frogai._training.variation import draw_setup

QUICK = ["--rounds", "3", "--positions", "1000", "--width", "64", "--hidden", "16"]
SAMPLES = Path(__file__).parents[1] / "nn" / "samples"


def train(folder, *flags, game="bullfrogs"):
    assert run(["train", game, "--out", str(folder), *QUICK, *flags]) == 0
    return folder / f"{game}.weights"


def refusal(capsys, *words):
    assert run(["train", *map(str, words)]) == 2
    return capsys.readouterr().err.splitlines()[-1]


def test_training_raises_the_solitaire_score(tmp_path):
    def mean_score(path):
        weights = load_weights(path)
        engine = engine_of(weights.games[0])
        player = SelfPlay(engine, weights.network, seed=9, breadth=2, curiosity=0, trace=0)
        player.fill(Samples.blank(engine, 20_000), 20_000)
        return player.total_score / player.games

    untrained = train(tmp_path / "a", "--players", "1", "--rate", "0")
    trained = train(tmp_path / "b", "--players", "1", "--rounds", "10", "--positions", "10000")
    assert mean_score(trained) > mean_score(untrained) + 3


def test_laying_tiles_is_no_deadlock_though_the_features_stand_still():
    game = frogai.load_game("jumping-frog", lay_tiles=True)
    start = shipped_weights(frogai.load_game("jumping-frog"))
    recipe = Recipe((game,), rounds=1, positions=2000)
    (progress,) = Trainer.starting(recipe, start.shape, start).rounds(1)
    assert progress.mean_score > 25  # a game that is called off at once leaves each with 13


def test_a_weight_never_outgrows_its_integer():
    recipe = Recipe((frogai.load_game("bullfrogs"),), rounds=1, positions=100)
    trainer = Trainer.starting(recipe, Shape())
    trainer.model.layers["embedding"][0] = 9
    list(trainer.rounds(1))
    assert trainer.model.layers["embedding"].max() == pytest.approx(4, abs=0.01)


@pytest.mark.parametrize("game", ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"])
def test_the_recorded_command_makes_the_same_file_on_any_number_of_threads(tmp_path, game, capsys):
    first = train(tmp_path / "a", "--threads", "1", "--vary", "0.5", game=game)
    assert "round 3 of 3" in capsys.readouterr().err
    (command,) = load_weights(first).commands
    assert run([*shlex.split(command)[1:], "--threads", "3", "--out", f"{tmp_path}/b"]) == 0
    assert (tmp_path / "b" / first.name).read_bytes() == first.read_bytes()
    other_seed = train(tmp_path / "c", "--seed", "1", "--vary", "0.5", game=game)
    assert load_weights(other_seed).digest != load_weights(first).digest


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch, capsys):
    whole = train(tmp_path / "whole")
    fit = Trainer._fit

    def interrupt_in_the_last_round(trainer, shards):
        error = fit(trainer, shards)
        if trainer.rounds_done == 2:
            raise KeyboardInterrupt
        return error

    with monkeypatch.context() as patch:
        patch.setattr(runs, "_SAVE_EVERY", 0)
        patch.setattr(Trainer, "_fit", interrupt_in_the_last_round)
        assert run(["train", "bullfrogs", "--out", f"{tmp_path}/cut", *QUICK]) == 130
    assert "the same command resumes" in capsys.readouterr().err
    assert load_weights(tmp_path / "cut" / whole.name).commands[0].endswith("# up to round 2")
    assert train(tmp_path / "cut").read_bytes() == whole.read_bytes()
    assert "round 1 " not in capsys.readouterr().err


def test_weights_for_other_components_start_from_the_old_and_end_the_note(tmp_path):
    old = train(tmp_path / "old", game="jumping-frog")
    (tmp_path / "mine.toml").write_text("heats = 1")
    flags = ["--start", str(old), "--components", f"{tmp_path}/mine.toml", "--rate", "0"]
    new = train(tmp_path / "new", *flags, "--players", "3", "--players", "2", game="jumping-frog")
    assert load_weights(new).digest == load_weights(old).digest
    first, second = load_weights(new).commands
    assert (first,) == load_weights(old).commands
    assert "--components mine.toml --start jumping-frog.weights" in second
    state = frogai.load_game("jumping-frog", 3, components={"heats": 1}).new_state()
    frogai.Dealer(1).settle(state)
    report = frogai.suggest(state.view(state.player), f"best:weights={new}", simulations=9).report
    assert "eval=learned" in report.bot
    assert not report.note


def test_a_finished_run_is_extended_by_asking_for_more_rounds(tmp_path, capsys):
    digest = load_weights(train(tmp_path)).digest
    capsys.readouterr()
    assert load_weights(train(tmp_path, "--rounds", "4")).digest != digest
    assert capsys.readouterr().err.startswith("round 4 of 4")
    assert "has done 4 rounds" in refusal(capsys, "bullfrogs", "--out", tmp_path, *QUICK)


def test_teams_are_trained_for_from_the_shipped_weights(tmp_path):
    flags = "--teams 0,1,0,1 --start shipped --rounds 1 --positions 100"
    assert run(["train", "cosmic-frog", *flags.split(), "--out", str(tmp_path)]) == 0
    weights = load_weights(tmp_path / "cosmic-frog.weights")
    (game,) = weights.games
    assert game.sides == (0, 1, 0, 1)
    assert weights.commands[:-1] == shipped_weights(game).commands


def test_trained_weights_are_improved_at_a_lower_rate_than_they_were_made_with(tmp_path):
    def rate_of(command):
        return float(command.split("--rate ")[1].split()[0])

    flags = f"--start shipped --rounds 1 --positions 100 --out {tmp_path}"
    assert run(["train", "bullfrogs", *flags.split()]) == 0
    *_, shipped, own = load_weights(tmp_path / "bullfrogs.weights").commands
    assert rate_of(own) <= rate_of(shipped) / 5
    assert rate_of(*load_weights(train(tmp_path / "fresh")).commands) == Recipe.rate


def test_varied_setups_change_options_and_assumed_components_but_no_stated_one():
    game = frogai.load_game("bullfrogs", 3)
    setups = [draw_setup(game, seed).setup for seed in range(40)]
    assert {setup.options.early_redeploy for setup in setups} == {False, True}
    assert len({str(setup.components.deck) for setup in setups}) > 5
    assert {(setup.players, setup.components.frogs) for setup in setups} == {(3, 14)}


def test_a_folder_is_never_overwritten_by_another_run(tmp_path, capsys):
    weights = train(tmp_path)
    before = weights.read_bytes()
    same = ["bullfrogs", "--out", tmp_path, *QUICK]
    assert "made with --seed 0, not 5" in refusal(capsys, *same, "--seed", 5)
    assert "other players" in refusal(capsys, *same, "--players", 3)
    with filelock.FileLock(tmp_path / ".lock"):
        assert "another run is training there" in refusal(capsys, *same)
    (tmp_path / "checkpoint").write_text("torn")
    assert "is not a checkpoint, or is damaged" in refusal(capsys, *same)
    (tmp_path / "checkpoint").unlink()
    assert "holds weights but no checkpoint" in refusal(capsys, *same)
    assert weights.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pig", "pig has no learned evaluator"),
        ("bullfrogs --rounds 0", "--rounds: must be from 1"),
        ("bullfrogs --rate nan", "--rate: must be from 0"),
        ("bullfrogs --breadth 33", "--breadth: must be from 1 to 32"),
        ("bullfrogs --threads 0", "--threads: must be from 1"),
        ("bullfrogs --players 5", "players"),
        ("bullfrogs --start absent", "absent: cannot be read"),
        ("bullfrogs --width 100", "--width: must be a multiple of 64"),
        ("bullfrogs --start shipped --hidden 8", "a network can only grow"),
        ("bullfrogs --teams 0,1,0,1", "unknown field 'teams'"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(tmp_path, capsys, words, cause):
    assert cause in refusal(capsys, *words.split(), "--out", tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_checkpoint_still_resumes(tmp_path, capsys, version):
    shutil.copy(SAMPLES / f"v{version}-checkpoint", tmp_path / "checkpoint")
    flags = "--rounds 2 --positions 100 --breadth 2 --curiosity 0.08 --trace 0.4 --rate 0.003"
    train(tmp_path, *flags.split(), game="froggy-bottom")
    assert capsys.readouterr().err.startswith("round 2 of 2")
