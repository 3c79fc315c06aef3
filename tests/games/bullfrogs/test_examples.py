"""The rulebook's two worked examples. Pads that its text does not describe are invented."""

from tests.games.bullfrogs.table import (
    BLUE,
    CROSS,
    GREEN,
    RED,
    army,
    board,
    legal,
    phase,
    play,
    table,
    targets,
)


def test_green_wins_the_six_space_battle_by_four_to_three():
    pads = CROSS | {"-1,0": "start: gGbbb", "-1,1": "red 3/4", "-2,0": "blue 3/4"}
    state = table(pads, players=3, turn=GREEN)
    play(state, "play 4/3 -1,-1", "deploy frog -1,0", "stop", "battle -1,0")
    assert state.to_position().battle.winner == GREEN
    assert legal(state) == {f"jump blue frog to {to}" for to in ("-1,-1", "-1,1", "-2,0", "0,0")}

    play(state, "jump blue frog to -1,-1", "jump blue frog to -1,1", "jump blue frog to -2,0")
    assert legal(state) == {"jump green frog to 0,0"}

    play(state, "jump green frog to 0,0")
    green = army(state, GREEN)
    assert (green.frogs, green.bullfrogs, green.lost_bullfrogs) == (13, 1, 1)
    assert state.scores() == [0, 6 + 1 + 3, 0]  # the pad, a frog on the Log and the lead there
    assert legal(state) == legal(state, "slide -2,0 to ")

    play(state, "slide -2,0 to -1,0")
    assert board(state)["-1,0"] == "b"
    assert phase(state) == "DRAW"


def test_red_scores_fourteen_points_in_one_turn():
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
    assert state.scores() == [0, 0, 2 + 3]

    play(state, "play 4/3 -1,-1", "deploy frog -1,1", "deploy frog 0,-1")
    play(state, "sabotage green 0,-1 to 1,-1", "sabotage blue 0,-1 to 1,-1")
    assert targets(state, "battle") == {"1,-1", "-1,1"}

    play(state, "battle 1,-1", "jump green frog to 0,-1", "jump blue frog to 2,-1")
    play(state, "jump red frog to 1,0")
    assert targets(state, "battle") == {"-1,1", "1,0"}

    play(state, "battle -1,1")
    assert legal(state) == {"jump green frog to 0,1", "jump blue frog to 0,1"}
    play(state, "jump green frog to 0,1")
    assert targets(state, "battle") == {"1,0", "0,1"}

    play(state, "battle 1,0")
    assert legal(state) == {"jump green frog to 0,0", "jump green frog to 2,0"}
    play(state, "jump green frog to 0,0")
    assert legal(state) == {"jump blue bullfrog to 2,0"}
    play(state, "jump blue bullfrog to 2,0", "battle 0,1")
    assert not state.to_position().battle.HasField("winner")

    play(state, "jump green frog to 0,0")
    assert {move.split()[1] for move in legal(state, "slide")} == {"2,-1", "2,0", "2,1"}
    play(state, "slide 2,0 to 1,-1")
    assert {move.split()[1] for move in legal(state, "slide")} == {"2,1"}
    play(state, "slide 2,1 to -1,0")

    assert phase(state) == "DRAW"
    assert state.scores() == [14, 2, 2]
    assert board(state) == {
        "-1,-1": "",
        "0,-1": "rg",
        "1,-1": "B",
        "2,-1": "b",
        "-1,0": "",
        "0,0": "ggbb",
    }
    assert [army(state, colour).frogs for colour in (RED, GREEN, BLUE)] == [13, 11, 11]
    assert army(state, RED).lost_bullfrogs == 1
