"""`frogai train`"""

import functools
import shlex
import shutil
import sys
import zipfile
from pathlib import Path

import filelock
import numpy as np
import pytest

import frogai
from frogai._cli import run
from frogai._nn.choice import SHIPPED, shipped_weights
from frogai._nn.weights import load_weights
from frogai._training.checkpoint import load_checkpoint
from frogai._training.fitting import Learner
from frogai._training.gate import Duel, Gate, Result
from frogai._training.recipe import Recipe
from frogai._training.self_play import SelfPlay
from frogai._training.variation import draw_setup
from frogai._training.workers import workers
from tests.ladder.test_processes import cluster

pytestmark = pytest.mark.training

BRIEF = "--rounds 1 --positions 100 --simulations 2 --threads 1 --gate-games 0"
QUICK = f"{BRIEF} --rounds 3 --positions 300 --width 64 --hidden 16".split()
TESTS = Path(__file__).parents[1]


def train(folder, *flags, game="bullfrogs"):
    assert run(["train", game, "--out", str(folder), *QUICK, *map(str, flags)]) == 0
    return folder / "candidate"


def refusal(capsys, *words):
    assert run(["train", *map(str, words)]) == 2
    return capsys.readouterr().err.splitlines()[-1]


@pytest.fixture
def verdicts(monkeypatch):
    """Whether the candidate wins each match to come, which is then not played."""
    wins = []
    monkeypatch.setattr(Gate, "match", lambda *_: Result(40, 0.1, 0.05, 0.1, wins.pop(0)))
    return wins


def test_training_raises_the_solitaire_score(tmp_path):
    flags = "--players 1 --rounds 6 --positions 5000 --simulations 4 --trace 0.5"
    trained = load_weights(train(tmp_path, *flags.split()))
    untrained = load_weights(tmp_path / "bullfrogs.weights")
    deals = Duel(trained.games[0], trained, untrained, frogai.Limits(simulations=8), range(60))()
    assert 2 * np.mean(deals, axis=0)[0] > 3


