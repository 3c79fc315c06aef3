"""Aether Flux, Splinter Strikes, the Shard Integrity Track and the end of the game."""

import pytest

import frogai
from tests.games.cosmic_frog.scenes import AETHER, Frog, Scene, new_game, out, scene

RING = ("1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1")
FIVE_FRACTURES = {"holes": ["1,4", "2,4", "0,4", "1,5", "0,5"], "fields": {"fractures": 5}}


def flux(red, **details):
    return scene(red=red, **details).play("card flux")


def test_flux_asks_the_frogs_in_play_in_seat_order():
    table = flux(Frog(AETHER), green=out(2))
    assert table.subject == "red"
    assert table.play("resist").subject == "blue"
    assert table.play("resist").phase == "card"


@pytest.mark.parametrize(
    ("oomph", "answers"),
    [(0, {"mutate"}), (1, {"mutate", "resist"}), (2, {"mutate", "resist", "select"})],
)
def test_flux_must_be_answered_within_the_frogs_means(oomph, answers):
    assert flux(Frog(AETHER, oomph, shows="blink")).moves() == answers


def test_random_mutation_buries_the_card_and_draws_another_face_down():
    table = flux(Frog(AETHER, shows="blink")).play("mutate")
    assert table.ability_deck()[-1] == "blink"
    assert "draw blink" not in table.moves()
    assert table.play("draw nimble").red == Frog(AETHER, hides="nimble")


@pytest.mark.parametrize("card", [{"shows": "blink"}, {"hides": "blink"}])
def test_resisting_costs_one_and_keeps_the_cards_facing(card):
    assert flux(Frog(AETHER, **card)).play("resist").red == Frog(AETHER, 5, **card)


@pytest.mark.parametrize(("kept", "buried"), [("blink", "nimble"), ("nimble", "blink")])
def test_selecting_costs_two_and_always_ends_face_down(kept, buried):
    table = flux(Frog(AETHER, shows="blink")).play(f"select; draw nimble; keep {kept}")
    assert (table.red, table.ability_deck()[-1]) == (Frog(AETHER, 4, hides=kept), buried)


def test_the_ability_deck_is_a_queue_that_is_never_shuffled():
    table = scene(red=Frog(AETHER, shows="blink"))
    game = frogai.load_game("cosmic-frog", players=3)
    drawn = []
    for _ in range(5):
        position = table.position
        position.flux_in_deck = True
        table = Scene(game.state_from(position)).play("card flux")
        while table.phase == "flux":
            drawn.append(max(table.play("mutate").moves()))
            table.play(drawn[-1])
    assert drawn.index("draw blink") == 16 - 3


def test_a_splinter_takes_everything_from_its_hex_and_the_top_tile_around_it():
    lands = {"0,0": "lake/swamp", "1,0": "mesa/desert", "0,1": "hill", "2,0": "meadow"}
    table = scene(lands=lands).play("card splinter; splinter 0,0")
    assert table.position.upheaval.barrens == 5
    assert [table.lands(spot) for spot in lands] == [AETHER, "desert", "", "meadow"]
    assert table.lands("-1,0") == AETHER


def test_the_frog_on_the_strike_hex_loses_gullet_and_oomph_but_not_its_ability():
    table = scene(red=Frog("0,0", 6, "hill", shows="blink")).play("card splinter; splinter 0,0")
    assert table.red == Frog(AETHER, 0, shows="blink")


def test_a_frog_beside_the_strike_hex_goes_to_the_aether_even_if_terrain_remains():
    table = scene(red=Frog("1,0", 6, "hill", shows="blink"), lands={"1,0": "lake/swamp"})
    assert table.play("card splinter; splinter 0,0").red == Frog(AETHER, 6, "hill", shows="blink")


def test_a_splinter_into_a_hole_still_hits_the_hexes_around_it():
    table = scene(holes=["0,0", *RING[1:]], lands={"1,0": "hill"})
    table.play("card splinter; splinter 0,0")
    assert (table.lands("1,0"), table.phase) == ("", "card")


def test_a_splinter_card_is_not_drawn_again_until_that_deck_runs_out():
    cards = list(new_game().position.setup.components.splinters)
    earlier = [card for card in cards if (card.q, card.r) != (0, 0)]
    table = scene(fields={"struck": earlier}).play("card splinter")
    assert table.moves() == {"splinter 0,0"}
    assert not table.play("splinter 0,0").position.struck


@pytest.mark.parametrize(("length", "fractures"), [("longer", 16), ("normal", 20), ("shorter", 24)])
def test_the_games_length_sets_the_fractures_hidden_among_the_barrens(length, fractures):
    table = scene(length=length).play("card splinter; splinter 0,0")
    assert table.chances()["barren fracture"] == pytest.approx(fractures / 84)
    table.play("barren fracture; barren blank")
    assert table.chances()["barren fracture"] == pytest.approx((fractures - 1) / 82)


def test_the_sixth_fracture_ends_the_game_at_once():
    table = scene(**FIVE_FRACTURES).play("card splinter; splinter 0,0; barren blank")
    assert not table.state.is_over
    assert table.play("barren fracture").state.is_over


def test_the_sixth_fracture_cuts_an_action_short():
    table = scene(red=Frog("0,0"), green=Frog("1,0", gullet="hill"), **FIVE_FRACTURES)
    table.play("card red; leap 1,0; roll 1; roll 0; barren fracture")
    assert table.state.is_over
    assert table.green.gullet == "hill"


def test_a_stripped_shard_ends_the_game_when_the_action_deck_runs_out():
    table = scene(red=Frog("0,0"), lands={"0,0": "hill"}, deck={"red": 2})
    table.play("card red; harvest; card red; leap -4,0; disgorge 0").settle()
    assert table.state.is_over
    assert table.state.payoffs() == [1, 0, 0]


def test_the_last_turns_set_aside_actions_are_played_and_other_cards_lapse():
    red = out(1, gullet="hill", set_aside=1)
    table = scene(red=red, green=out(6, set_aside=1), deck={"red": 1})
    table.play("card red; roll 1; draw blink").settle()
    assert not table.state.is_over
    assert table.play("disgorge 0").state.is_over
