"""Play Variants, each played with the variant and without it."""

import pytest

from tests.games.cosmic_frog.scenes import (
    AETHER,
    WHITE,
    Frog,
    new_game,
    out,
    scene,
    with_and_without_option,
)

TWO_PAIRS = {"players": 4, "teams": [0, 1, 0, 1]}
THREE_SIPHONS = {0: "desert/mesa/desert", 1: "swamp/lake/swamp", 2: "hill/mountain/hill"}
TWO_OF_EACH_BACK = {"abundant_lands": 2, "harmonious_lands": 2}


@pytest.mark.parametrize(
    ("backs", "bonus"),
    [
        (("normal", "normal", "harmonious"), 3),
        (("normal", "harmonious", "harmonious"), 6),
        (("abundant", "normal", "abundant"), 4),
    ],
)
def test_the_rulebooks_abundant_and_harmonious_swamps(backs, bonus):
    plain = scene(vaults={0: {0: "swamp/swamp/swamp", 8: "lake"}})
    vault = {0: "/".join(f"swamp:{back}" for back in backs), 8: "lake:normal"}
    table = scene(vaults={0: vault}, land_backs="open", components=TWO_OF_EACH_BACK)
    assert table.state.scores()[0] == plain.state.scores()[0] + bonus


def test_hidden_backs_are_turned_for_scoring():
    details = {"red": Frog(AETHER, 5), "deck": {"red": 1}, "vaults": {0: {0: "swamp/swamp"}}}
    on, off = with_and_without_option({"land_backs": "hidden"}, "card red; recover", **details)
    assert off.state.is_over
    chances = {"back normal": 10 / 12, "back abundant": 1 / 12, "back harmonious": 1 / 12}
    assert on.chances() == pytest.approx(chances)
    assert "back abundant" not in on.play("back abundant").moves()
    assert on.play("back harmonious").state.is_over
    assert on.state.scores()[0] == off.state.scores()[0] + 2 + 2


@pytest.mark.parametrize(("backs", "turned"), [("open", 44), ("hidden", 0), ("ignored", 0)])
def test_open_backs_show_from_the_start(backs, turned):
    table = new_game(land_backs=backs)
    while table.phase != "draw":
        table.state.apply(min(table.moves()))
    lands = [land for ground in table.position.shard for land in ground.lands]
    assert sum(land.back != land.BACK_UNSPECIFIED for land in lands) == turned


def test_aether_surge_stops_leaps_over_a_hole_but_not_into_it():
    details = {"red": Frog("0,0"), "holes": ["2,0"]}
    on, off = with_and_without_option({"aether_surge": True}, "card red", **details)
    assert "leap 3,0" in off.moves() - on.moves()
    assert {"leap 2,0", "slipstream 3,0"} <= on.moves()


def test_bounce_back_returns_a_frog_on_its_next_card_as_its_action():
    on, off = with_and_without_option({"bounce_back": True}, "card red", red=out(6))
    assert off.die() == WHITE
    assert on.play("draw blink; land 5,0").red == Frog("5,0", 4, hides="blink")


def test_dimensional_decisions_allow_a_drift_in_place_of_the_roll():
    on, off = with_and_without_option({"dimensional_decisions": True}, "card red", red=out(3))
    assert (on.moves(), off.verbs()) == ({"drift", "pass"}, {"roll"})
    assert on.copy().die() == WHITE
    assert on.play("drift").red.at == 2


def test_dimensional_decisions_trade_set_aside_cards_for_draws():
    option, red = {"dimensional_decisions": True}, out(1, set_aside=3)
    on, off = with_and_without_option(option, "card red; roll 1", red=red)
    assert off.phase == "draw"
    on.play("discard 2; draw blink; draw camouflage; draw empyrean; keep camouflage")
    assert on.red == Frog(AETHER, hides="camouflage", set_aside=1)
    assert on.ability_deck()[-2:] == ["blink", "empyrean"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"bounce_back": True, "dimensional_decisions": True}, "bounce_back"),
        ({"quakes": 3, "vortexes": 2}, "quakes|vortexes"),
        ({"symbiotic_teammates": True}, "teams|symbiotic_teammates"),
        ({"teams": [0, 0, 0]}, "teams"),
        ({"teams": [0, 1]}, "teams"),
    ],
)
def test_variants_that_do_not_fit_together_are_refused(options, named):
    with pytest.raises(ValueError, match=named):
        new_game(**options)


def test_knockback_resistance_takes_one_off_for_each_oomph():
    script = "card red; attack green; roll 4; roll 0"
    frogs = {"red": Frog(AETHER), "green": Frog(AETHER, 3)}
    on, off = with_and_without_option({"knockback_resistance": True}, script, **frogs)
    assert "resist" not in off.until("knockback").moves()
    assert "resist" not in on.play("resist; resist; resist").moves()
    assert (on.until("spoils").green.at, off.until("spoils").green.at) == (1, 4)


