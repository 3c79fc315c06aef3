"""What the rulebook's worked examples, and Isaac, are said to do."""

from tests import kits
from tests.games.bullfrogs.table import BLUE, CROSS, GREEN, ISAAC, RED, play, table
from tests.games.telling import effects, routes, sheet, story


def test_the_six_space_battle_is_told_from_its_last_frog_to_its_prize():
    pads = CROSS | {"-1,0": "start: gGbbb", "-1,1": "red 3/4", "-2,0": "blue 3/4"}
    state = play(table(pads, players=3, turn=GREEN), "play 4/3 -1,-1")
    assert story(state, "deploy frog -1,0", "stop", "battle -1,0") == [
        "Green deploys a frog to the pad at -1,0.",
        "The pad at -1,0 is full, so a battle is due there: green 4, blue 3.",
        "Green stops with 3 actions unused.",
        "Green wins the battle on the pad at -1,0: green 4, blue 3.",
    ]
    play(state, "jump blue frog to -1,-1", "jump blue frog to -1,1", "jump blue frog to -2,0")
    told = effects(state, "jump green frog to 0,0")
    assert [(str(each), each.points[GREEN]) for each in told] == [
        ("Green's frog jumps to the Log.", 1),
        ("The pad at -1,0 sinks, sending 1 of green's frogs back to the supply.", 0),
        ("Green loses a bullfrog for good.", 0),
        ("Green takes the pad for 6 points.", 6),
        ("Green takes the lead on the Log, which is worth 3 points.", 3),
    ]
    assert routes(told[0]) == [("frog", "cell:-1,0", "cell:0,0")]


def test_the_fourteen_point_turn_has_three_wins_a_tie_and_costs_blue_the_log():
    pads = {
        "0,-1": "start: gb",
        "1,-1": "red 3/4: rr",
        "2,-1": "green 3/4",
        "1,0": "green 2/5: rRgB",
        "2,0": "red 3/4",
        "-1,1": "green 3/4: rgb",
        "0,1": "blue 3/4: gbb",
        "2,1": "blue 3/4",
    }
    state = table(pads, log="bb", players=3)
    turn = (
        "play 4/3 -1,-1; deploy frog -1,1; deploy frog 0,-1; sabotage green 0,-1 to 1,-1; "
        "sabotage blue 0,-1 to 1,-1; battle 1,-1; jump green frog to 0,-1; jump blue frog to 2,-1; "
        "jump red frog to 1,0; battle -1,1; jump green frog to 0,1; battle 1,0; "
        "jump green frog to 0,0; jump blue bullfrog to 2,0; battle 0,1; jump green frog to 0,0"
    )
    told = effects(state, *turn.split("; "))

    def of(kind):
        return [each for each in told if each.kind == kind]

    assert [each.harmed for each in of("sabotage")] == [(GREEN,), (BLUE,)]
    assert [str(*each.places) for each in of("pad_full")] == [
        "cell:-1,1",
        "cell:1,-1",
        "cell:1,0",
        "cell:0,1",
    ]
    assert [(each.seat, each.amount) for each in of("battle")] == [(RED, 2), (RED, 2), (RED, 4)]
    assert [each.points for each in of("pad_won")] == [(5, 0, 0), (4, 0, 0), (5, 0, 0)]
    assert str(*of("tied_battle")) == "Nobody wins the battle on the pad at 0,1: green 2, blue 2."
    assert [each.points for each in of("log_lead")] == [(0, 0, -3)]
    assert state.score_sheet()[RED][:2] == [
        ("Pads won", 13, "4 + 4 + 5"),
        ("Pads of own colour", 1, ""),
    ]


def test_isaac_moves_bumps_and_deploys_in_one_roll():
    state = table(CROSS | {"1,0": "start: rr"}, players=1, turn=ISAAC)
    assert story(state, "roll right 3") == [
        "Isaac rolls right and 3 actions.",
        "Isaac moves to the pad at 1,0.",
        "Isaac bumps red's frog off the pad at 1,0.",
        "Isaac deploys 2 frogs to the pad at 1,0.",
    ]


def test_what_isaac_does_on_the_log_counts_against_the_player():
    state = table(CROSS, log="r", players=1, turn=ISAAC)
    told = effects(state, "roll blank 2")
    assert [(each.kind, each.seat, *each.points) for each in told] == [
        ("isaac_roll", None, 0),
        ("isaac_bump", None, -1),
        ("isaac_deploy", None, -1),
        ("log_lead", RED, -3),
        ("log_lead", None, -3),
    ]
    assert {label: points for label, points in sheet(state, RED).items() if points} == {
        "Isaac's frogs on the Log": -1,
        "Isaac's lead on the Log": -3,
    }


def test_the_lead_on_the_log_is_worth_3_to_the_one_strongest_colour_and_nothing_to_others():
    for state, _ in kits.history("bullfrogs", 2):
        sheets = [sheet(state, seat) for seat in range(4)]
        strengths = [each["Frogs on the Log"] + each["Bullfrogs on the Log"] for each in sheets]
        is_sole = strengths.count(max(strengths)) == 1
        leads = [3 * (is_sole and strength == max(strengths)) for strength in strengths]
        assert [each["Lead on the Log"] for each in sheets] == leads


def test_a_rival_is_told_of_a_draw_but_not_of_its_card():
    state = kits.load("bullfrogs").new_state()
    own, rivals = (state.view(seat).effects("draw 4/3")[0] for seat in (RED, GREEN))
    assert (str(own), own.card) == ("Red draws a 4-action card with 3 spaces.", "4/3")
    assert (str(rivals), rivals.card) == ("Red draws a card.", "")
