"""What the search makes of a game of Froggy Bottom that goes round in circles."""

import pickle

import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from frogai._model.internals import data_of, engine_of, past_of
from frogai._search.graph_search import credence_of
from frogai._search.searcher import Problem
from tests import kits


def circled(laps):
    state = kits.example_state("froggy-bottom")
    for _ in range(laps):
        for turn in lap_from(state):
            for move in turn:
                state.apply(move)
    return state


def lap_from(start):
    """Four turns without a slide that lead back to the same position."""
    key_of = engine_of(start.game).repetition_key_of
    lines = [(start, [])]
    for _ in range(4):
        longer = []
        for state, turns in lines:
            skipped = state.copy()
            skipped.apply("skip")
            for move in skipped.legal_moves():
                after = skipped.copy()
                after.apply(move)
                if after.player >= 0:
                    longer.append((after, [*turns, ["skip", move.text]]))
        lines = longer
    return next(turns for state, turns in lines if key_of(data_of(state)) == key_of(data_of(start)))


@pytest.mark.parametrize(("laps", "is_draw"), [(0, False), (1, False), (2, True)])
def test_a_position_that_the_game_has_been_through_twice_is_a_draw(laps, is_draw):
    state = circled(laps)
    skip, swim = lap_from(state)[0]
    state.apply(skip)
    view = pickle.loads(pickle.dumps(state.view(state.player).copy()))

    def value_of_swim(view):
        hint = frogai.suggest(view, simulations=2000, seed=1, candidates=99)
        return next(each.value for each in hint.candidates if each.turn[0].text == swim)

    assert (value_of_swim(view) == 0.5) == is_draw
    assert value_of_swim(state.game.view_from(view.to_position(), view.seat)) != 0.5


@pytest.mark.parametrize(
    ("laps", "credence"), [(0, 1), (1, 0.975 * 0.8), (2, 0.975**5 * 0.8**2), (9, 0.25)]
)
def test_each_lap_makes_a_lead_less_credible_for_the_whole_turn(laps, credence):
    state = circled(laps)
    evaluator = Evaluator(engine_of(state.game), state.player)
    skipped = state.copy()
    skipped.apply("skip")
    for moment in state, skipped:
        problem = Problem(evaluator, data_of(moment), 0, 1, past_of(moment))
        assert credence_of(problem) == pytest.approx(credence)


def frog_moves():
    """Moments at which a frog must move, each with the states that its moves lead to."""
    for state in kits.decisions("froggy-bottom", 0, 200):
        if engine_of(state.game).repetition_key_of(data_of(state)):
            state = state.copy()
            state.apply("skip")
            landings = {move.text: state.copy() for move in state.legal_moves()}
            for move, landed in landings.items():
                landed.apply(move)
            if not any(landed.is_over for landed in landings.values()):
                yield state, landings


def test_circling_fades_every_move_but_those_that_flip_a_coin():
    def leads(state, past):
        view = frogai.State(state.game, data_of(state), past).view(state.player)
        hint = frogai.suggest(view, simulations=1, seed=1, candidates=99)
        return {each.turn[0].text: each.value - 0.5 for each in hint.candidates}

    credences = set()
    for state, landings in frog_moves():
        fresh, stalled = leads(state, ()), leads(state, (1,) * 20)
        for move in fresh if len(landings) > 1 else ():
            credence = 1 if landings[move].player == frogai.CHANCE else 0.25
            credences.add(credence)
            assert stalled[move] == pytest.approx(credence * fresh[move], abs=1e-5)
    assert credences == {1, 0.25}


def test_a_state_forgets_its_past_at_a_flip_and_at_no_other_move():
    flips = set()
    for _, landings in frog_moves():
        for landed in landings.values():
            flips.add(is_flip := landed.player == frogai.CHANCE)
            assert (not past_of(landed)) == is_flip
    assert flips == {True, False}
