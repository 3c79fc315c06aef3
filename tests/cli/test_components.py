"""Commands start from the components that an owner saved on the board, and say so."""

import json

import pytest

import frogai
from frogai._base.folders import saved_components_path
from frogai._cli import run
from frogai._cli.stored import open_game

NOTICE = "using your components from"


@pytest.fixture(autouse=True)
def owners_box(tmp_path, monkeypatch):
    monkeypatch.setenv("FROGAI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    saved = saved_components_path("bullfrogs")
    saved.parent.mkdir(parents=True)
    box = {"version": 1, "game": "bullfrogs", "components": {"frogs": 9, "bullfrogs": 1}}
    saved.write_text(json.dumps(box))


def pieces_in(path, components=None):
    box = open_game(path, None, components=components).record.game.setup.components
    return box.frogs, box.bullfrogs


def frogs_in_rules(capsys, *flags):
    assert run(["rules", "Bullfrogs", "--json", *flags]) == 0
    output = capsys.readouterr()
    settings = {each["key"]: each["value"] for each in json.loads(output.out)["components"]}
    return settings["frogs"], NOTICE in output.err


def template(capsys, path, more=""):
    assert run(["rules", "bullfrogs", "--template", "--components", "default"]) == 0
    path.write_text(capsys.readouterr().out + more)
    return path


def test_a_new_game_has_the_saved_components_unless_others_are_named(capsys, tmp_path):
    (tmp_path / "box.toml").write_text("frogs = 11")
    assert frogs_in_rules(capsys) == (9, True)
    assert frogs_in_rules(capsys, "--components", "box.toml") == (11, False)
    assert frogs_in_rules(capsys, "--components", "default") == (14, False)


def test_a_position_file_takes_those_that_it_leaves_out(capsys, tmp_path):
    assert pieces_in(template(capsys, tmp_path / "bare.toml")) == (9, 1)
    assert NOTICE in capsys.readouterr().err
    own = template(capsys, tmp_path / "own.toml", "[position.setup.components]\nfrogs = 12")
    assert pieces_in(own) == (12, 1)


def test_a_saved_game_keeps_its_own(capsys, tmp_path):
    frogai.load_example("bullfrogs").save(tmp_path / "game.json")
    assert pieces_in(tmp_path / "game.json") == (14, 2)
    assert not capsys.readouterr().err


def test_the_library_never_looks_at_them():
    assert frogai.load_game("bullfrogs").setup.components.frogs == 14
