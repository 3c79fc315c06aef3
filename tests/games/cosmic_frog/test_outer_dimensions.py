"""Life in the Outer Dimensions."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, WHITE, Frog, out, scene


def actions_owed(table):
    """Return who acts next, and whether that is for a set-aside card."""
    action = table.until("action").position.action
    return table.subject, action.slot == action.SLOT_SET_ASIDE


def test_the_rulebooks_roll_of_one_leads_from_the_fourth_dimension_to_the_third():
    table = scene(red=out(4)).play("card red")
    assert table.die() == WHITE
    table.play("roll 1")
    assert (table.red, table.phase) == (out(3, set_aside=1), "card")


@pytest.mark.parametrize("roll", [2, 5])
def test_a_returning_frog_has_full_oomph_and_a_new_card_face_down(roll):
    table = scene(red=out(2, gullet="hill")).play(f"card red; roll {roll}; draw blink")
    assert table.verbs() == {"descend", "pass"}
    assert table.copy().play("descend 5,0").red.at == "5,0"
    assert table.settle().red == Frog(AETHER, 6, "hill", hides="blink")
    assert table.phase == "card"


def test_the_roll_is_the_action_and_only_the_extra_action_follows():
    table = scene(red=out(1)).play("card red; roll 1; draw blink; land 5,0")
    assert (table.red.oomph, table.verbs()) == (4, {"reveal", "pass"})


def test_set_aside_actions_follow_the_extra_action_and_are_free():
    table = scene(red=out(1, set_aside=2)).play("card red; roll 1; draw blink; land 5,0")
    table.play("leap 4,0; leap 3,0").settle()
    assert (table.red.at, table.red.oomph, table.red.set_aside) == ("3,0", 4, 0)
    assert table.phase == "card"


def test_a_set_aside_action_is_compulsory_and_has_no_extra_action_or_siphon():
    table = scene(red=out(1, set_aside=1), vaults={0: {0: "desert/mesa/desert"}})
    table.play("card red; roll 1; draw blink; land 5,0; pass")
    assert actions_owed(table) == ("red", True)
    assert "pass" not in table.moves()
    table.play("leap 4,0")
    assert (table.red.oomph, table.phase) == (4, "card")


@pytest.mark.parametrize("fresh", [False, True])
def test_oomph_spent_earlier_in_the_turn_bars_recover_as_a_set_aside_action(fresh):
    table = scene(red=out(1, set_aside=1), fresh_set_aside_actions=fresh)
    table.play("card red; roll 1; draw blink; land 5,0; pass")
    assert actions_owed(table) == ("red", True)
    assert ("recover" in table.moves()) == fresh


def test_two_set_aside_cards_buy_a_return_after_any_frogs_turn():
    table = scene(red=Frog("0,0", 5), green=out(6, set_aside=3))
    table.play("card red; recover; green: return; draw blink")
    assert actions_owed(table) == ("green", True)
    assert table.green == Frog(AETHER, hides="blink")


def test_the_card_just_set_aside_counts_towards_the_two():
    table = scene(red=out(6, set_aside=1)).play("card red; roll 0; return; draw blink").settle()
    assert (table.red, table.phase) == (Frog(AETHER, hides="blink"), "card")


def test_one_card_buys_no_return():
    table = scene(red=Frog("0,0", 5), green=out(6, set_aside=1)).play("card red; recover")
    assert table.phase == "card"


def test_no_return_is_bought_after_an_event():
    table = scene(green=out(6, set_aside=2)).play("card flux; resist; resist")
    assert table.phase == "card"


def test_frogs_act_in_the_order_in_which_they_returned():
    frogs = {"red": Frog(AETHER), "green": out(6, set_aside=3), "blue": out(1, set_aside=1)}
    table = scene(vaults={2: {0: "hill"}}, **frogs)
    table.play("card red; raid blue 1; roll 5; take 0; draw blink; green: return; draw nimble")
    assert actions_owed(table) == ("blue", True)
    assert actions_owed(table.play("land 5,0")) == ("green", True)


def test_a_frog_knocked_out_again_keeps_its_unused_cards():
    table = scene(red=Frog(AETHER), green=out(1, set_aside=1), vaults={1: {0: "hill"}})
    table.play("card red; raid green 1; roll 5; take 0; draw blink")
    table.play("attack green; roll 3; roll 0; steal").settle()
    assert (table.green, table.phase) == (out(3, set_aside=1), "card")
