"""The rulebook's Sample Game Play, on an invented map.

With five frogs each has four action cards, so red and purple finish a round after their eighth
turn, just as the sample needs. The other three hop about in a far corner.
"""

from tests.games.cosmic_frog.scenes import AETHER, WAITING, Frog, scene

LANDS = {
    "-2,0": "desert",
    "-1,0": "mesa/desert",
    "-3,1": "swamp",
    "-2,1": "lake/swamp",
    "4,0": "mountain/hill",
    "4,1": "mountain/hill",
    "4,3": "mountain/hill",
}

# Each step, and the Oomph of red and purple after it.
FIRST_ROUND = [
    ("card red; descend -3,0; leap -2,0; harvest", 4, 6),
    ("card red; reveal whiptongue; harvest -1,0; harvest -1,0", 2, 6),
    ("card purple; descend 5,0; leap 4,0; harvest", 2, 4),
    ("card red; recover", 6, 4),
    ("card red; leap -4,0; disgorge 0; disgorge 0; disgorge 0", 3, 4),
    ("card purple; leap 4,1; harvest", 3, 2),
    ("card purple; slipstream 4,3", 3, 1),
    ("card purple; recover", 3, 6),
]
SECOND_ROUND = [
    ("card red", 4, 6),
    ("land -3,1; harvest", 2, 6),
    ("card red", 3, 6),
    ("harvest -2,1; harvest -2,1", 1, 6),
    ("card purple; harvest; leap 5,3", 1, 4),
    ("card red", 2, 4),
    ("recover", 6, 4),
    ("card purple; disgorge 0; disgorge 4; disgorge 8", 6, 4),
    ("card red; leap -4,1; disgorge 1; disgorge 1; disgorge 1", 4, 4),
]
COMBAT = [
    ("card purple; attack red; red: overpower boost 1", 0, 4),
    ("reveal empyrean; roll 6; roll 0; roll 3; raid red 1", 0, 5),
]
SECOND_RAID = [
    ("raid red 1; roll 1", 0, 3),
    ("reroll 1; roll 2", 0, 2),
    ("take 0; draw blink", 6, 2),
]


def follow_ledger(table, ledger):
    for script, red, purple in ledger:
        table.play(script)
        assert (table.red.oomph, table.purple.oomph) == (red, purple), script


def test_the_sample_game_keeps_to_its_oomph_ledger():
    table = scene(
        players=5,
        lands=LANDS,
        red=Frog(WAITING, hides="whiptongue"),
        purple=Frog(WAITING, hides="empyrean"),
        **dict.fromkeys(("green", "blue", "yellow"), Frog(WAITING)),
    )
    for colour, home, away in [
        ("green", "-3,7", "-3,6"),
        ("blue", "-2,7", "-2,6"),
        ("yellow", "-1,6", "-1,5"),
    ]:
        table.play(f"card {colour}; descend {home}; leap {away}")
        for spot in (home, away, home):
            table.play(f"card {colour}; leap {spot}")

    follow_ledger(table, FIRST_ROUND + SECOND_ROUND)
    assert table.vault(0) == {0: "desert/mesa/desert", 1: "swamp/lake/swamp"}

    follow_ledger(table, COMBAT)
    assert table.red == Frog(2, 0)
    table.play("roll 3; take 1")
    assert table.red.at == 1
    follow_ledger(table, SECOND_RAID)

    table.play("card splinter; splinter 0,0; barren fracture; barren fracture")
    table.play("; ".join(["barren blank"] * 5))
    assert (table.position.fractures, table.phase) == (2, "card")
    assert table.red == Frog(AETHER, 6, hides="blink")
    assert table.purple == Frog(AETHER, 2, "desert/swamp", shows="empyrean")
    assert table.vault(0) == {0: "mesa/desert", 1: "lake/swamp"}
    one_domain, two_domains = table.position.setup.components.diversity_points[:2]
    assert table.state.scores() == [6 + two_domains, 0, 0, 0, 9 + one_domain]
