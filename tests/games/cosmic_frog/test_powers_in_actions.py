"""The powers that a frog uses on its own turn, each played with the power and without it."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, Frog, out, scene, with_and_without_power


def offered_only_with(power, move, script="card red", **details):
    """Return the table after a move that only the power allows."""
    on, off = with_and_without_power(power, script, **details)
    assert move in on.moves()
    assert move not in off.moves()
    return on.play(move)


def test_a_face_down_card_has_no_power_until_it_is_revealed():
    table = scene(red=Frog("0,0", hides="monstrous")).play("card red")
    assert "punch" not in table.moves()
    assert "punch" in table.play("reveal monstrous").moves()


def test_an_owner_may_give_any_card_any_power_at_any_price():
    components = {"abilities": {"nimble": {"powers": [{"name": "punch", "amount": 4}]}}}
    table = scene(red=Frog("0,0", shows="nimble"), components=components)
    assert table.play("card red; punch").red.oomph == 2


def test_blink_steps_once_before_each_action():
    table = offered_only_with("blink", "blink 1,0", red=Frog("0,0", shows="blink"))
    assert (table.red.at, table.red.oomph) == ("1,0", 6)
    assert "blink" not in table.verbs()
    table.play("leap 2,0; blink 3,0")
    assert "pass" not in table.moves()
    assert table.play("leap 4,0").red.oomph == 4


def test_blink_never_steps_into_the_aether_or_onto_a_frog():
    table = scene(red=Frog("5,0", shows="blink"), green=Frog("4,0")).play("card red")
    assert table.moves("blink") == {"blink 6,-1", "blink 5,-1", "blink 4,1", "blink 5,1"}


def test_send_disgorges_from_the_shard():
    table = offered_only_with("send", "disgorge 0", red=Frog("0,0", 6, "hill/lake", "blink"))
    table.play("disgorge 1")
    assert (table.vault(0), table.red.oomph) == ({0: "hill", 1: "lake"}, 4)


def test_reach_harvests_a_neighbouring_hex():
    lands = {"1,0": "lake/swamp", "2,0": "hill"}
    red = Frog("0,0", shows="whiptongue")
    table = offered_only_with("reach", "harvest 1,0", red=red, lands=lands)
    assert table.red == Frog("0,0", 6, "lake", "whiptongue")
    assert table.moves("harvest") == {"harvest 1,0"}


@pytest.mark.parametrize(("lands", "place"), [("hill", "1,0"), ("", AETHER)])
def test_smash_destroys_the_tile_that_the_frog_lands_on(lands, place):
    red = Frog("0,0", shows="massive")
    table = offered_only_with("smash", "leap 1,0 smash", red=red, lands={"1,0": lands})
    assert (table.red.at, table.red.oomph) == (place, 5)
    assert table.lands("1,0") == ("" if lands else AETHER)


def test_punch_drops_the_frog_through_its_hex():
    red = Frog("0,0", shows="monstrous")
    table = offered_only_with("punch", "punch", red=red, lands={"0,0": "lake/swamp"})
    assert (table.red.at, table.lands("0,0"), table.phase) == (AETHER, AETHER, "barren")


@pytest.mark.parametrize(("back", "gullet", "track"), [("blank", "barren", 0), ("fracture", "", 1)])
def test_eat_barrens_swallows_a_barren_but_a_fracture_goes_to_the_track(back, gullet, track):
    table = offered_only_with("eat_barrens", "harvest", red=Frog("0,0", shows="ravager"))
    table.play(f"barren {back}")
    assert (table.red.at, table.red.gullet, table.position.fractures) == (AETHER, gullet, track)


def test_consume_burns_a_barren_and_the_lands_above_it_sink():
    red = Frog("0,0", 1, "hill/barren/lake", "ravager")
    table = offered_only_with("consume", "consume", red=red, holes=["2,0"])
    assert (table.red.oomph, table.red.gullet) == (4, "hill/lake")
    assert "recover" in table.moves()


def test_spit_causes_a_splinter_strike():
    red = Frog(AETHER, 6, "barren", "ravager")
    table = offered_only_with("spit", "spit", red=red, holes=["2,0"])
    assert (table.red.oomph, table.red.gullet) == (5, "")
    assert table.play("splinter 0,0").lands("0,0") == AETHER


def test_flow_moves_to_another_hex_of_the_same_domain():
    lands = {"0,0": "swamp", "2,3": "lake/swamp", "1,3": "hill"}
    table = offered_only_with("flow", "flow 2,3", red=Frog("0,0", shows="telluric"), lands=lands)
    assert (table.red.at, table.red.oomph, table.moves("flow")) == ("2,3", 5, {"flow 0,0"})


def test_shard_siphon_pays_on_the_shard_only():
    on, off = with_and_without_power("shard_siphon", "card red", red=Frog("0,0", 2, "", "telluric"))
    assert (on.red.oomph, off.red.oomph) == (3, 2)
    assert scene(red=Frog(AETHER, 2, shows="telluric")).play("card red").red.oomph == 2


def test_shard_siphon_pays_on_being_revealed_before_the_first_action_only():
    table = scene(red=Frog("0,0", 2, hides="telluric")).play("card red")
    assert table.copy().play("reveal telluric").red.oomph == 3
    assert table.play("leap 1,0; reveal telluric").red.oomph == 2


@pytest.mark.parametrize(
    ("place", "script"),
    [("0,0", "leap 1,0; harvest"), (AETHER, "raid green 1; roll 1; raid green 1")],
)
def test_plunder_cheapens_an_extra_harvest_or_raid(place, script):
    details = {"red": Frog(place, shows="marauder"), "green": out(1), "lands": {"1,0": "hill"}}
    on, off = with_and_without_power("plunder", f"card red; {script}", **details)
    assert (on.red.oomph, off.red.oomph) == (5, 4)


def test_repeat_cheapens_an_extra_action_of_the_same_kind_only():
    details = {"red": Frog("0,0", shows="nimble"), "lands": {"1,0": "hill"}}
    on, off = with_and_without_power("repeat", "card red; leap 1,0; leap 2,0", **details)
    assert (on.red.oomph, off.red.oomph) == (5, 4)
    assert scene(**details).play("card red; leap 1,0; harvest").red.oomph == 4


def test_defer_keeps_an_action_for_the_end_of_a_later_turn():
    frogs = {"red": Frog("0,0", shows="temporus"), "green": Frog(AETHER, 5)}
    table = offered_only_with("defer", "defer", **frogs)
    assert (table.red.set_aside, table.phase) == (1, "card")
    assert "defer" not in table.copy().play("card red").moves()
    table.play("card green; recover; red: resume; leap 1,0")
    assert (table.red, table.phase) == (Frog("1,0", shows="temporus"), "card")


def test_a_deferred_card_goes_with_its_frog_to_the_outer_dimensions():
    table = scene(red=Frog(AETHER, shows="temporus"), green=Frog(AETHER))
    table.play("card red; defer; card green; attack red; roll 5; roll 1; steal")
    assert table.red == out(4, set_aside=1)


def test_possess_makes_another_frog_act_with_two_of_its_oomph():
    frogs = {"red": Frog("0,0", shows="mindborer"), "green": Frog("1,0", 6, "hill/hill/hill")}
    table = offered_only_with("possess", "possess green", **frogs).play("pass")
    assert (table.state.player, table.subject) == (0, "green")
    assert "leap 5,0" not in table.moves()
    table.play("leap 4,0")
    assert (table.green.at, table.green.oomph, table.red.oomph) == ("4,0", 4, 5)
    assert table.subject == "red"


def test_a_puppet_keeps_a_face_up_card_but_cannot_be_made_to_reveal_one():
    red, script = Frog("0,0", shows="mindborer"), "card red; possess green"
    assert "punch" in scene(red=red, green=Frog("1,0", shows="monstrous")).play(script).moves()
    hidden = scene(red=red, green=Frog("1,0", hides="monstrous")).play(script).play("pass")
    assert hidden.verbs() == {"leap", "slipstream"}


def test_a_puppet_can_be_made_to_attack_its_master():
    table = scene(red=Frog(AETHER, shows="mindborer"), green=Frog(AETHER))
    table.play("card red; possess green; attack red; roll 3; roll 0; steal").settle()
    assert (table.red, table.phase) == (out(3, set_aside=1), "card")


def test_drain_moves_oomph_from_a_targetable_frog_once_a_turn():
    frogs = {"red": Frog("0,0", 2, shows="vampiric"), "green": Frog("3,0", 4), "blue": Frog("2,1")}
    table = offered_only_with("drain", "drain green", **frogs).play("pass")
    assert (table.red.oomph, table.green.oomph) == (3, 3)
    assert "drain" not in table.verbs()
    assert table.play("leap 1,0; card red").moves("drain") == {"drain green"}


@pytest.mark.parametrize(("own", "victims"), [(6, 4), (2, 0)])
def test_drain_needs_room_for_oomph_and_a_victim_that_has_some(own, victims):
    table = scene(red=Frog("0,0", own, shows="vampiric"), green=Frog("3,0", victims))
    assert "drain" not in table.play("card red").verbs()


def test_drain_may_be_used_in_another_frogs_combat():
    table = scene(red=Frog(AETHER), green=Frog(AETHER, 2), blue=Frog(AETHER, 0, shows="vampiric"))
    table.play("card red; attack green; blue: drain green").until("commit", "green")
    assert "overpower" not in table.moves()


def test_swap_ends_the_turn_and_the_new_card_waits_for_the_next():
    frogs = {"red": Frog(AETHER, 6, "hill", "mutagenic"), "green": Frog(AETHER, shows="empyrean")}
    table = offered_only_with("swap", "swap green", "card red; disgorge 0", **frogs)
    assert (table.red.shows, table.green.shows, table.red.oomph) == ("empyrean", "mutagenic", 5)
    assert table.phase == "card"
    assert max(table.copy().play("card green; attack red; roll 0").die()) == 5
    assert max(table.play("card red; attack green").die()) == 7


def test_flux_feed_regains_oomph_but_resisting_still_costs():
    red = Frog(AETHER, 1, shows="mutagenic")
    on, off = with_and_without_power("flux_feed", "card flux; resist", red=red)
    assert (on.red.oomph, off.red.oomph) == (2, 0)


def test_flux_feed_pays_on_being_revealed_at_the_flux():
    table = scene(red=Frog(AETHER, 0, hides="mutagenic")).play("card flux; reveal mutagenic")
    assert table.red.oomph == 2
