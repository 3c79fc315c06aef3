"""Combat and Knockback."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, RED, WHITE, YELLOW, Frog, scene


def shard_attack(rolls, red=None, green=None, **details):
    """Red leaps east onto green."""
    red, green = red or Frog("0,0"), green or Frog("1,0")
    return scene(red=red, green=green, **details).play(f"card red; leap {green.at}; {rolls}")


def aether_attack(rolls, red=None, green=None, **details):
    table = scene(red=red or Frog(AETHER), green=green or Frog(AETHER), **details)
    return table.play(f"card red; attack green; {rolls}")


def zac_attacks_lisa():
    zac, lisa = Frog("0,0", shows="marauder"), Frog("1,0", gullet="mesa/lake/desert")
    script = "green: overpower; roll 6; roll 2; roll 4"
    return shard_attack(script, zac, lisa, lands={"1,0": "hill", "3,0": "swamp"}).until("spoils")


def test_the_rulebooks_combat_knocks_lisa_back_two_hexes():
    table = zac_attacks_lisa()
    assert (table.red.at, table.red.oomph) == ("1,0", 6)
    assert (table.green.at, table.green.oomph) == ("3,0", 4)
    assert table.lands("3,0") == ""
    assert table.moves() == {"steal", "harvest"}


def test_zac_may_steal_two_tiles_which_reverses_them():
    table = zac_attacks_lisa().play("steal")
    assert (table.red.gullet, table.green.gullet) == ("lake/mesa", "desert")


def test_zac_may_harvest_for_nothing_instead():
    table = zac_attacks_lisa().play("harvest")
    assert (table.red.gullet, table.red.oomph, table.lands("1,0")) == ("hill", 6, "")
    assert "leap" in table.verbs()


def chance_of_winning(table):
    table.settle()
    if table.phase != "combat_roll":
        return table.phase == "spoils"
    rolls = table.chances().items()
    return sum(chance * chance_of_winning(table.copy().play(roll)) for roll, chance in rolls)


@pytest.mark.parametrize(
    ("die", "defence", "odds"),
    [
        ("white", "pass", 15 / 36),
        ("yellow", "pass", 21 / 36),
        ("red", "pass", 26 / 36),
        ("yellow", "overpower", 91 / 216),
    ],
)
def test_the_odds_against_a_white_die(die, defence, odds):
    card = {"aether_die": die, "powers": [{"name": "none"}]}
    red, green = Frog(AETHER, shows="blink"), Frog(AETHER, shows="whiptongue")
    components = {"abilities": {"blink": card}}
    table = aether_attack(f"green: {defence}", red, green, components=components)
    assert chance_of_winning(table) == pytest.approx(odds)


def test_the_defenders_place_decides_which_die_is_used():
    red = Frog(AETHER, shows="marauder")
    table = scene(red=red, green=Frog("5,0"), blue=Frog(AETHER)).play("card red")
    assert table.copy().play("land 5,0 from e").die() == YELLOW
    assert table.play("attack blue").die() == WHITE


def test_a_face_down_card_rolls_white_until_it_is_revealed():
    table = aether_attack("green: overpower", Frog(AETHER, hides="empyrean"))
    assert table.copy().die() == WHITE
    assert table.play("reveal empyrean").die() == RED


def test_the_defender_may_reveal_after_seeing_the_attackers_roll():
    table = aether_attack("roll 5; reveal empyrean", green=Frog(AETHER, hides="empyrean"))
    assert table.die() == RED


def test_overpower_is_bought_once_and_boost_many_times():
    table = aether_attack("pass").until("commit", "red")
    boosts = {"boost 1", "boost 2", "boost 3", "overpower boost 1", "overpower boost 2"}
    assert table.moves() - table.moves("reveal") == {"pass", "overpower", *boosts}


def test_a_roll_is_the_higher_die_plus_the_boost():
    table = aether_attack("red: overpower boost 2; roll 3; roll 1; roll 2").until("spoils")
    assert (table.red.oomph, table.green.at) == (0, 3)


def test_nothing_is_committed_once_a_die_is_rolled():
    table = aether_attack("roll 5")
    while "pass" in table.moves():
        assert table.verbs() == {"reveal", "pass"}
        table.play("pass")
    assert table.die() == WHITE


@pytest.mark.parametrize("rolls", ["roll 3; roll 3", "roll 0; roll 5"])
def test_an_attacker_that_does_not_roll_higher_lands_on_the_facing_hex(rolls):
    table = shard_attack(rolls, green=Frog("3,0"), lands={"2,0": "hill"}).until("action")
    assert (table.red.at, table.green.at, table.lands("2,0")) == ("2,0", "3,0", "hill")


def test_a_failed_attacker_keeps_backing_past_a_third_frog():
    table = shard_attack("roll 0; roll 0", green=Frog("3,0"), blue=Frog("2,0")).until("action")
    assert table.red.at == "1,0"


def test_a_failed_attacker_whose_facing_hex_is_a_hole_is_in_the_aether():
    table = shard_attack("roll 0; roll 0", green=Frog("3,0"), holes=["2,0"]).until("action")
    assert table.red.at == AETHER


@pytest.mark.parametrize(("start", "verb"), [(AETHER, "land"), ("0,1", "slipstream")])
def test_a_failed_attack_out_of_the_aether_ends_there(start, verb):
    table = scene(red=Frog(start), green=Frog("5,0"))
    table.play(f"card red; {verb} 5,0 from e; roll 0; roll 0").until("action")
    assert (table.red.at, table.green.at) == (AETHER, "5,0")


@pytest.mark.parametrize(("edge", "landing"), [("w", "-1,0"), ("sw", "-1,-2")])
def test_knockback_goes_straight_away_from_the_chosen_edge(edge, landing):
    table = scene(red=Frog(AETHER), green=Frog("-3,0"), lands={landing: "hill"}).play("card red")
    entries = {move for move in table.moves() if move.startswith("land -3,0")}
    assert entries == {"land -3,0 from w", "land -3,0 from sw"}
    table.play(f"land -3,0 from {edge}; roll 2; roll 0").until("spoils")
    assert (table.red.at, table.green.at) == ("-3,0", landing)


def test_knockback_destroys_one_tile_and_ignores_the_hexes_flown_over():
    lands = {"4,0": "lake/swamp", "3,0": "hill"}
    table = shard_attack("roll 3; roll 0", blue=Frog("3,0"), lands=lands, holes=["2,0"])
    table.until("spoils")
    assert (table.green.at, table.lands("4,0"), table.lands("3,0")) == ("4,0", "swamp", "hill")


def test_knockback_onto_a_barren_destroys_it_and_may_fracture_the_shard():
    table = shard_attack("roll 2; roll 0; barren fracture")
    assert (table.green.at, table.lands("3,0"), table.position.fractures) == (AETHER, AETHER, 1)


def test_knockback_off_the_shard_costs_no_oomph_and_no_ability():
    table = shard_attack("roll 5; roll 0", green=Frog("1,0", hides="blink")).until("spoils")
    assert table.green == Frog(AETHER, hides="blink")


def test_knockback_onto_a_frog_on_land_ends_on_its_facing_hex():
    lands = {"4,0": "lake/swamp", "3,0": "hill"}
    table = shard_attack("roll 3; roll 0", blue=Frog("4,0"), lands=lands).until("spoils")
    assert (table.red.at, table.green.at, table.blue.at) == ("1,0", "3,0", "4,0")
    assert (table.lands("3,0"), table.lands("4,0")) == ("hill", "swamp")


def test_knockback_onto_a_frog_on_a_barren_drops_both_into_the_aether():
    table = shard_attack("roll 1; roll 0; barren blank", blue=Frog("2,0"))
    assert (table.red.at, table.green.at, table.blue.at) == ("1,0", AETHER, AETHER)


@pytest.mark.parametrize(("holds", "places"), [(True, ("0,0", "1,0")), (False, ("1,0", "0,0"))])
def test_knockback_of_one_onto_a_frog_on_land_counts_as_none(holds, places):
    lands = {"2,0": "hill", "1,0": "desert", "0,0": "swamp"}
    details = {"blue": Frog("2,0"), "lands": lands, "blocked_knockback_holds": holds}
    table = shard_attack("roll 1; roll 0; harvest", **details)
    assert (table.red.at, table.green.at) == places
    assert table.lands("2,0") == ""
    assert table.red.gullet == lands[table.red.at]


def test_aether_knockback_costs_the_oomph_and_the_ability_but_not_the_gullet():
    green = Frog(AETHER, gullet="hill", hides="blink")
    table = aether_attack("roll 5; roll 1", green=green).until("spoils")
    assert (table.red.at, table.green) == (AETHER, Frog(4, 0, "hill"))
    assert table.ability_deck()[-1] == "blink"


def test_aether_knockback_stops_at_the_sixth_dimension():
    assert aether_attack("red: boost 3; roll 5; roll 0").until("spoils").green.at == 6


def test_a_failed_attack_in_the_aether_moves_nobody():
    table = aether_attack("roll 0; roll 5").until("action")
    assert (table.red.at, table.green.at, table.red.oomph) == (AETHER, AETHER, 6)


def test_stealing_takes_the_whole_margin_even_if_the_gullet_overflows():
    red, green = Frog(AETHER, gullet="hill/lake/forest"), Frog(AETHER, gullet="mesa/desert")
    table = aether_attack("roll 5; roll 0; steal", red, green)
    assert (table.red.gullet, table.green.gullet) == ("desert/mesa/hill/lake", "")


@pytest.mark.parametrize("spoils", ["steal", "harvest"])
def test_spoils_must_be_chosen_but_may_yield_nothing(spoils):
    table = shard_attack("roll 5; roll 0").until("spoils")
    assert "pass" not in table.moves()
    assert table.play(spoils).red.gullet == ""
    assert table.lands("1,0") == ""


def test_the_free_raid_is_limited_by_the_new_dimension():
    table = aether_attack("roll 2; roll 0").until("spoils")
    assert table.moves("raid") == {"raid green 1", "raid green 2"}
