"""The cards' dice, and the powers of combat and raids, each played with the power and without."""

import pytest

from tests.games.cosmic_frog.scenes import (
    ABILITIES,
    AETHER,
    RED,
    WHITE,
    YELLOW,
    Frog,
    default_faces,
    out,
    scene,
    with_and_without_power,
)

ATTACK = "card red; attack green"


def in_aether(ability=None, **details):
    return Frog(AETHER, shows=ability, **details)


def duel(power, script, red=None, green=None):
    frogs = {"red": red or in_aether(), "green": green or in_aether()}
    return with_and_without_power(power, f"{ATTACK}; {script}", **frogs)


def dice_of(ability):
    """Return the dice that a card rolls in Shard combat, in Aether combat and in a raid."""
    frogs = {"red": in_aether(ability), "green": in_aether(), "blue": Frog("5,0"), "yellow": out(1)}
    table = scene(players=4, **frogs).play("card red")
    moves = ("land 5,0 from e", "attack green", "raid yellow 1")
    return [table.copy().play(move).die() for move in moves]


@pytest.mark.parametrize("ability", ABILITIES)
def test_each_card_rolls_the_dice_that_are_printed_on_it(ability):
    face = default_faces()[ability]
    colours = (face.shard_die, face.aether_die, face.raid_die)
    assert dice_of(ability) == [{1: WHITE, 2: YELLOW, 3: RED}[colour] for colour in colours]


def test_the_dice_that_the_rulebook_states():
    assert dice_of("marauder") == [YELLOW, WHITE, YELLOW]
    assert dice_of("empyrean")[1:] == [RED, WHITE]
    assert dice_of("whiptongue")[1] == WHITE


def test_toll_charges_the_attacker():
    on, off = duel("toll", "roll 0", green=in_aether("camouflage"))
    assert (on.red.oomph, off.red.oomph) == (4, 6)


def test_a_toll_that_cannot_be_paid_bars_the_attack():
    table = scene(red=in_aether(oomph=1), green=in_aether("camouflage")).play("card red")
    assert "attack green" not in table.moves()


def test_an_attacker_that_cannot_pay_a_revealed_toll_chooses_another_action():
    table = scene(red=in_aether(oomph=1), green=in_aether(hides="camouflage"))
    table.play(f"{ATTACK}; reveal camouflage")
    assert (table.subject, table.phase, table.red.oomph) == ("red", "action", 1)
    assert "recover" in table.moves()
    assert "attack green" not in table.moves()


def test_nullify_turns_the_defenders_card_face_down():
    on, off = duel("nullify", "roll 1", in_aether("voidshadow"), in_aether("empyrean"))
    assert (on.green.hides, on.die()) == ("empyrean", WHITE)
    assert (off.green.shows, off.die()) == ("empyrean", RED)


def test_a_nullified_card_cannot_be_revealed_until_the_combat_ends():
    table = scene(red=in_aether("voidshadow"), green=in_aether("empyrean")).play(ATTACK)
    assert "reveal" not in table.until("commit", "green").verbs()
    assert table.play("roll 1").phase == "combat_roll"
    assert "reveal empyrean" in table.play("roll 5; card green").moves()


def test_voidshadow_pays_camouflages_toll_before_nullifying_it():
    table = scene(red=in_aether("voidshadow"), green=in_aether("camouflage")).play(ATTACK)
    assert (table.red.oomph, table.green.hides) == (4, "camouflage")


def test_evade_makes_the_attackers_overpower_dearer():
    on, off = duel("evade", "red: overpower", green=in_aether("nimble"))
    assert (on.red.oomph, off.red.oomph) == (3, 4)


def test_evade_does_not_trouble_a_defender():
    on, _ = duel("evade", "green: overpower", red=in_aether("nimble"))
    assert on.green.oomph == 4


def test_mimic_borrows_the_colour_of_the_opponents_die():
    on, off = duel("mimic", "green: pass", in_aether("mutagenic"), in_aether("empyrean"))
    assert (on.play("mimic").die(), on.red.oomph) == (RED, 5)
    assert off.phase == "combat_roll"
    assert off.die() == WHITE


def test_combat_bonus_adds_to_the_roll():
    on, off = duel("combat_bonus", "roll 3; roll 3", in_aether("warbringer"))
    assert (on.settle().green.at, off.settle().green.at) == (1, AETHER)


def test_combat_reroll_may_be_paid_for_again_and_again():
    on, off = duel("combat_reroll", "roll 0; roll 2", in_aether("marauder"))
    assert "reroll" not in off.verbs()
    on.play("reroll 0; roll 1; reroll 1; roll 5").until("spoils")
    assert (on.red.oomph, on.green.at) == (4, 3)


