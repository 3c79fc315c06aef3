"""The aids to search: the evaluator, the pruning of moves, and the warning of an ending."""

import pytest

import frogai
from frogai.v1.froggy_bottom_pb2 import FroggyBottomCell, FroggyBottomPad, FroggyBottomPosition
from tests.games.probing import after, may_end, prospect, search_moves, walk


def cell(square):
    return FroggyBottomCell(x=square[0], y=square[1])


def race(red_coins, neutrals, frog=(0, 0), turns=0, flipped=0):
    """Red is to slide, from its home at 0,0. Green and its two symbols are far off in row 5."""
    components = {"player_coins": [2, 3], "neutral_coins": list(neutrals.values())}
    game = frogai.load_game("froggy-bottom", components=components)
    pads = [
        FroggyBottomPad(cell=cell(square), kind="KIND_NEUTRAL", number=number)
        for square, number in neutrals.items()
    ]
    for colour, (home, *coins) in enumerate([[(0, 0), *red_coins], [(7, 5), (4, 5), (1, 5)]]):
        pads.append(FroggyBottomPad(cell=cell(home), kind="KIND_HOME", colour=colour))
        for index, square in enumerate(coins):
            face = {"number": 2 + index} if colour == 0 and index < flipped else {"symbol_up": True}
            pads.append(
                FroggyBottomPad(cell=cell(square), kind="KIND_PLAYER", colour=colour, **face)
            )
    frogs = [cell(frog), cell((7, 5))]
    position = FroggyBottomPosition(phase="PHASE_SLIDE", pads=pads, frogs=frogs, turns=turns)
    return game.state_from(position)


def test_a_nearer_symbol_is_better():
    prospects = [prospect(race([(4, 2), (5, 2)], {(7, 0): 1}, frog=(x, 2))) for x in range(4)]
    assert prospects == sorted(set(prospects))


def test_distance_is_counted_in_hops_and_not_in_squares():
    symbols = [(6, 0), (7, 0)]
    assert prospect(race(symbols, {(1, 0): 5})) > prospect(race(symbols, {(1, 0): 2}))


def test_a_way_that_one_slide_opens_counts_until_the_slide_is_spent():
    state = race([(6, 0), (7, 0)], {(1, 1): 5})
    assert prospect(after(state, "skip")) < prospect(state)
    assert prospect(after(state, "skip")) < prospect(after(state, "slide 1,1 to 1,0"))


def test_flipping_a_coin_beats_every_other_move():
    state = after(race([(6, 0), (3, 3)], {(1, 0): 5}), "skip")
    best = max(state.legal_moves(), key=lambda move: prospect(after(state, move)))
    assert best.text == "frog to 6,0"


def test_a_coin_about_to_be_flipped_is_worth_the_mean_of_its_numbers():
    state = after(race([(1, 0), (4, 0)], {(7, 3): 1}), "skip", "frog to 1,0")
    two, three = (prospect(after(state, f"flip 1,0 shows {number}")) for number in (2, 3))
    assert two < three
    assert prospect(state) == pytest.approx((two + three) / 2)


def test_a_lead_fades_to_a_draw_as_the_cap_comes():
    early, late = (prospect(race([(1, 0), (2, 0)], {(7, 3): 1}, turns=n)) for n in (0, 298))
    assert 0.5 < late < early


def test_the_rivals_coins_are_best_placed_far_apart():
    state = after(frogai.load_game("froggy-bottom").new_state(), "place 1,1", "place 6,1")
    assert prospect(after(state, "place 6,4")) > prospect(after(state, "place 2,1"))


def test_mirror_images_of_a_placement_are_searched_once():
    state = frogai.load_game("froggy-bottom").new_state()
    assert {move.text for move in search_moves(state)} == {
        f"place {x},{y}" for x in range(4) for y in range(3)
    }
    state.apply("place 0,0")
    assert search_moves(state) == state.legal_moves()
    state = after(state, "place 0,1", "place 7,0", "place 7,1")
    assert len(search_moves(state)) == len(state.legal_moves()) / 2


def test_a_win_in_reach_is_the_only_move_searched():
    state = race([(2, 0), (5, 3)], {(7, 3): 1}, frog=(2, 0), flipped=2)
    assert [move.text for move in search_moves(state)] == ["skip"]
    state.apply("skip")
    assert [move.text for move in search_moves(state)] == ["frog to 0,0"]
    assert prospect(state) < prospect(after(state, "frog to 0,0")) == 1


def test_every_ending_is_foreseen_and_most_states_are_far_from_one():
    endings = set()
    for seed, turn_cap in enumerate([300, 300, 300, 9]):
        states = list(walk(frogai.load_game("froggy-bottom", turn_cap=turn_cap), seed, skill=1))
        assert all(may_end(state) for state in states[-3:-1])
        assert sum(map(may_end, states)) < len(states) / 3
        endings.add(states[-1].is_capped)
    assert endings == {True, False}
