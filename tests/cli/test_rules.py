import json
import tomllib

import pytest

import frogai
from frogai._base.messages import to_data
from frogai._cli import run
from frogai._model import registry
from tests.server.harness import SERVED, Stub, serving


def rules(capsys, *arguments):
    assert run(["rules", *map(str, arguments)]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("game", registry.NAMES)
def test_every_setting_is_listed_and_the_assumed_ones_again_at_the_end(capsys, game):
    data = json.loads(rules(capsys, game, "--json"))
    text = rules(capsys, game)
    guesses = text.partition("not the publisher's values:")[2].replace(",", " ").rstrip(".\n")
    settings = data["options"] + data["components"]
    assert all(f"  {setting['key']} = " in text for setting in settings)
    assumed = [each["key"] for each in settings if each["provenance"] == "PROVENANCE_ASSUMED"]
    assert guesses.split() == assumed


def test_its_json_is_the_describe_rules_response(capsys):
    with serving() as server:
        for game in SERVED:
            response = Stub(server.channel, game).DescribeRules()
            assert json.loads(rules(capsys, game, "--json")) == to_data(response)


def test_a_printed_value_can_be_pasted_into_a_components_file(capsys):
    printed = rules(capsys, "bullfrogs").partition("  deck = ")[2].partition("\n  ]")[0]
    components = tomllib.loads(f"deck = {printed}]")
    assert frogai.load_game("bullfrogs", components=components) == frogai.load_game("bullfrogs")


def test_flags_override_the_defaults(capsys, tmp_path):
    (tmp_path / "mine.toml").write_text("frogs = 12\n")
    flags = ["--players=3", "--option=early_redeploy=true", "--components", tmp_path / "mine.toml"]
    text = rules(capsys, "Bullfrogs", *flags)
    assert "Players: 3 " in text
    assert "early_redeploy = true  # overridden" in text
    assert "frogs = 12  # overridden" in text


def test_a_template_honours_the_flags_and_loads(capsys, tmp_path):
    flags = ["--players=3", "--option=first_player=blue"]
    (tmp_path / "table.toml").write_text(rules(capsys, "bullfrogs", "--template", *flags))
    record = frogai.load_record(tmp_path / "table.toml")
    assert record.game == frogai.load_game("bullfrogs", 3, first_player=2)
    assert record.start.player == 2


def test_an_unknown_option_gets_the_nearest_spelling(capsys):
    assert run(["rules", "bullfrogs", "--option", "erly_redeploy=true"]) == 2
    assert "did you mean 'early_redeploy'" in capsys.readouterr().err


def test_how_to_play_comes_first_and_follows_the_setup(capsys, tmp_path):
    (tmp_path / "mine.toml").write_text("frogs = 12\n")
    text = " ".join(rules(capsys, "bullfrogs", "--components", tmp_path / "mine.toml").split())
    assert text.index("The goal") < text.index("You have 12 frogs") < text.index("Players: 2")
    assert "Isaac goes first" not in text
    assert "Isaac goes first" in rules(capsys, "bullfrogs", "--players=1")


def test_how_to_play_can_be_written_with_its_pictures(capsys, tmp_path):
    assert rules(capsys, "jumping-frog", "--html", tmp_path / "rules.html") == ""
    page = (tmp_path / "rules.html").read_text(encoding="utf-8")
    assert page.count("<svg") == page.count("<figcaption>") == 2
