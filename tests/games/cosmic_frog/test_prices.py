"""Camouflage's toll on powers, and the prices that an owner gives the cards."""

import pytest

import frogai
from tests.games.cosmic_frog.kit import POWERS
from tests.games.cosmic_frog.scenes import AETHER, Frog, scene

# The card, the script up to the power, and what red pays with the toll, less what it drains.
TARGETING = [
    ("mindborer", "card red", "possess green", 3),
    ("mutagenic", "card red; leap 1,0", "swap green", 3),
    ("vampiric", "card red", "drain green", 1),
]
ATTACK = "card red; leap 2,0"
WON = f"{ATTACK}; roll 2; roll 1"
LANDS = {"3,0": "hill", "4,0": "hill"}


def with_card(power, red=None, green=None, **details):
    """Red shows Blink, and green Nimble. Whichever is not given has a card with just this power."""
    blank = {"powers": [{"name": "none"}], "shard_die": "white"}
    priced = blank | {"powers": [power]}
    cards = {"blink": blank if red else priced, "nimble": priced if red else blank}
    return scene(
        red=red or Frog("0,0", 4, shows="blink"),
        green=green or Frog("2,0", 4, "hill/lake", shows="nimble"),
        components={"abilities": cards},
        **{"lands": LANDS} | details,
    )


@pytest.mark.parametrize(("ability", "script", "move", "loss"), TARGETING)
def test_a_power_aimed_at_camouflage_pays_its_toll(ability, script, move, loss):
    def table(oomph):
        red, green = Frog("0,0", oomph, shows=ability), Frog("2,0", shows="camouflage")
        return scene(red=red, green=green).play(script)

    assert table(4).play(move).red.oomph == 4 - loss
    assert move not in table(1).moves()


@pytest.mark.parametrize(("ability", "script", "move", "loss"), TARGETING)
def test_a_hidden_camouflage_may_be_revealed_to_price_a_power_out(ability, script, move, loss):
    table = scene(red=Frog("0,0", 1, shows=ability), green=Frog("2,0", hides="camouflage"))
    table.play(f"{script}; {move}")
    assert (table.state.player, table.moves()) == (1, {"pass", "reveal camouflage"})
    assert table.state.game.state_from(table.position) == table.state
    table.play("reveal camouflage")
    assert (table.red, table.green.oomph) == (
        Frog("1,0" if "swap" in move else "0,0", 1, shows=ability),
        6,
    )


def test_every_power_takes_a_price():
    for power in POWERS:
        card = {"powers": [{"name": power, "price": 3}]}
        frogai.load_game("cosmic-frog", components={"abilities": {"blink": card}})


def test_two_prices_for_one_power_are_refused():
    with pytest.raises(frogai.InvalidInputError, match=r"blink.powers\[0\].amount: is this"):
        with_card({"name": "punch", "amount": 1, "price": 2})


@pytest.mark.parametrize(
    ("power", "script", "oomph"),
    [
        ({"name": "nullify", "amount": 1}, ATTACK, 3),
        ({"name": "nullify", "amount": 1}, "card red; waive nullify; leap 2,0", 4),
        ({"name": "pick", "amount": 1}, f"{WON}; steal", 3),
        ({"name": "pick", "price": 1}, f"{WON}; waive pick; steal", 4),
        ({"name": "combat_bonus", "amount": 1, "price": 3}, f"{WON}; steal", 1),
        ({"name": "combat_reward", "amount": 3, "price": 2}, f"{WON}; steal", 5),
        ({"name": "eat_barrens", "price": 2}, f"{WON}; harvest", 2),
        ({"name": "possess", "amount": 2, "price": 3}, "card red; possess green", 1),
        ({"name": "possess", "amount": 2, "price": 0}, "card red; possess green", 4),
        ({"name": "drain", "amount": 3, "price": 2}, "card red; drain green", 5),
        ({"name": "defer", "amount": 1, "price": 2}, "card red; defer", 2),
        ({"name": "shard_siphon", "amount": 2, "price": 1}, "card red", 5),
    ],
)
def test_the_user_of_a_power_pays_its_price(power, script, oomph):
    assert with_card(power).play(script).red.oomph == oomph


@pytest.mark.parametrize(
    ("power", "script", "red", "green"),
    [
        ("toll", f"{ATTACK}; roll 0", 3, 2),
        ("toll", f"{ATTACK}; waive toll; roll 0", 4, 4),
        ("evade", f"{ATTACK}; overpower", 1, 2),
        ("evade", f"{ATTACK}; roll 0", 4, 4),
        ("steadfast", f"{WON}; steal", 4, 2),
    ],
)
def test_a_defender_pays_for_a_power_only_when_it_acts(power, script, red, green):
    table = with_card({"name": power, "amount": 1, "price": 2}, red=Frog("0,0", 4, shows="blink"))
    table.play(script)
    assert (table.red.oomph, table.green.oomph) == (red, green)


def test_a_power_that_is_waived_does_nothing():
    table = with_card({"name": "pick", "price": 1}).play(f"{WON}; waive pick; steal")
    assert (table.red.gullet, table.green.gullet) == ("hill", "lake")


def test_only_a_free_swap_may_end_a_turn_of_recovery():
    free = with_card({"name": "swap"}).play("card red; recover; swap green")
    assert (free.red.shows, free.red.oomph) == ("nimble", 6)
    assert with_card({"name": "swap", "price": 1}).play("card red; recover").phase == "card"


def test_a_toll_bars_a_free_swap_after_recovery():
    cards = {"abilities": {"mutagenic": {"powers": [{"name": "swap"}]}}}
    red, green = Frog("0,0", 1, shows="mutagenic"), Frog("2,0", shows="camouflage")
    assert scene(red=red, green=green, components=cards).play("card red; recover").phase == "card"


def test_ravager_may_consume_a_barren_to_defend_itself():
    table = scene(red=Frog(AETHER), green=Frog(AETHER, 0, "barren", shows="ravager"), holes=["0,0"])
    assert table.play("card red; attack green; green: consume; overpower").green.oomph == 1


def test_a_mat_that_the_blasts_miss_is_played_to_the_cap():
    game = frogai.load_game("cosmic-frog", round_cap=2, components={"splinters": [{"q": 0}]})
    state, dealer = game.new_state(), frogai.Dealer(1)
    while dealer.settle(state) is not None and not state.is_over:
        state.apply(state.legal_moves()[0])
    assert (state.is_capped, state.to_position().rounds) == (True, 2)
    assert game.state_from(state.to_position()) == state
