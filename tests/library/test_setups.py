import pickle
from pathlib import Path

import pytest

import frogai
from frogai._model import registry
from frogai._model.settings import settings_of
from frogai.v1.search_pb2 import Setting

DOCS = Path(__file__).parents[2] / "docs" / "games"


def test_a_games_name_may_be_spelled_loosely():
    assert frogai.load_game(" Cosmic_Frog ").name == "cosmic-frog"
    with pytest.raises(frogai.InvalidInputError, match="did you mean 'bullfrogs'"):
        frogai.load_game("bulfrog")


def test_an_override_changes_one_value_and_keeps_the_rest():
    parts = frogai.load_game("bullfrogs", components={"movementDie": {"wild": 0}}).setup.components
    assert (parts.movement_die.wild, parts.movement_die.up, parts.frogs) == (0, 1, 14)


def test_a_list_is_overridden_whole():
    game = frogai.load_game("bullfrogs", components={"action_die": [3]})
    assert list(game.setup.components.action_die) == [3]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"players": 5}, "players: must be one of 1, 2, 3, 4, not 5"),
        ({"players": 0}, "players: must be one of"),
        ({"players": 2.5}, "players: expected a whole number"),
        ({"early_redeply": True}, "options: unknown field .* did you mean 'early_redeploy'"),
        ({"early_redeploy": "maybe"}, "options.early_redeploy: expected true or false"),
        ({"components": {"frogs": 17}}, "components.frogs: must be from 1 to 16, not 17"),
        ({"components": {"frogs": 2**40}}, "components.frogs: must be from"),
        (
            {"components": {"action_die": [1, 4]}},
            r"components.action_die\[1\]: must be from 1 to 3",
        ),
        ({"components": {"action_die": [1] * 21}}, "must have 1 to 20 entries"),
        ({"components": {"action_die": "123"}}, "expected a list"),
        ({"components": {"deck": [{"actions": 3}]}}, r"components.deck\[0\].spaces: must be"),
        ({"components": {"frogs": 3, "Frogs": 4}}, "components.frogs: is given twice"),
    ],
)
def test_a_bad_setup_is_refused_by_field(keywords, message):
    with pytest.raises(frogai.InvalidInputError, match=message):
        frogai.load_game("bullfrogs", **keywords)


def test_a_position_carries_its_setup_and_another_game_refuses_it():
    odd = frogai.load_game("bullfrogs", components={"frogs": 9})
    position = odd.new_state().to_position()
    assert position.setup.components.frogs == 9
    assert len(position.setup.components.deck) == 3
    with pytest.raises(frogai.InvalidInputError, match="setup: differs"):
        frogai.load_game("bullfrogs").state_from(position)


def test_games_and_errors_pickle():
    game = frogai.load_game("bullfrogs", 3, early_redeploy=True)
    assert pickle.loads(pickle.dumps(game)) == game != frogai.load_game("bullfrogs", 3)
    assert pickle.loads(pickle.dumps(frogai.IllegalMoveError("a", "b"))).field == "a"


def test_an_overridden_value_is_not_passed_off_as_the_rulebooks():
    setup = frogai.load_game("bullfrogs", components={"frogs": 9}).setup
    listed = {s.key: s.provenance for s in settings_of("bullfrogs").describe(setup, "components")}
    assert listed["frogs"] == Setting.PROVENANCE_OVERRIDDEN
    assert listed["bullfrogs"] == Setting.PROVENANCE_STATED
    assert listed["deck"] == Setting.PROVENANCE_ASSUMED


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_component_has_a_provenance_and_the_docs_name_the_assumed(name):
    pages = "".join(page.read_text() for page in DOCS.glob(f"{name}*.md"))
    for setting in settings_of(name).describe(frogai.load_game(name).setup, "components"):
        assert setting.provenance not in (0, Setting.PROVENANCE_OVERRIDDEN)
        if setting.provenance == Setting.PROVENANCE_ASSUMED:
            assert f"`{setting.key.split('.')[0]}" in pages
