"""History is part of a position, and what the search makes of going round in circles."""

import pickle

import pytest

import frogai
from frogai._model.internals import data_of, engine_of
from tests import kits
from tests.search.test_cases import CASES, after


def occurrences(moment):
    return engine_of(moment.game).occurrences_of(data_of(moment))


def lap_from(start):
    """Four turns without a slide that lead back to the same position."""
    lines = [(start, [])]
    for _ in range(4):
        longer = []
        for state, turns in lines:
            skipped = after(state, ["skip"])
            for move in skipped.legal_moves():
                if (landed := after(skipped, [move])).player >= 0:
                    longer.append((landed, [*turns, ["skip", move.text]]))
        lines = longer
    frogs = start.to_position().frogs
    return next(turns for state, turns in lines if state.to_position().frogs == frogs)


def circled(state, laps):
    return after(state, [move for turn in lap_from(state) for move in turn] * laps)


def without_history(view):
    position = view.to_position()
    position.ClearField("history")
    return view.game.view_from(position, view.seat)


def end_of(name):
    record = frogai.load_record(CASES / f"{name}.json")
    end = after(record.start, record.moves)
    return end.view(end.player)


@pytest.mark.parametrize("laps", [0, 1, 3])
def test_a_state_a_message_and_a_file_hold_the_same_history(laps, tmp_path):
    state = circled(kits.example_state("froggy-bottom"), laps)
    frogai.Record(state).save(tmp_path / "position.json")
    loaded = frogai.load_record(tmp_path / "position.json").to_position()
    copies = [state.game.state_from(each) for each in (state.to_position(), loaded)]
    assert [*copies, pickle.loads(pickle.dumps(state))] == [state] * 3
    assert occurrences(state) == laps + 1


def test_a_request_gets_the_advice_that_the_game_itself_does():
    view = end_of("lost-history")
    sent = view.game.view_from(view.to_position(), view.seat)
    hints = [frogai.suggest(each, simulations=1000, seed=1) for each in (view, sent)]
    assert hints[0].candidates == hints[1].candidates
    forgetful = frogai.suggest(without_history(view), simulations=1000, seed=1)
    assert forgetful.candidates != hints[0].candidates


def test_a_repetition_does_not_save_a_lost_game():
    view = end_of("false-proof")
    for each in view, without_history(view):
        assert frogai.suggest(each, simulations=5000, seed=1).value == 0


def test_a_revisit_takes_away_the_seats_own_lead_and_not_its_rivals():
    def value_of_swim(view, swim):
        hint = frogai.suggest(view, simulations=1, seed=1, candidates=99)
        return next(each.value for each in hint.candidates if each.turn[0].text == swim)

    start = kits.example_state("froggy-bottom")
    state, leads = circled(start, 1), set()
    for skip, swim in lap_from(start):
        view = after(state, [skip]).view(state.player)
        fresh = value_of_swim(without_history(view), swim)
        assert value_of_swim(view, swim) == min(fresh, 0.5)
        leads.add(fresh > 0.5)
        state = after(state, [skip, swim])
    assert leads == {True, False}


@pytest.mark.parametrize("is_the_rule", [False, True])
def test_only_the_rules_can_prove_a_draw(is_the_rule):
    position = kits.example_state("froggy-bottom").to_position()
    position.ClearField("setup")
    start = frogai.load_game("froggy-bottom", repetition_draw=is_the_rule).state_from(position)
    *moves, last = [move for turn in lap_from(start) for move in turn] * 2
    state = after(start, moves)
    searcher = frogai.Searcher()
    searcher.suggest(state.view(state.player), simulations=2000, seed=1)
    closing = next(node for node in searcher.tree(1) if node.move.text == last)
    assert closing.solved == is_the_rule


def test_history_is_forgotten_at_a_flip_and_at_no_other_move():
    flips = set()
    for state in kits.decisions("froggy-bottom", 0, 200):
        if state.to_position().phase == state.to_position().PHASE_FROG:
            for move in state.legal_moves():
                landed = after(state, [move])
                flips.add(is_flip := landed.player == frogai.CHANCE)
                assert (not landed.to_position().history) == is_flip
    assert flips == {True, False}
