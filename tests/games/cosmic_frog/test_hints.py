"""The best bot does what any player would."""

import frogai
from tests.games.cosmic_frog.scenes import AETHER, Frog, scene

# Enough Land that the game is not about to end, far from where the frogs stand.
FAR_LANDS = {"1,-4": "hill", "2,-4": "swamp", "0,-3": "meadow", "4,-3": "desert", "6,-2": "hill"}


def follow_hint(table):
    table.play("card red")
    hint = frogai.suggest(table.state.view(0), simulations=400, seed=1)
    for move in hint.turn:
        table.state.apply(move)
    return [move.text for move in hint.turn]


def test_it_harvests_the_highland_that_completes_its_line():
    table = scene(
        lands=FAR_LANDS | {"1,0": "mesa/desert"},
        vaults={
            0: {0: "mesa", 1: "mesa"},
            1: {0: "lake", 1: "lake"},
            2: {0: "forest", 1: "forest"},
        },
        red=Frog("1,0", hides="warbringer"),
    )
    follow_hint(table)
    assert table.red.gullet.endswith("mesa")


def test_it_banks_three_of_a_kind_in_a_line():
    table = scene(lands=FAR_LANDS, red=Frog(AETHER, gullet="lake/lake/lake"))
    follow_hint(table)
    assert table.state.scores()[0] == 9


def test_it_attacks_a_full_gullet_that_has_no_oomph_to_defend_it():
    table = scene(
        lands=FAR_LANDS,
        red=Frog(AETHER, shows="empyrean"),
        green=Frog(AETHER, oomph=0, gullet="mesa/mesa/lake/lake", shows="whiptongue"),
    )
    assert "attack green" in follow_hint(table)


def test_it_leaves_the_shard_and_banks_with_its_last_card():
    table = scene(red=Frog("5,0", gullet="forest/forest"), deck={"red": 1})
    follow_hint(table)
    assert table.settle().state.payoffs() == [1, 0, 0]
