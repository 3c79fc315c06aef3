"""What the rulebook's examples, and the events, are said to do."""

from frogai import Prominence
from tests.games.cosmic_frog.scenes import AETHER, FULL_GULLET, RULEBOOK_VAULT, Frog, out, scene
from tests.games.telling import effects, routes, sheet


def told(table, script):
    """The effects of a script, in which whoever is asked in between passes."""
    found = []
    for step in script.split("; "):
        colour, _, text = step.rpartition(": ")
        while text not in table.moves() or (colour and colour != table.subject):
            found += effects(table.state, "pass")
        found += effects(table.state, text)
    return [each for each in found if each.prominence > Prominence.QUIET]


def story(table, script):
    return list(map(str, told(table, script)))


def test_zacs_attack_on_lisa_is_told_from_the_leap_to_the_spoils():
    zac, lisa = Frog("0,0", shows="marauder"), Frog("1,0", gullet="mesa/lake/desert")
    table = scene(red=zac, green=lisa, lands={"1,0": "hill", "3,0": "swamp"}).play("card red")
    assert story(table, "leap 1,0; green: overpower; roll 6; roll 2; roll 4; steal") == [
        "Red leaps to attack green at 1,0.",
        "Green overpowers the roll.",
        "Green pays 2 Oomph, and has 4 left.",
        "Red rolls a 6 on the yellow die.",
        "Green rolls a 2 on the white die.",
        "Green rolls a 4 on the white die.",
        "Red beats green, 6 against 4.",
        "Green is knocked back 2 hexes, to 3,0.",
        "The Shard loses a swamp.",
        "Red moves in to 1,0.",
        "Red steals from green's gullet.",
        "Red swallows a lake and a mesa.",
    ]


def test_a_combat_that_one_roll_settles_is_told_whole():
    """With both cards face up nobody is asked, so the engine plays on through every pass."""
    red, green = Frog(AETHER, shows="empyrean", oomph=1), Frog(AETHER, 1, shows="blink")
    table = scene(red=red, green=green).play("card red; attack green; roll 5")
    told = table.state.effects("roll 3")
    assert [each.kind for each in told] == [
        "roll",
        "combat_won",
        "oomph_gained",
        "banished",
        "oomph_lost",
    ]
    assert (told[1].dice, told[1].amount) == ((5, 3), 2)
    assert routes(told[3]) == [("frog", "aether", "dimension:2")]


def test_the_rulebooks_raid_tells_what_each_land_costs_the_vault():
    table = scene(red=Frog(AETHER), green=out(3), vaults={1: RULEBOOK_VAULT}).play("card red")
    assert sheet(table.state, 1) == {"Placement": 21, "Diversity": 5}
    assert story(table.copy(), "raid green 3; roll 3")[-1].startswith("Red fails to break into")
    assert story(table, "raid green 3; roll 4; take 3; take 4") == [
        "Red raids green's vault for Land worth 3.",
        "Red rolls a 4 on the white die.",
        "Red breaks into green's vault, which takes a 4 or more.",
        "Red takes the forest from slot 3, which costs the vault 3 points.",
        "Red takes the meadow from slot 4, which costs the vault 1 point.",
        "Green comes closer, to Outer Dimension 1.",
    ]


def test_a_fifth_tile_destroys_the_bottom_one():
    table = scene(red=Frog("0,0", gullet=FULL_GULLET), lands={"0,0": "meadow"}).play("card red")
    assert story(table, "harvest") == [
        "Red harvests the meadow.",
        "Red loses a lake from the bottom of its overfull gullet.",
    ]


def test_a_splinter_tells_what_it_destroys_and_whom_it_hits():
    frogs = {"red": Frog("0,0", 3, "hill"), "green": Frog("1,0")}
    table = scene(**frogs, lands={"0,0": "mesa/desert", "1,0": "lake/swamp"}).play("card splinter")
    assert story(table, "splinter 0,0; barren fracture") == [
        "A Splinter strikes 0,0.",
        "The Shard loses 6 Barrens, a mesa, a desert and a lake.",
        "Red falls into the Aether.",
        "Red loses a hill from its gullet.",
        "Green falls into the Aether.",
        "Red loses 3 Oomph, and has none left.",
        "The Shard fractures: that is 1 of the 6 that shatter it.",
    ]


def test_siphons_are_told_as_the_turn_begins():
    table = scene(red=Frog(AETHER, 1), vaults={0: RULEBOOK_VAULT})
    assert story(table, "card red")[1:] == ["Red siphons 2 Oomph, and has 3."]


def test_the_backs_of_lands_have_lines_of_their_own():
    vault = {0: "swamp:normal", 1: "swamp:harmonious", 2: "swamp:abundant"}
    state = scene(vaults={0: vault}, land_backs="open").state
    lines = {"Placement": 6, "Diversity": 0, "Abundant Lands": 2, "Harmonious Lands": 3}
    assert sheet(state, 0) == lines


def test_a_rival_is_told_that_a_card_was_drawn_but_not_which():
    state = scene(red=Frog(AETHER, shows="blink")).play("card flux; mutate").state
    own, rivals = (state.view(seat).effects("draw nimble")[0] for seat in (0, 1))
    assert (str(own), own.card) == ("Red draws Nimble.", "Nimble")
    assert (str(rivals), rivals.card) == ("Red draws a hidden card.", "")


def test_an_attack_tells_its_cost_once_whether_or_not_the_defender_may_still_reveal():
    hidden, shown = (
        story(scene(red=Frog("-3,0"), green=green).play("card red"), "leap 2,0")
        for green in (Frog("2,0"), Frog("2,0", shows="blink"))
    )
    assert hidden == ["Red leaps to attack green at 2,0, which will cost 1 Oomph."]
    assert shown == ["Red leaps to attack green at 2,0.", "Red pays 1 Oomph, and has 5 left."]