def test_a_reroll_changes_one_die_of_an_overpowered_roll():
    table = scene(red=in_aether("marauder"), green=in_aether())
    table.play(f"{ATTACK}; red: overpower; roll 1; roll 3; roll 2")
    assert table.moves("reroll") == {"reroll 1", "reroll 3"}
    assert table.play("reroll 1; roll 0").until("spoils").green.at == 1


def test_a_fighter_that_passed_may_answer_its_opponents_reroll():
    table = scene(red=in_aether("marauder"), green=in_aether("mindborer"))
    table.play(f"{ATTACK}; roll 3; roll 1; green: reroll 1; roll 4")
    assert (table.subject, table.moves()) == ("red", {"reroll 3", "pass"})


@pytest.mark.parametrize(
    ("colour", "rolls"), [("red", "roll 6; roll 0"), ("green", "roll 0; roll 6")]
)
@pytest.mark.parametrize(
    ("power", "ability", "reward"),
    [("combat_reward", "warbringer", 2), ("aether_reward", "empyrean", 1)],
)
def test_a_reward_goes_to_the_winner_on_either_side(power, ability, reward, colour, rolls):
    on, off = duel(power, rolls, **{colour: in_aether(ability, oomph=1)})
    assert [getattr(table.settle(), colour).oomph for table in (on, off)] == [1 + reward, 1]


def test_aether_reward_pays_nothing_on_the_shard():
    table = scene(red=Frog("0,0", 1, shows="empyrean"), green=Frog("1,0"))
    assert table.play("card red; leap 1,0; roll 5; roll 0").until("spoils").red.oomph == 1


def test_steadfast_takes_one_off_knockback():
    on, off = duel("steadfast", "roll 5; roll 1", green=in_aether("massive"))
    assert (on.until("spoils").green.at, off.until("spoils").green.at) == (3, 4)


def test_the_rulebooks_four_knockback_less_three_oomph_is_one():
    on, off = duel("brace", "red: boost 1; roll 5; roll 1", green=in_aether("massive"))
    assert off.until("spoils").green.at == 4
    on.play("resist; resist; resist")
    assert on.green.oomph == 3
    assert on.until("spoils").green.at == 1


def test_brace_can_also_lengthen_knockback():
    table = scene(red=Frog("0,0"), green=Frog("1,0", shows="massive"), lands={"3,0": "hill"})
    assert table.play("card red; leap 1,0; roll 3; roll 1; yield").until("spoils").green.at == "3,0"


def test_aether_knockback_of_nothing_costs_nothing_but_the_spoils_follow_the_margin():
    table = scene(red=in_aether(), green=in_aether("massive", gullet="hill/lake/mesa"))
    table.play(f"{ATTACK}; roll 3; roll 1; resist").until("spoils")
    assert "raid" not in table.verbs()
    assert table.play("steal").green == Frog(AETHER, 5, "mesa", "massive")


def test_shard_knockback_of_nothing_leaves_the_attacker_on_the_facing_hex():
    table = scene(red=Frog("0,0"), green=Frog("3,0", shows="massive"), lands={"3,0": "hill"})
    table.play("card red; leap 3,0; roll 2; roll 1").until("spoils")
    assert (table.red.at, table.green.at, table.lands("3,0")) == ("2,0", "3,0", "hill")


def test_pick_chooses_the_tiles_to_steal():
    green = in_aether(gullet="hill/lake/mesa")
    on, off = duel("pick", "roll 1; roll 0; steal", in_aether("whiptongue"), green)
    assert off.red.gullet == "hill"
    assert on.moves() == {"pick 2", "pick 3", "pick 4"}
    on.play("pick 3")
    assert (on.red.gullet, on.green.gullet) == ("lake", "hill/mesa")


def test_raid_reroll_gives_a_failed_raid_another_chance():
    details = {"red": in_aether("empyrean"), "green": out(2), "vaults": {1: {0: "hill"}}}
    on, off = with_and_without_power("raid_reroll", "card red; raid green 1; roll 1", **details)
    assert off.phase == "action"
    on.play("reroll 1; roll 2; take 0")
    assert (on.red.gullet, on.red.oomph) == ("hill", 5)


@pytest.mark.parametrize("asked", [True, False])
def test_a_bystander_is_asked_to_reveal_only_under_that_option(asked):
    frogs = {"red": in_aether(), "green": in_aether(), "blue": in_aether(hides="vampiric")}
    table = scene(ask_bystanders=asked, **frogs).play(f"{ATTACK}; green: pass")
    assert ("reveal vampiric" in table.moves()) == asked