def test_a_run_that_wrecks_the_network_leaves_the_weights_as_they_were(tmp_path, capsys):
    flags = f"{BRIEF} --players 2 --start shipped --rate 0.1 --gate-games 20 --gate-seconds 0.001"
    assert run(["train", "bullfrogs", *flags.split(), "--out", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert "No candidate has won a match" in out
    assert "which is not enough" in err
    shipped = shipped_weights(frogai.load_game("bullfrogs"))
    assert load_weights(tmp_path / "bullfrogs.weights").digest == shipped.digest
    assert load_weights(tmp_path / "candidate").digest != shipped.digest
    assert "Elo over the first weights" in (tmp_path / "strength.svg").read_text()


def test_the_weights_are_the_last_candidate_that_won(tmp_path, verdicts, capsys):
    verdicts += [True, False]
    train(tmp_path, "--gate-games", 40, "--gate-every", 2)
    assert capsys.readouterr().out.startswith("Trained.")
    assert load_weights(tmp_path / "bullfrogs.weights").commands[0].endswith("# up to round 2")
    matches = load_checkpoint(tmp_path / "checkpoint", "bullfrogs").matches
    assert [(match.round, match.result.won) for match in matches] == [(2, True), (3, False)]


@pytest.mark.parametrize("game", ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"])
def test_the_recorded_command_makes_the_same_candidate_with_more_workers(tmp_path, game, capsys):
    first = train(tmp_path / "a", "--vary", 0.5, game=game)
    assert "round 3 of 3" in capsys.readouterr().err
    (command,) = load_weights(first).commands
    flags = ["--threads", "2", "--gate-games", "0", "--out", f"{tmp_path}/b"]
    assert run([*shlex.split(command)[1:], *flags]) == 0
    assert (tmp_path / "b" / first.name).read_bytes() == first.read_bytes()
    other_seed = train(tmp_path / "c", "--seed", 1, "--vary", 0.5, game=game)
    assert load_weights(other_seed).digest != load_weights(first).digest


def test_a_cluster_makes_the_same_candidate_and_plays_the_match(tmp_path, capsys):
    here = train(tmp_path / "here")
    with cluster(tmp_path, {}) as (address, _):
        gate = "--gate-games", 20, "--gate-seconds", 0.001
        there = train(tmp_path / "there", "--scheduler", address, *gate)
    assert there.read_bytes() == here.read_bytes()
    assert "in 20 games" in capsys.readouterr().err


def test_only_the_clusters_own_faults_are_blamed_on_it(tmp_path):
    def store(job):
        for _ in play([job]):
            raise OSError("this disk is full")

    with cluster(tmp_path, {}) as (address, _):
        with pytest.raises(OSError, match="disk is full"), workers(1, address) as play:
            store(int)
        blamed = pytest.raises(frogai.FrogaiError, match=r"the cluster at .* failed: ValueError")
        with blamed, workers(1, address) as play:
            store(functools.partial(int, "frog"))


def test_an_interrupted_run_resumes_to_the_same_candidate(tmp_path, monkeypatch, capsys):
    whole = train(tmp_path / "whole")
    fit, calls = Learner.fit, iter(range(2))

    def interrupt_the_third_fit(*arguments):
        fit(*arguments)
        if next(calls, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Learner, "fit", interrupt_the_third_fit)
        assert run(["train", "bullfrogs", "--out", f"{tmp_path}/cut", *QUICK]) == 130
    assert "the same command resumes" in capsys.readouterr().err
    monkeypatch.setattr(SelfPlay, "__call__", None)  # every game that it needs is stored
    assert train(tmp_path / "cut").read_bytes() == whole.read_bytes()
    assert "round 1 " not in capsys.readouterr().err


def test_an_interrupted_match_is_played_on_resuming(tmp_path, verdicts):
    with pytest.raises(IndexError):
        train(tmp_path, "--gate-games", 40)
    verdicts.append(True)
    candidate = train(tmp_path, "--gate-games", 40)
    assert (tmp_path / "bullfrogs.weights").read_bytes() == candidate.read_bytes()


def test_only_the_games_in_the_window_are_kept(tmp_path):
    train(tmp_path, "--rounds", 6, "--window", 500)
    assert sorted(path.name for path in (tmp_path / "games").iterdir()) == [
        "0000004-0000.games",
        "0000005-0000.games",
    ]


def test_another_runs_games_are_learned_from_at_once_and_left_alone(tmp_path, capsys):
    def games_learned(*flags):
        train(tmp_path / str(len(flags)), "--rounds", 1, "--window", 100, *flags)
        return int(capsys.readouterr().err.split(": ")[1].split()[0])

    train(tmp_path / "old", "--seed", 9)
    capsys.readouterr()
    assert games_learned("--games", tmp_path / "old", "--width", 128) >= games_learned() + 9
    assert len(list((tmp_path / "old/games").iterdir())) == 3
    other_table = "bullfrogs", "--players", 3, "--games", tmp_path / "old", "--out", tmp_path / "x"
    assert "has no games for these players" in refusal(capsys, *other_table)


def changed_layers(old, new):
    before, after = (load_weights(path).layers for path in (old, new))
    return [name for name in before if not np.array_equal(before[name], after[name])]


def test_at_a_rate_of_zero_only_the_policy_learns(tmp_path):
    old = train(tmp_path / "old")
    new = train(tmp_path / "new", "--start", old, "--rate", 0)
    assert changed_layers(old, new) == ["policy_embedding", "policy_output"]


def test_weights_for_other_components_start_from_the_old_and_end_the_note(tmp_path):
    old = train(tmp_path / "old", game="jumping-frog")
    (tmp_path / "mine.toml").write_text("heats = 1")
    flags = ["--start", old, "--components", tmp_path / "mine.toml", "--rate", 0]
    new = train(tmp_path / "new", *flags, "--players", 3, "--players", 2, game="jumping-frog")
    assert changed_layers(old, new) == ["policy_embedding", "policy_output"]
    first, second = load_weights(new).commands
    assert (first,) == load_weights(old).commands
    assert "--components mine.toml --start candidate" in second
    state = frogai.load_game("jumping-frog", 3, components={"heats": 1}).new_state()
    frogai.Dealer(1).settle(state)
    report = frogai.suggest(state.view(state.player), f"best:weights={new}", simulations=9).report
    assert "eval=learned" in report.bot
    assert not report.note


def test_a_finished_run_is_extended_by_asking_for_more_rounds(tmp_path, capsys):
    digest = load_weights(train(tmp_path)).digest
    capsys.readouterr()
    assert load_weights(train(tmp_path, "--rounds", 4)).digest != digest
    assert capsys.readouterr().err.startswith("round 4 of 4")
    assert "has done 4 rounds" in refusal(capsys, "bullfrogs", "--out", tmp_path, *QUICK)


@pytest.mark.parametrize(
    ("words", "sides"),
    [
        ("bullfrogs", ["01"]),
        ("bullfrogs --start general", ["01", "012", "0123"]),
        ("bullfrogs --players 3", ["012"]),
        ("bullfrogs --start general --components not-for-four.toml", ["01", "012"]),
        ("cosmic-frog", ["0123", "0101"]),
        ("cosmic-frog --start general", ["012", "0123", "01234", "012345", "0101", "012012"]),
        ("cosmic-frog --option teams=0,0,1,1", ["0011"]),
        ("cosmic-frog --teams 0,1,0,1", ["0101"]),
    ],
)
def test_trained_weights_go_on_with_every_table_that_they_knew(words, sides, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deck = "deck = [{ actions = 2, spaces = 5, points = 5, copies = 10 }]"
    (tmp_path / "not-for-four.toml").write_text(deck)
    shutil.copy(SHIPPED / f"{words.split()[0]}.weights", "general")
    assert run(["train", *f"--start shipped {words} {BRIEF} --out run".split()]) == 0
    weights = load_weights("run/candidate")
    assert ["".join(map(str, game.sides)) for game in weights.games] == sides
    assert weights.commands[:-1] == shipped_weights(*weights.games).commands
    assert float(weights.commands[-1].split("--rate ")[1].split()[0]) <= Recipe.rate / 10


def test_a_run_starts_from_the_shipped_network_that_knows_all_of_its_tables(tmp_path):
    flags = f"--players 4 --players 5 --start shipped {BRIEF}"
    assert run(["train", "cosmic-frog", *flags.split(), "--out", str(tmp_path)]) == 0
    start = load_weights(tmp_path / "cosmic-frog.weights")
    assert {game.players for game in start.games} == {3, 4, 5, 6}


def test_a_candidate_meets_what_best_plays_at_each_table_until_one_wins(tmp_path, monkeypatch):
    candidates, met = [], []

    def match(_, new, rivals, *__):
        candidates.append(new.digest)
        met.append([weights.digest for weights in rivals.values()])
        return Result(40, 0.1, 0.05, 0.1, won=len(met) == 2)

    monkeypatch.setattr(Gate, "match", match)
    flags = f"--players 4 --players 5 --start shipped {BRIEF} --rounds 3"
    gate = "--gate-games", "40", "--gate-every", "1"
    assert run(["train", "cosmic-frog", *flags.split(), *gate, "--out", str(tmp_path)]) == 0
    four, five = (shipped_weights(frogai.load_game("cosmic-frog", n)).digest for n in (4, 5))
    assert four != five
    assert met == [[four, five], [four, five], [candidates[1]] * 2]


def test_varied_setups_change_options_and_assumed_components_but_no_stated_one():
    game = frogai.load_game("bullfrogs", 3)
    setups = [draw_setup(game, seed).setup for seed in range(40)]
    assert {setup.options.early_redeploy for setup in setups} == {False, True}
    assert len({str(setup.components.deck) for setup in setups}) > 5
    assert {(setup.players, setup.components.frogs) for setup in setups} == {(3, 14)}


def test_a_folder_is_never_overwritten_by_another_run(tmp_path, capsys):
    train(tmp_path)
    before = (tmp_path / "bullfrogs.weights").read_bytes()
    same = ["bullfrogs", "--out", tmp_path, *QUICK]
    assert "made with --seed 0, not 5" in refusal(capsys, *same, "--seed", 5)
    assert "other players" in refusal(capsys, *same, "--players", 3)
    with filelock.FileLock(tmp_path / ".lock"):
        assert "another run is training there" in refusal(capsys, *same)
    (tmp_path / "checkpoint").write_text("torn")
    assert "is not a checkpoint, or is damaged" in refusal(capsys, *same)
    (tmp_path / "checkpoint").unlink()
    assert "but no checkpoint" in refusal(capsys, *same)
    assert (tmp_path / "bullfrogs.weights").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pig", "pig has no learned evaluator"),
        ("bullfrogs --rounds 0", "--rounds: must be from 1"),
        ("bullfrogs --rate nan", "--rate: must be from 0"),
        ("bullfrogs --simulations 1", "--simulations: must be from 2"),
        ("bullfrogs --gate-every 0", "--gate-every: must be from 1"),
        ("bullfrogs --threads 0", "--threads: must be from 1"),
        ("bullfrogs --players 5", "players"),
        ("bullfrogs --start absent", "absent: cannot be read"),
        ("bullfrogs --games absent", "absent: holds no .games file"),
        ("bullfrogs --width 100", "--width: must be a multiple of 64"),
        ("bullfrogs --start shipped --hidden 8", "a network can only grow"),
        ("bullfrogs --teams 0,1,0,1", "unknown field 'teams'"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(tmp_path, capsys, words, cause):
    assert cause in refusal(capsys, *words.split(), "--out", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_without_pytorch_the_command_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install 'frogai[train]'" in refusal(capsys, "bullfrogs")


@pytest.mark.parametrize(
    "sample",
    [
        "nn/samples/v1-checkpoint",
        "nn/samples/v2-checkpoint",
        "nn/samples/v3-checkpoint",
        "compatibility/samples/0cdead2/checkpoint",
    ],
)
def test_a_released_checkpoint_resumes_with_its_network(tmp_path, capsys, sample):
    shutil.copy(TESTS / sample, tmp_path / "checkpoint")
    train(tmp_path, "--rounds", 2, "--positions", 100, game="froggy-bottom")
    assert capsys.readouterr().err.startswith("round 2 of 2")
    with zipfile.ZipFile(TESTS / sample) as archive:
        stored = np.frombuffer(archive.read("layers/embedding"), "<f4").reshape(-1, 64)
    begun_with = load_weights(tmp_path / "froggy-bottom.weights").floats()["embedding"]
    assert np.allclose(begun_with[: len(stored)], stored, atol=1e-4)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_released_weights_can_be_trained_on_from(tmp_path, version):
    start = TESTS / f"nn/samples/v{version}-cosmic-frog.weights"
    candidate = load_weights(train(tmp_path, "--start", start, "--rounds", 1, game="cosmic-frog"))
    assert candidate.shape.features == 3
    assert load_weights(tmp_path / "cosmic-frog.weights").digest == load_weights(start).digest
