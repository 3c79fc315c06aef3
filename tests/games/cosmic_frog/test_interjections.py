"""At a real table, a frog may reveal or use a power without being asked."""

import random
from itertools import islice

import pytest

import frogai
from frogai._model.internals import adapter_of, advance, data_of, message_of
from tests import kits
from tests.games.cosmic_frog.kit import play_steered
from tests.games.cosmic_frog.scenes import Frog, Scene, scene


def table_of_red(script):
    green, blue = Frog("2,0", 2, hides="vampiric"), Frog("4,0", 0, "barren", hides="ravager")
    table = scene(red=Frog("0,0", hides="blink"), green=green, blue=blue, holes=["1,1"])
    return Scene(table.play(script).state.view(0))


@pytest.mark.parametrize("script", ["card red", "card red; leap 1,0", "card flux"])
def test_a_rival_may_reveal_and_use_a_power_in_the_middle_of_anothers_decision(script):
    table = table_of_red(script)
    before = table.phase, table.subject
    for move in ("reveal vampiric by green", "drain red by green"):
        assert move not in table.moves()
        table.state.apply(move)
    for move in ("reveal ravager by blue", "consume by blue"):
        table.state.apply(move)
    assert (table.red.oomph, table.green.oomph, table.blue.oomph) == (5, 3, 3)
    assert (table.phase, table.subject) == before


def test_a_card_that_is_known_to_be_elsewhere_cannot_be_revealed():
    with pytest.raises(frogai.IllegalMoveError):
        table_of_red("card red").state.apply("reveal blink by green")


def test_a_record_keeps_an_interjection(tmp_path):
    view = table_of_red("card red").state
    frogai.Record(view, [view.observe("reveal vampiric by green", 0)]).save(tmp_path / "game.json")
    assert Scene(frogai.load_record(tmp_path / "game.json").end()).green.shows == "vampiric"


def test_a_whole_state_takes_no_interjection():
    table = scene(green=Frog("2,0", hides="vampiric")).play("card red")
    with pytest.raises(frogai.IllegalMoveError):
        table.state.apply("reveal vampiric by green")


@pytest.mark.parametrize("setup", [0, 5, 6])
def test_any_interjection_leaves_a_valid_position(setup):
    game, chooser = kits.load("cosmic-frog", setup), random.Random(1)
    kinds = set()
    for state, _ in islice(play_steered(game, 1), 400):
        for _ in range(2):
            if codes := adapter_of(game).interjections(data_of(state)):
                code = chooser.choice(codes)
                kinds.add(message_of(state, code).text.split()[0])
                advance(state, code)
        assert game.state_from(state.to_position()) == state
    assert {"reveal", "drain"} <= kinds
