"""Who knows which ability card is where, and that nothing else gives one away."""

import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import frogai
from frogai._model.internals import data_of, engine_of
from frogai.v1.cosmic_frog_pb2 import CosmicFrogCard as Card
from tests import kits
from tests.games.cosmic_frog.kit import ABILITIES, SETUPS

RED, GREEN, BLUE, YELLOW = range(4)
DEAL = (
    "draw blink; draw camouflage; keep blink; draw empyrean; draw marauder; keep empyrean; "
    "draw massive; draw mindborer; keep massive; draw monstrous; draw mutagenic; keep mutagenic"
)
TEAM_DEAL = (
    "draw blink; draw camouflage; draw massive; keep blink; keep massive; "
    "draw empyrean; draw marauder; draw mutagenic; keep empyrean; keep mutagenic"
)


def play(state, script):
    for move in script.split("; "):
        state.apply(move)
    return state


def laid_out(**options):
    state = frogai.load_game("cosmic-frog", **options).new_state()
    while state.legal_moves()[0].text.startswith("place"):
        state.apply(state.legal_moves()[0])
    return state


def in_aether(deal=DEAL, **options):
    """After the deal, with every frog in the Aether and Aether Flux in the Action Deck."""
    state = play(laid_out(**options), deal)
    position = state.to_position()
    position.flux_in_deck = True
    for frog in position.frogs:
        frog.place = frog.PLACE_AETHER
    return state.game.state_from(position)


def with_buried_cards_on_top(state, count):
    position = state.to_position()
    deck = list(position.ability_deck)
    position.ClearField("ability_deck")
    position.ability_deck.extend(deck[-count:] + deck[:-count])
    return state.game.state_from(position)


def name(card):
    return ABILITIES[card.ability - 1] if card.ability != Card.ABILITY_UNKNOWN else "?"


def hands(snapshot):
    return [name(frog.card) for frog in snapshot.to_position().frogs]


def deck(snapshot):
    return [name(card) for card in snapshot.to_position().ability_deck]


def test_the_rejects_of_the_deal_lie_under_the_unseen_cards_in_seat_order():
    assert deck(in_aether()) == ["?"] * 8 + ["camouflage", "marauder", "mindborer", "monstrous"]


def test_a_seat_sees_only_the_card_that_it_kept_and_the_one_that_it_buried():
    view = in_aether().view(GREEN)
    assert hands(view) == ["?", "empyrean", "?", "?"]
    assert deck(view) == ["?"] * 9 + ["marauder", "?", "?"]


def test_rivals_see_a_draw_and_a_choice_masked():
    state = play(laid_out(), "draw blink")
    assert [state.observe("draw nimble", seat).text for seat in (RED, GREEN)] == [
        "draw nimble",
        "draw ?",
    ]
    state.apply("draw nimble")
    assert [state.observe("keep blink", seat).text for seat in (RED, GREEN)] == [
        "keep blink",
        "keep ?",
    ]


def test_a_card_that_nobody_has_seen_is_any_of_those_unplaced():
    state = play(in_aether(), "card flux; mutate")
    assert {move.text for move in state.legal_moves()} == {f"draw {a}" for a in ABILITIES[8:]}
    assert len(state.view(GREEN).legal_moves()) == 14


def test_the_deck_is_a_queue_so_a_seat_knows_who_draws_the_card_that_it_buried():
    state = with_buried_cards_on_top(in_aether(), 3)
    play(state, "card flux; mutate")
    assert [(move.text, chance) for move, chance in state.chance_outcomes()] == [
        ("draw marauder", 1)
    ]
    assert state.observe("draw marauder", BLUE).text == "draw ?"
    state.apply("draw marauder")
    assert [hands(state.view(seat))[RED] for seat in range(4)] == ["marauder"] * 2 + ["?"] * 2


def test_a_card_buried_face_up_is_known_to_all():
    state = play(in_aether(), "card flux; reveal blink; mutate; draw nimble")
    assert deck(state.view(YELLOW))[-1] == "blink"


def test_a_card_buried_face_down_is_known_to_its_last_holder_alone():
    state = play(in_aether(), "card flux; mutate; draw nimble")
    assert [deck(state.view(seat))[-1] for seat in range(4)] == ["blink", "?", "?", "?"]