def test_a_quake_throws_every_frog_off_the_shard():
    red = Frog("0,0", shows="monstrous")
    on, off = with_and_without_option({"quakes": 2}, "card red; punch", red=red, blue=out(1))
    assert "barren quake" not in off.moves()
    assert on.chances()["barren quake"] == pytest.approx(2 / 84)
    assert on.chances()["barren fracture"] == off.chances()["barren fracture"]
    on.play("barren quake")
    assert (on.green.at, on.blue.at) == (AETHER, 1)


def test_a_vortex_makes_frogs_descend_starting_with_the_one_that_revealed_it():
    frogs = {"red": Frog(AETHER), "green": Frog("0,0", shows="monstrous"), "blue": Frog("5,0")}
    on, off = with_and_without_option({"vortexes": 1}, "card green; punch", **frogs)
    assert "barren vortex" not in off.moves()
    on.play("barren vortex")
    assert (on.subject, on.verbs()) == ("green", {"descend"})
    on.play("descend 1,0; red: descend -3,0")
    assert (on.red.at, on.green.at, on.blue.at, on.phase) == ("-3,0", "1,0", "5,0", "action")


def test_a_quake_resolves_before_a_vortex_of_the_same_event():
    table = scene(quakes=1, vortexes=1).play("card splinter; splinter 0,0")
    table.play("; ".join(["barren vortex", "barren quake"] + ["barren blank"] * 5))
    table.play("red: descend 5,0; green: descend -3,0; blue: descend 2,0")
    assert table.phase == "card"


def test_symbiotic_teammates_swap_cards_that_keep_their_facing():
    frogs = {
        "red": Frog("0,0", shows="nimble"),
        "green": Frog("1,0"),
        "blue": Frog("3,0", hides="blink"),
    }
    option = {"symbiotic_teammates": True}
    on, off = with_and_without_option(option, "card red", **frogs, **TWO_PAIRS)
    assert (on.moves(), off.phase) == ({"swap blue", "pass"}, "action")
    on.play("swap blue")
    assert (on.red.hides, on.blue.shows, on.phase) == ("blink", "nimble", "action")


def test_symbiosis_needs_a_targetable_teammate():
    table = scene(red=Frog("0,0"), blue=Frog("2,1"), symbiotic_teammates=True, **TWO_PAIRS)
    assert table.play("card red").phase == "action"


def test_a_team_shares_its_vault_its_score_and_its_win():
    details = {"players": 4, "blue": Frog(AETHER, gullet="lake"), "deck": {"blue": 1}}
    on, off = with_and_without_option({"teams": [0, 1, 0, 1]}, "card blue; disgorge 0", **details)
    assert (on.state.scores(), on.settle().state.payoffs()) == ([2, 0, 2, 0], [1, 0, 1, 0])
    assert (off.state.scores(), off.settle().state.payoffs()) == ([0, 0, 2, 0], [0, 0, 1, 0])


@pytest.mark.parametrize(
    ("siphons", "teammates", "regained"),
    [
        (3, {"blue": Frog(AETHER), "purple": out(1)}, 2),
        (3, {"blue": Frog(AETHER), "purple": Frog("0,0")}, 1),
        (1, {"blue": Frog(AETHER), "purple": Frog("0,0")}, 0),
    ],
)
def test_each_teammate_in_play_takes_up_one_siphon(siphons, teammates, regained):
    vaults = {0: {slot: THREE_SIPHONS[slot] for slot in range(siphons)}}
    table = scene(players=6, teams=[0, 1] * 3, red=Frog(AETHER, 2), vaults=vaults, **teammates)
    assert table.play("card red").red.oomph == 2 + regained


def raid_on_a_pair(green, yellow):
    frogs = {"red": Frog(AETHER), "green": green, "yellow": yellow, "blue": out(2)}
    return scene(vaults={1: {0: "hill/hill"}}, **frogs, **TWO_PAIRS).play("card red")


def test_a_teams_vault_is_open_to_rivals_as_far_as_its_farthest_member():
    moves = raid_on_a_pair(out(1), out(3)).moves("raid")
    assert moves == {"raid green 1", "raid green 2", "raid green 3"}


@pytest.mark.parametrize(("place", "needed"), [("0,0", 2), (AETHER, 3)])
def test_each_owner_in_the_aether_takes_one_off_the_raid_roll(place, needed):
    table = raid_on_a_pair(Frog(place), out(3)).play("raid green 1")
    winning = {roll for roll in WHITE if table.copy().play(f"roll {roll}").phase == "loot"}
    assert min(winning) == needed


def test_the_raided_team_chooses_which_member_comes_closer():
    table = raid_on_a_pair(out(1), out(3)).play("raid green 2; roll 5; take 0; take 0")
    assert (table.state.player, table.moves()) == (1, {"pull green", "pull yellow"})
    table.play("pull yellow")
    assert (table.green.at, table.yellow.at) == (1, 1)


@pytest.mark.parametrize("shared", [True, False])
def test_teammates_see_each_others_cards_unless_that_is_switched_off(shared):
    table = scene(red=Frog(AETHER, hides="blink"), teammates_see_abilities=shared, **TWO_PAIRS)
    cards = [table.state.view(seat).to_position().frogs[0].card for seat in range(4)]
    assert [card.ability == card.ABILITY_BLINK for card in cards] == [True, False, shared, False]
