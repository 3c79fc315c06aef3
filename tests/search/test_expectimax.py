import math

import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from _frogai.search.expectimax import Expectimax
from frogai._model.internals import data_of, engine_of
from frogai.v1.pig_pb2 import PigPosition
from tests import kits
from tests.search import naive


def utilities(state, depth, *, exact=1024, pruning=True, table=True, samples=None):
    """Deepens level by level as the bot does, so that the table holds shallower entries."""
    engine = engine_of(state.game)
    arena = memoryview(bytearray(1 << 18))
    evaluator = Evaluator(engine, state.player)
    search = Expectimax(
        evaluator, [data_of(state)], arena, samples=samples, pruning=pruning, table=table
    )
    moves = engine.search_moves_of(data_of(state))
    for level in range(1, depth + 1):
        values = search.values(moves, level, exact, math.inf, frogai.Stop())
    return [value[0] for value in values], search.nodes


@pytest.mark.parametrize(("name", "index"), kits.setups())
def test_pruned_and_cached_values_equal_the_naive_ones(name, index):
    depths = []
    for state in kits.decisions(name, index, 8):
        engine, seat = engine_of(state.game), state.player
        depth = 1
        while depth < 8 and naive.leaves_within(engine, data_of(state), depth + 1, 2500):
            depth += 1
        depths.append(depth)
        expected = [
            naive.expectimax(engine, engine.after(data_of(state), move), depth - 1, seat)[seat]
            for move in engine.search_moves_of(data_of(state))
        ]
        assert utilities(state, depth)[0] == pytest.approx(expected, abs=1e-5)
        assert max(utilities(state, depth, exact=1)[0]) == pytest.approx(max(expected), abs=1e-5)
    assert max(depths) > 1


def test_pruning_and_the_table_each_save_nodes_and_change_no_value():
    state = kits.example_state("pig")
    plain, all_nodes = utilities(state, 6, pruning=False, table=False)
    for switches in ({"pruning": False}, {"table": False}):
        values, nodes = utilities(state, 6, **switches)
        assert values == pytest.approx(plain, abs=1e-6)
        assert nodes < all_nodes


def test_sampling_narrows_chance_and_says_that_the_result_is_an_estimate():
    state = frogai.load_game("pig", horizon=4).new_state()
    exact = frogai.suggest(state.view(0), "expectimax:samples=all,depth=20")
    sampled = frogai.suggest(state.view(0), "expectimax:samples=2,depth=4")
    assert (exact.report.stop_reason, exact.report.depth) == ("solved", 4)
    assert sampled.report.stop_reason == "depth"
    assert sampled.report.nodes < exact.report.nodes


def test_deep_search_nears_the_solved_value_of_pig():
    view = frogai.load_game("pig", target=20).new_state().view(0)
    assert frogai.suggest(view, "expectimax:depth=24").value == pytest.approx(0.6155585, abs=1e-3)


def test_depth_is_also_reported_in_whole_turns():
    pig = frogai.load_game("pig").state_from(PigPosition(scores=[0, 0])).view(0)
    assert frogai.suggest(pig, "expectimax:depth=5").report.turns == 5
    bullfrogs = kits.example_state("bullfrogs").view(0)
    report = frogai.suggest(bullfrogs, "expectimax:depth=1").report
    assert (report.depth, report.turns) == (1, 0)


def test_threads_share_the_moves_and_find_the_same_values():
    view = kits.example_state("bullfrogs").view(0)
    one, three = (frogai.suggest(view, "expectimax:depth=3", threads=n, seed=1) for n in (1, 3))
    assert [line.value for line in one.candidates] == [line.value for line in three.candidates]
