import json
import subprocess
import sys
from pathlib import Path

import pytest

import frogai
from benchmarks.versus import builds, guest, players
from benchmarks.versus.__main__ import main
from benchmarks.versus.match import Match
from tests import kits
from tests.ladder.runs import GAME


def side(name, bot):
    return players.Side(name, Path(sys.executable), bot, frogai.Limits(simulations=5))


def test_each_side_plays_its_own_bot_in_every_rotation(capsys):
    flags = "--new-bot greedy --old-bot random --players 3 --lineup new,old,old --games 6"
    main(["bullfrogs", ".", *flags.split(), "--workers", "1", "--json"])
    printed = capsys.readouterr()
    (lineup,) = json.loads(printed.out)["lineups"]
    assert (lineup["games"], lineup["shares"]["new"]["value"]) == (6, 1)
    assert "new,old,old: new scores 100.0%" in printed.err
    assert "Rules differed" not in printed.err


def test_a_bot_that_a_build_lacks_is_refused_with_the_side():
    with pytest.raises(frogai.InvalidInputError, match="new: bot: unknown bot 'nobody'"):
        Match(GAME, side("new", "nobody"), side("old", "random"), games=2).run(1)


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog"])
def test_a_build_understands_a_setup_with_fields_from_a_later_one(name):
    field_999 = b"\xb8\x3e\x01"
    for index in range(len(kits.kit(name).SETUPS)):
        game = kits.load(name, index)
        assert guest._load(name, game.setup.SerializeToString() + field_999) == game


def test_an_answer_by_other_rules_is_repaired_and_counted(monkeypatch):
    state = kits.example_state("bullfrogs")
    view = state.view(state.player)
    turn = frogai.suggest(view, "greedy", seed=1).turn
    legal = [move.text for move in turn]
    with players.BuildPlayer(view.game, side("old", "random")) as player:

        def played(*turns):
            monkeypatch.setattr(player, "_ask", lambda *_: (turns, 0.0, 1, 1, 1))
            return player.turn(view, 1).moves

        assert (played(legal, ["cheat"]), player.repairs) == (turn, {})
        assert played([legal[0], "cheat"], legal) == turn[:1]
        assert played([*legal, legal[0]]) == turn
        assert played(["cheat"], legal) == turn
        assert played(["cheat"])[0] in view.legal_moves()
    assert player.repairs == {players.SHORTENED: 2, players.NEXT_CANDIDATE: 1, players.STAND_IN: 1}


def test_a_ref_is_looked_up_in_the_cache_by_its_commit(tmp_path, monkeypatch):
    def git(line):
        command = ["git", "-C", tmp_path, "-c", "user.name=x", "-c", "user.email=x", *line.split()]
        return subprocess.check_output(command, text=True).strip()

    git("init --quiet")
    git("commit --quiet --allow-empty --message first")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    home = tmp_path / "frogai/builds" / git("rev-parse HEAD")
    home.mkdir(parents=True)
    (home / "finished").touch()
    assert builds.python_of("HEAD", tmp_path) == home / "bin/python"
    with pytest.raises(frogai.InvalidInputError, match="neither a git ref nor a Python"):
        builds.python_of("nowhere", tmp_path)
