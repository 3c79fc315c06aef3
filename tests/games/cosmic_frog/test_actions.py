"""Actions, Oomph, gullets and Siphons."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, FULL_GULLET, Frog, out, scene

TERRA_SIPHON = "desert/mesa/desert"


def turn_of_red(*args, green=None, lands=None, holes=(), vaults=None, **details):
    others = {"green": green} if green else {}
    table = scene(red=Frog(*args, **details), lands=lands, holes=holes, vaults=vaults, **others)
    return table.play("card red")


def test_the_actions_on_the_shard():
    table = turn_of_red("0,0", 5, "hill", green=Frog(AETHER), lands={"0,0": "hill"})
    assert table.verbs() == {"harvest", "leap", "recover", "slipstream", "reveal"}


def test_the_actions_in_the_aether():
    table = scene(red=Frog(AETHER, 5, "hill"), green=Frog(AETHER), blue=out(1)).play("card red")
    assert table.verbs() == {"attack", "disgorge", "land", "raid", "recover", "reveal"}


def test_harvest_takes_the_top_land_only():
    table = turn_of_red("0,0", lands={"0,0": "lake/swamp"}).play("harvest")
    assert (table.red.gullet, table.lands("0,0")) == ("lake", "swamp")


def test_barrens_are_not_harvestable():
    assert "harvest" not in turn_of_red("0,0").verbs()


def test_the_rulebooks_gullet_fills_from_the_bottom():
    table = turn_of_red("0,0", lands={"0,0": "lake/swamp"}).play("harvest; harvest")
    assert table.red.gullet == "swamp/lake"


def test_the_rulebooks_full_gullet_loses_its_bottom_land():
    table = turn_of_red("0,0", gullet="desert/hill/swamp/lake", lands={"0,0": "meadow"})
    assert table.play("harvest").red.gullet == "meadow/desert/hill/swamp"


@pytest.mark.parametrize(
    ("gullet", "reach"), [("", 4), ("hill", 3), ("swamp/lake", 2), (FULL_GULLET, 0)]
)
def test_a_free_leap_goes_one_hex_for_each_empty_slot_along_six_lines(gullet, reach):
    lines = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    spots = [(q * far, r * far) for q, r in lines for far in range(1, reach + 1)]
    assert turn_of_red("0,0", 0, gullet).moves("leap") == {f"leap {q},{r}" for q, r in spots}


def test_each_hex_more_costs_one_oomph():
    table = turn_of_red("0,0", 2, "swamp/lake")
    assert "leap 5,0" not in table.moves()
    assert table.play("leap 4,0").red.oomph == 0


def test_leaving_the_shard_takes_one_hex_beyond_its_edge():
    table = turn_of_red("4,0", gullet="hill/hill/hill")
    assert table.copy().play("leap 5,0").red.at == "5,0"
    table.play("leap 6,0")
    assert (table.red.at, table.red.oomph) == (AETHER, 5)


def test_a_leap_passes_over_frogs_and_holes():
    table = turn_of_red("0,0", green=Frog("1,0"), holes=["2,0"])
    assert table.play("leap 3,0").red.at == "3,0"


def test_a_hole_is_aether_and_its_neighbours_are_rim():
    table = turn_of_red("0,0", holes=["2,0"]).play("leap 2,0")
    assert table.red.at == AETHER
    assert {"land 1,0", "land 5,0"} <= table.moves()
    assert not {"land 0,0", "land 2,0"} & table.moves()


@pytest.mark.parametrize(("gullet", "cost"), [("", 1), ("swamp/lake", 3), (FULL_GULLET, 5)])
def test_slipstream_costs_one_and_a_leap_to_the_nearest_aether(gullet, cost):
    table = turn_of_red("0,0", gullet=gullet).play("slipstream 4,3")
    assert (table.red.at, table.red.oomph) == ("4,3", 6 - cost)


def test_slipstream_ends_on_any_rim_hex_even_the_frogs_own():
    moves = turn_of_red("5,0").moves("slipstream")
    assert "slipstream 5,0" in moves
    assert len({move.split()[1] for move in moves}) == 33


def test_land_may_end_on_a_land():
    table = turn_of_red(AETHER, lands={"5,0": "hill"}).play("land 5,0")
    assert (table.red.at, table.red.oomph, table.lands("5,0")) == ("5,0", 6, "hill")


def test_disgorge_empties_from_the_top_and_may_stop_after_the_first_land():
    table = turn_of_red(AETHER, gullet="hill/lake/mesa")
    assert "pass" not in table.moves()
    table.play("disgorge 4; disgorge 4; pass")
    assert (table.vault(0), table.red.gullet) == ({4: "lake/hill"}, "mesa")
    assert table.red.oomph == 6


def test_an_empty_gullet_cannot_be_disgorged():
    assert "disgorge" not in turn_of_red(AETHER).verbs()


def test_the_rulebooks_vault_of_nine_lands_has_seven_open_slots():
    vault = {0: "meadow/forest/meadow", 1: "meadow/swamp/mesa", 3: "forest", 4: "hill", 8: "lake"}
    table = turn_of_red(AETHER, gullet="hill", vaults={0: vault})
    assert table.moves("disgorge") == {f"disgorge {slot}" for slot in range(2, 9)}


def test_a_full_vault_takes_no_land():
    stacks = ["hill/desert/swamp"] * 5 + ["meadow/mesa/lake"] * 4
    table = turn_of_red(AETHER, gullet="forest", vaults={0: dict(enumerate(stacks))})
    assert "disgorge" not in table.verbs()


def test_a_disgorged_barren_turns_to_dust():
    table = turn_of_red(AETHER, gullet="barren/hill", holes=["2,0"])
    assert table.moves("disgorge") == {"disgorge barren"}
    table.play("disgorge barren; disgorge 0")
    assert (table.vault(0), table.red.gullet) == ({0: "hill"}, "")


def test_recover_regains_everything_and_allows_no_extra_action():
    table = turn_of_red("0,0", 1).play("recover")
    assert (table.red.oomph, table.phase) == (6, "card")


def test_recover_needs_expended_oomph():
    assert "recover" not in turn_of_red("0,0", 6).verbs()


def test_recover_is_never_the_extra_action():
    table = turn_of_red("0,0", 4).play("leap 1,0")
    assert "leap" in table.verbs()
    assert "recover" not in table.verbs()


def test_an_extra_action_costs_two_and_there_is_only_one():
    table = turn_of_red("0,0").play("leap 1,0; leap 2,0")
    assert (table.red.at, table.red.oomph) == ("2,0", 4)
    assert table.verbs() == {"reveal", "pass"}


def test_an_extra_action_needs_two_oomph():
    assert turn_of_red("0,0", 1).play("leap 1,0").verbs() == {"reveal", "pass"}


def test_a_frog_passes_an_action_only_if_it_has_none():
    red = Frog("0,0", 2, "hill/hill/hill", set_aside=1)
    table = scene(red=red, lands={"1,0": "hill"}).play("card red; leap 1,0; harvest; resume")
    assert (table.red.oomph, table.red.gullet) == (0, "hill/hill/hill/hill")
    assert table.until("action").verbs() == {"reveal", "pass"}


@pytest.mark.parametrize(
    ("stacks", "regained"),
    [
        ([TERRA_SIPHON], 1),
        ([TERRA_SIPHON, "swamp/lake/swamp"], 2),
        ([TERRA_SIPHON, TERRA_SIPHON], 1),
        (["desert/lake/desert"], 0),
        (["hill/mesa/desert"], 0),
        (["mesa/desert/mesa"], 0),
        (["desert/desert/desert"], 0),
        (["mesa/desert"], 0),
    ],
)
def test_one_siphon_of_each_domain_pays_as_the_turn_starts(stacks, regained):
    assert turn_of_red("0,0", 2, vaults={0: dict(enumerate(stacks))}).red.oomph == 2 + regained


def test_siphons_stop_at_six_oomph():
    assert turn_of_red("0,0", 6, vaults={0: {0: TERRA_SIPHON}}).red.oomph == 6


def test_a_siphon_does_not_bar_recover():
    assert "recover" in turn_of_red("0,0", 2, vaults={0: {0: TERRA_SIPHON}}).verbs()
