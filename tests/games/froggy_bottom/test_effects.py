"""What hops, flips and the way home are said to do."""

from tests.games.froggy_bottom.ponds import play, pond
from tests.games.telling import effects, routes, sheet


def test_a_chain_of_hops_is_told_hop_by_hop_and_the_flip_brings_the_point():
    state = play(pond({(0, 0): 3, (3, 0): 2, (3, 2): "red symbol"}, red=(0, 0)), "skip")
    hop, reached, flip = effects(state, "frog to 3,2", "flip 3,2 shows 4")
    assert routes(hop) == [("frog", "cell:0,0", "cell:3,0", "cell:3,2")]
    assert (str(hop), reached.kind) == ("Red hops to 3,0, then 3,2.", "coin_reached")
    assert str(flip) == "Red flips the coin, which shows 4, and has 4 coins to go."
    assert flip.points == (1, 0)


def test_home_wins_only_with_all_five_coins():
    for flipped, kinds in [(4, ["swim"]), (5, ["swim", "home", "game_over"])]:
        state = play(pond({(1, 0): "red home"}, red=(0, 0), flipped=flipped), "skip")
        assert [each.kind for each in effects(state, "frog to 1,0")] == kinds
        assert sheet(state, 0) == {"Coins visited": flipped, "Home again": flipped - 4}
