from xml.etree import ElementTree

import pytest

import frogai
from frogai._model import pictures
from frogai._model.internals import adapter_of, data_of, move_of
from frogai._model.pictures import marks
from tests import kits


def words(svg):
    return list(ElementTree.fromstring(svg).itertext())


def choices(moment):
    return {choice.text: choice for choice in pictures.draw(moment).choices}


def dealt(name, **setup):
    state, dealer = frogai.load_game(name, **setup).new_state(), frogai.Dealer(1)
    while state.player == frogai.CHANCE:
        state.apply(dealer.draw(state))
    return state


def test_states_and_views_show_themselves_in_notebooks():
    state = kits.example_state("bullfrogs")
    assert state._repr_svg_() == frogai.picture(state)
    assert state.view(0)._repr_svg_() == frogai.picture(state.view(0)) != frogai.picture(state)


def test_a_turn_is_numbered_on_the_board_and_told_beside_it():
    view = dealt("jumping-frog").view(dealt("jumping-frog").player)
    before = view.copy()
    plain, marked = (
        words(frogai.picture(view, turn)) for turn in ([], ["place log line 2", "push"])
    )
    assert [marked.count(n) - plain.count(n) for n in "123"] == [1, 1, 0]
    assert "1. Place a log tile on the arrow of line 2." in marked
    assert view == before


def test_a_turn_that_cannot_be_played_is_refused():
    with pytest.raises(frogai.IllegalMoveError, match="'push' is not legal"):
        frogai.picture(dealt("jumping-frog"), "push")
    with pytest.raises(TypeError, match="a state or a view, not Record"):
        frogai.picture(frogai.load_example("bullfrogs"))


def test_a_picture_drawn_apart_has_every_piece_that_effects_move_on_its_board():
    for name in ("bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"):
        found = 0
        for state, move in kits.history(name, 0)[:-1][:200:3]:
            after = state.copy()
            after.apply(move)
            drawing = pictures.draw(after, apart=True, moves=())
            for motion in (each for effect in state.effects(move)[-1:] for each in effect.motions):
                spot = drawing.spots.get(str(motion.route[-1]))
                if spot and not spot.part and not motion.vanishes:
                    assert f'data-piece="{motion.piece} {motion.route[-1]}"' in drawing.svg
                    found += 1
        assert found


def test_a_card_is_played_by_clicking_it_and_then_a_cell():
    state = dealt("bullfrogs")
    move = state.legal_moves()[0]
    _, kind, cell = move.text.split()
    assert choices(state.view(0))[move.text].path == (f"hand:0:{kind}", f"cell:{cell}")
    assert choices(state.view(1))[move.text].path == (f"cell:{cell}",)


def test_a_hidden_ability_is_named_only_to_its_owner():
    state = dealt("cosmic-frog")
    keep = state.legal_moves()[0]
    name = keep.text.split()[1].title()
    assert name in frogai.picture(state.view(0), [keep])
    state.apply(keep)
    assert list(pictures.draw(state.view(0), moves=()).cards) == [name]
    rivals = pictures.draw(state.view(1), moves=())
    assert name not in rivals.svg
    assert not rivals.cards


@pytest.mark.parametrize("index", [0, 3, 5])
def test_the_cost_shown_is_the_oomph_that_is_paid(index):
    states = kits.decisions("cosmic-frog", index, 200)
    acting = sorted(states, key=lambda state: len(state.legal_moves()))[-3:]
    paid = set()
    for state in acting:
        seat = state.to_position().subject
        for text, choice in choices(state.view(state.player)).items():
            if text.split()[0] not in ("leap", "slipstream", "land", "harvest", "disgorge"):
                continue
            after = state.copy()
            after.apply(text)
            if after.to_position().phase == after.to_position().PHASE_TARGETED:
                after.apply("pass")
            cost = state.to_position().frogs[seat].oomph - after.to_position().frogs[seat].oomph
            assert choice.cost == (f"{cost} Oomph" if cost else "")
            paid.add(cost)
    assert len(paid) > 1


def test_a_cards_text_follows_the_owners_components_and_owns_up_to_guesses():
    assert "guess" in pictures.card_text(frogai.load_game("cosmic-frog"), "massive")
    face = {
        "shard_die": "red",
        "aether_die": "white",
        "raid_die": "yellow",
        "powers": [{"name": "steadfast", "amount": 2, "price": 1}, {"name": "smash", "amount": 3}],
    }
    game = frogai.load_game("cosmic-frog", components={"abilities": {"massive": face}})
    assert pictures.card_text(game, "MASSIVE").splitlines() == [
        "Massive",
        "Dice: Shard red, Aether white, raid yellow.",
        "Take 2 less knockback. Each use costs 1 Oomph.",
        "Destroy the top tile of the free hex that you move to, for 3 Oomph.",
    ]


def test_a_reveal_out_of_turn_is_a_button_and_only_a_view_takes_it():
    state = next(s for s, _ in kits.history("cosmic-frog", 0) if s.to_position().HasField("action"))
    view = state.view(state.player)
    code = adapter_of(view.game).interjections(data_of(view))[0]
    move = move_of(view.game, code)
    [choice] = pictures.draw(view, moves=[move]).choices
    assert (choice.text, choice.path, choice.card) == (move.text, (), move.text.split()[1].title())
    assert choice.card in pictures.draw(view, moves=[move], line=[move]).cards
    with pytest.raises(frogai.IllegalMoveError):
        frogai.picture(state, [move])


def test_a_card_that_does_not_exist_is_refused():
    with pytest.raises(frogai.InvalidInputError, match="did you mean 'massive'"):
        pictures.card_text(frogai.load_game("cosmic-frog"), "masive")
    with pytest.raises(frogai.InvalidInputError, match="Pig has no cards"):
        pictures.card_text(frogai.load_game("pig"), "ace")


def test_an_attack_is_marked_until_it_is_settled():
    positions = ((state, state.to_position()) for state, _ in kits.history("cosmic-frog", 0))
    by_phase = {position.Phase.Name(position.phase): state for state, position in positions}
    shown = [frogai.picture(by_phase[f"PHASE_{name}"]) for name in ("COMMIT", "SPOILS", "ACTION")]
    assert [marks._ATTACK in svg for svg in shown] == [True, False, False]
