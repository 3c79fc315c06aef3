"""Positions as people write them, and as the terminal shows them."""

import pytest

import frogai
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition
from tests.games.cosmic_frog.scenes import AETHER, WAITING, Frog, Scene, out, scene

SHORT = """
game = "cosmic-frog"

[position]
turn = "green"
lands = ["0,0 mesa", "1, 0: Lake / Swamp", "2,0 hill"]
holes = ["5,0"]
vaults = [{ slots = ["", "mountain/desert"] }]
ability_deck = ["nimble seen by green"]
frogs = [
    { place = "aether", oomph = 2, gullet = ["lake", "hill"], action_cards = 3 },
    { hex = "0,0", oomph = 6, card = "blink", action_cards = 1 },
    { dimension = 2, set_aside = 1 },
    { place = "waiting", action_cards = 4 },
    { hex = [2, 0], oomph = 1, card = "massive", face_up = true },
]
"""


def load(tmp_path, *changes):
    text = SHORT
    for old, new in changes:
        text = text.replace(old, new)
    (tmp_path / "table.toml").write_text(text)
    return Scene(frogai.load_record(tmp_path / "table.toml").end())


def test_a_short_file_holds_the_whole_table(tmp_path):
    table = load(tmp_path)
    assert (table.state.game.players, table.phase, table.state.player) == (5, "action", 1)
    assert table.red == Frog(AETHER, 2, "lake/hill", hides="unknown")
    assert (table.blue, table.yellow) == (out(2, set_aside=1), Frog(WAITING, hides="unknown"))
    assert table.purple == Frog("2,0", 1, shows="massive")
    spots = ("0,0", "1,0", "3,0", "5,0")
    assert [*map(table.lands, spots)] == ["mesa/desert", "lake/swamp", "", AETHER]
    assert table.vault(0) == {1: "mountain/desert"}
    assert table.ability_deck() == ["unknown"] * 11 + ["nimble"]


@pytest.mark.parametrize(
    ("turn", "situation"),
    [
        ("", "an action card is turned up"),
        ('turn = "yellow"', "yellow must descend onto the Shard"),
        ('turn = "blue"', "blue rolls to return"),
        ('turn = "red"\nfirst_action = "leap"', "red may pay for an extra action, or pass"),
    ],
)
def test_the_phase_follows_from_the_turn(tmp_path, turn, situation):
    changes = ('turn = "green"', turn), ("action_cards = 4", "action_cards = 3")
    assert load(tmp_path, *changes).state.situation == situation


def test_all_faults_are_reported_together(tmp_path):
    changes = [("oomph = 2", "oomph = 7"), ("2,0 hill", "9,9 hill"), ('"massive"', '"masive"')]
    with pytest.raises(frogai.InvalidInputError) as refusal:
        load(tmp_path, *changes, ("action_cards = 1", "action_cards = 4"))
    fields = ["frogs[0].oomph", "lands[2].hex", "frogs[4].card", "frogs[1].action_cards"]
    assert [field for field in fields if field not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (('"5,0"', '"0,0"'), r"holes\[0\]: is among the lands as well"),
        (('"5,0"', '"5,0", "5,0"'), r"holes\[1\]: is given twice"),
        (("holes =", 'shard = ["1,1"]\nholes ='), "shard: cannot be given together"),
        (("0,0 mesa", "mesa"), "expected a hex and its Land"),
    ],
)
def test_a_faulty_mat_is_refused(tmp_path, change, complaint):
    with pytest.raises(frogai.InvalidInputError, match=complaint):
        load(tmp_path, change)


def test_a_request_may_leave_out_what_follows():
    frogs = [{"hex": {"q": q}, "oomph": 6, "card": {"ability": q}} for q in (1, 2, 3)]
    lands = [{"hex": {"q": 3}, "lands": [{"terrain": "TERRAIN_LAKE"}]}]
    position = CosmicFrogPosition(turn=2, frogs=frogs, lands=lands)
    view = frogai.load_game("cosmic-frog", 3).view_from(position)
    assert view.describe("harvest") == "Blue harvests the lake."


def test_the_drawing_fits_a_terminal_with_the_most_frogs():
    stack = "hill:abundant/desert:harmonious/swamp:normal"
    plain = "/".join(["meadow:normal"] * 3)
    gullet = "lake:abundant/mesa:abundant/forest:abundant/mountain:abundant"
    red = Frog("0,0", gullet=gullet, hides="camouflage", set_aside=1)
    vaults = {0: {0: plain, 4: plain}, 5: {8: stack}}
    table = scene(players=6, red=red, green=Frog("1,0"), vaults=vaults, land_backs="open")
    lines = str(table.play("card red; leap 1,0; overpower; roll 1").state).splitlines()
    assert len(lines) == 41
    assert max(map(len, lines)) <= 100
