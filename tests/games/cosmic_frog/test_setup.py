"""Game Setup, and the Action Deck."""

import random
from collections import Counter

import pytest

from tests.games.cosmic_frog.scenes import (
    ABILITIES,
    AETHER,
    COLOURS,
    WAITING,
    Frog,
    new_game,
    out,
    scene,
)

HIGHLAND_ON = {"mountain": "hill", "mesa": "desert", "lake": "swamp", "forest": "meadow"}


def play_through(table, *phases):
    choices = random.Random(1)
    while table.phase in phases:
        table.state.apply(choices.choice(sorted(table.moves())))
    return table


@pytest.mark.parametrize(
    ("frogs", "highlands", "lowlands", "cards"),
    [(3, 5, 6, 6), (4, 6, 8, 5), (5, 7, 10, 4), (6, 8, 12, 3)],
)
def test_the_number_of_frogs_sets_the_lands_and_action_cards(frogs, highlands, lowlands, cards):
    table = play_through(new_game(frogs), "place", "draw", "keep")
    position = table.position
    stacks = Counter(table.lands(f"{ground.hex.q},{ground.hex.r}") for ground in position.shard)

    expected = {"": 84 - 4 * lowlands}
    for highland, lowland in HIGHLAND_ON.items():
        expected |= {f"{highland}/{lowland}": highlands, lowland: lowlands - highlands}
    assert stacks == expected
    assert [(frog.action_cards, frog.oomph) for frog in position.frogs] == [(cards, 6)] * frogs
    assert table.moves() == {f"card {colour}" for colour in COLOURS[:frogs]}


@pytest.mark.parametrize("frogs", [2, 7])
def test_a_game_has_three_to_six_frogs(frogs):
    with pytest.raises(ValueError, match="players"):
        new_game(frogs)


def test_each_frog_keeps_one_of_two_cards_and_buries_the_other():
    table = play_through(new_game(), "place")
    assert table.moves() == {f"draw {ability}" for ability in ABILITIES}
    table.play("draw blink; draw nimble")
    assert table.moves() == {"keep blink", "keep nimble"}
    table.play("keep nimble")
    assert len(table.moves("draw")) == 14
    table.play("draw massive; draw ravager; keep massive")
    table.play("draw telluric; draw temporus; keep temporus")

    assert table.red == Frog(WAITING, hides="nimble")
    assert table.ability_deck() == ["unknown"] * 10 + ["blink", "ravager", "telluric"]


def test_a_team_shares_out_one_card_more_than_it_has_frogs():
    table = play_through(new_game(4, teams=[0, 1, 0, 1]), "place")
    table.play("draw blink; draw nimble; draw massive; red: keep nimble")
    assert (table.subject, table.moves()) == ("blue", {"keep blink", "keep massive"})
    table.play("keep blink")
    assert table.ability_deck()[-1] == "massive"


def test_action_cards_are_drawn_in_proportion_to_those_left():
    table = scene(deck={"red": 3, "blue": 1, "flux": 1})
    assert table.chances() == pytest.approx({"card red": 0.6, "card blue": 0.2, "card flux": 0.2})


def test_the_reshuffle_adds_both_events_and_leaves_out_cards_set_aside():
    table = scene(
        red=Frog(AETHER, 5), green=out(3, set_aside=1), deck={"red": 1}, lands={"0,0": "hill"}
    )
    table.play("card red; recover").settle()
    copies = {"red": 6, "green": 5, "blue": 6, "flux": 1, "splinter": 1}
    assert table.chances() == pytest.approx({f"card {name}": n / 19 for name, n in copies.items()})


def test_a_frog_descends_on_a_free_barren_of_the_rim_and_then_acts():
    table = scene(red=Frog(WAITING), green=Frog("5,0"), lands={"-3,0": "hill"}).play("card red")
    assert table.verbs() == {"descend"}
    assert len(table.moves()) == 33 - 3
    assert not table.moves() & {"descend 5,0", "descend -3,0", "descend 0,0"}
    table.play("descend -3,1; leap -3,0").settle()
    assert (table.red.at, table.red.oomph) == ("-3,0", 6)


def test_a_frog_with_nowhere_to_descend_starts_in_the_aether():
    waiting = dict.fromkeys(COLOURS, Frog(WAITING))
    rim = [move.split()[1] for move in scene(players=6, **waiting).play("card red").moves()]
    lands = dict(zip(rim, ["hill", "desert", "swamp"] * 11, strict=True))
    table = scene(players=6, lands=lands, **waiting).play("card red")
    assert (table.red.at, table.phase) == (AETHER, "action")
