"""What pushes, jumps and the end of a heat are said to do."""

from tests.games.jumping_frog.tables import FOUR_CLOSED, frog, play, table
from tests.games.telling import effects, routes, sheet, story


def test_a_push_moves_every_tile_of_its_line_and_the_frogs_on_them():
    state = play(table(frog(3, 0), frog(5, 1), river={1: ".o~=~o."}), "place log line 1")
    [push] = state.effects("push")
    assert str(push) == "Red pushes line 1 to the right, carrying green's frog along."
    tiles = ["log", "lily", "water", "log", "water", "lily"]
    moved = [(tile, f"cell:{x},1", f"cell:{x + 1},1") for x, tile in enumerate(tiles)]
    assert routes(push) == [*moved, ("frog", "cell:5,1", "cell:6,1")]


def test_the_fifth_push_washes_away_a_frog_on_an_end_tile():
    washed = [
        "Every line is full, so the tiles at their ends are taken off.",
        "Green loses its tile, and is washed back to the start.",
    ]
    state = play(table(frog(3, 0), frog(5, 1), river=FOUR_CLOSED), "place log line 1", "push")
    assert story(state, "end") == ["Red earns a fly by resting.", *washed]
    state = table(frog(3, 0), frog(5, 1), river=FOUR_CLOSED, clear_after_push=True)
    assert story(play(state, "place log line 1"), "push")[1:] == washed


def test_a_fatal_jump_says_so_and_what_it_costs():
    state = play(table(frog(3, 0), frog(3, 2), river={1: ".oo=~o."}), "jump 3,1")
    _, feed, fall = state.effects("jump 4,1")
    assert (feed.kind, feed.points) == ("feed", (-1, 0))
    assert (str(fall), fall.harmed) == ("Red falls in, and is washed back to the start.", (0,))
    assert routes(fall) == [("frog", "cell:4,1", "cell:3,0")]
    assert "finds no room" in str(state.effects("jump 3,2")[-1])


def test_a_splash_names_its_target_and_costs_the_point_of_its_tile():
    [splash] = table(frog(3, 1), frog(3, 2)).effects("splash 3,2")
    assert (splash.card, splash.others, splash.points) == ("Splash", (1,), (-1, 0))


def test_the_end_of_a_heat_tells_each_award():
    state = table(frog(3, 6), frog(0, 6), frog(2, 5), frog(2, 1))
    told = effects(state, "jump 3,7")
    assert list(map(str, told)) == [
        "Red jumps to the pile of flies.",
        "Heat 1 of 3 ends, as red has reached the flies.",
        "Red gets 15 flies, one of them golden, on the pile.",
        "Green gets 12 flies on the far bank.",
        "Blue gets 10 flies on line 5.",
        "Yellow gets 2 flies on line 1.",
    ]
    assert sheet(state, 0) == {"Flies": 24, "Golden flies": 1, "Unused power jumps": 3}