def test_a_card_turned_face_down_stays_known():
    state = in_aether(DEAL.replace("blink", "voidshadow"))
    play(state, "card red; reveal voidshadow; attack green; reveal empyrean")
    assert not state.to_position().frogs[GREEN].face_up
    assert hands(state.view(BLUE))[GREEN] == "empyrean"


def test_a_rival_who_knew_both_cards_of_a_selective_mutation_cannot_tell_which_was_kept():
    state = with_buried_cards_on_top(in_aether(), 3)
    play(state, "card flux; reveal blink; select; draw marauder")
    kept, swapped = (play(state.copy(), f"keep {ability}") for ability in ("blink", "marauder"))
    assert kept.view(RED) != swapped.view(RED)
    assert all(kept.view(seat) == swapped.view(seat) for seat in (GREEN, BLUE, YELLOW))


def test_both_sides_of_a_swap_know_both_cards_and_others_learn_nothing():
    state = play(in_aether(), "card yellow; reveal mutagenic; attack red")
    while "swap green" not in map(str, state.legal_moves()):
        state.apply("roll 3" if state.player == frogai.CHANCE else "pass")
    state.apply("swap green")
    state.apply("pass")
    assert state.observe("look empyrean", RED).text == "look ?"
    state.apply("look empyrean")
    assert [hands(state.view(seat))[YELLOW] for seat in range(4)] == ["?", "empyrean"] * 2


@pytest.mark.parametrize(("shared", "seen"), [(True, "nimble"), (False, "?")])
def test_teammates_choose_their_first_cards_together_and_may_see_later_ones(shared, seen):
    state = in_aether(TEAM_DEAL, teams=[0, 1, 0, 1], teammates_see_abilities=shared)
    assert hands(state.view(BLUE)) == ["blink", "?", "massive", "?"]
    play(state, "card flux; mutate; draw nimble")
    assert hands(state.view(BLUE))[RED] == seen


def test_samples_give_a_rival_each_unplaced_card_equally_often():
    view = in_aether().view(RED)
    unpack = engine_of(view.game).unpack
    held = Counter(
        unpack(data_of(view.sample(seed)))["frogs"][GREEN]["card"]["ability"]
        for seed in range(1400)
    )
    assert {ABILITIES[ability - 1] for ability in held} == set(ABILITIES) - {"blink", "camouflage"}
    assert chisquare(list(held.values())).pvalue > 1e-4


def test_a_sample_leaves_unseen_cards_to_chance():
    assert deck(in_aether().view(RED).sample(1)).count("?") == 8


@pytest.mark.parametrize("setup", range(len(SETUPS)))
def test_who_is_asked_next_never_depends_on_a_hidden_card(setup):
    """Each public move is replayed in a world where the cards hidden from the mover differ."""
    chooser = random.Random(setup)
    differed = 0
    for state, move in kits.history("cosmic-frog", setup)[:-1]:
        if move.text.startswith(("place", "draw", "look")):
            continue
        seat = max(0, state.player)
        twin = state.view(seat).sample(chooser.getrandbits(32))
        differed += twin != state
        after = state.copy()
        after.apply(move)
        twin.apply(move)
        assert twin.view(seat) == after.view(seat)
    assert differed > 50


def test_a_face_down_defender_is_asked_alike_whether_or_not_its_card_could_help():
    idle, useful = (
        play(in_aether(DEAL.replace("empyrean", ability)), "card red; attack green")
        for ability in ("whiptongue", "warbringer")
    )
    assert idle.player == useful.player == GREEN
    assert idle.view(RED) == useful.view(RED)


def test_a_hint_needs_only_the_movers_own_card():
    state = play(in_aether(), "card blue")
    position = state.to_position()
    position.ClearField("ability_deck")
    for seat, frog in enumerate(position.frogs):
        frog.card.CopyFrom(Card(ability=frog.card.ability if seat == BLUE else "ABILITY_UNKNOWN"))
    for move in frogai.suggest(state.game.view_from(position), simulations=200, seed=1).turn:
        state.apply(move)
    assert state.player != BLUE
    with pytest.raises(frogai.InvalidInputError, match=r"frogs\[0\].card: is unknown"):
        state.game.state_from(position)
