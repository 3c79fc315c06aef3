import math
from pathlib import Path

import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from _frogai.search.expectimax import Expectimax
from frogai import games
from frogai._model.internals import data_of, engine_of
from frogai.v1.pig_pb2 import PigPosition
from tests import kits
from tests.search import naive

FROG_GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]
SLIDES = Path(__file__).with_name("bullfrogs-slides.json")


def utilities(state, depth, *, exact=1024, pruning=True, table=True, samples=None, **more):
    """Deepens level by level as the bot does, so that the table holds shallower entries."""
    engine = engine_of(state.game)
    arena = memoryview(bytearray(1 << 18))
    evaluator = Evaluator(engine, state.player)
    search = Expectimax(
        evaluator, [data_of(state)], arena, samples=samples, pruning=pruning, table=table, **more
    )
    moves = [(move,) for move in engine.search_moves_of(data_of(state))]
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


@pytest.mark.parametrize("name", games.NAMES)
def test_values_in_whole_turns_equal_the_naive_ones_unless_the_filter_drops_a_turn(name):
    checked = 0
    for state in kits.decisions(name, 0, 12):
        engine, world, seat = engine_of(state.game), data_of(state), state.player
        for turns in (1, 2, 3):
            if not naive.leaves_within(engine, world, turns, 600, in_turns=True):
                break
            best = naive.expectimax(engine, world, turns, seat, in_turns=True)[seat]
            for width in (None, 256):
                found = utilities(state, turns, in_turns=True, width=width)[0]
                assert max(found) == pytest.approx(best, abs=1e-5)
            checked += 1
    assert checked > 1


@pytest.mark.parametrize("limit", ["turns=2", "depth=4"])
@pytest.mark.parametrize("name", ["froggy-bottom", "jumping-frog"])
def test_a_filter_saves_nodes_and_one_that_is_wide_enough_changes_no_value(name, limit):
    state = kits.example_state(name)
    exact, wide, narrow = (
        frogai.suggest(state.view(state.player), f"expectimax:{limit},{width}", candidates=1)
        for width in ("", "width=256", "width=1")
    )
    assert wide.value == pytest.approx(exact.value, abs=1e-6)
    assert narrow.report.nodes < wide.report.nodes


@pytest.mark.parametrize("name", FROG_GAMES)
def test_a_filtered_search_covers_whole_turns_and_repeats_on_any_threads(name):
    state = kits.example_state(name)
    view, bot = state.view(state.player), "expectimax:eval=learned,width=4,turns=2"
    hint = frogai.suggest(view, bot, seed=1)
    assert (hint.report.turns, hint.report.stop_reason) == (2, "depth")
    assert hint.report.depth > len(hint.turn)
    assert "seconds" not in hint.report.bot
    assert len(hint.candidates) > 1
    assert frogai.suggest(view, hint.report.bot, seed=1, threads=3).candidates == hint.candidates
    *_, last = frogai.analyze(view, bot, seed=1)
    assert last.candidates == hint.candidates


@pytest.mark.parametrize("name", FROG_GAMES)
def test_pruning_and_the_table_change_no_value_under_the_filter(name):
    state = kits.example_state(name)
    view, bot = state.view(state.player), "expectimax:width=3,turns=3,worlds=1"
    plain, pruned = (
        frogai.suggest(view, f"{bot},pruning={switch},table={switch}", seed=1, candidates=1)
        for switch in ("off", "on")
    )
    assert pruned.value == pytest.approx(plain.value, abs=1e-6)


@pytest.mark.parametrize("limit", ["turns=9", "depth=20"])
def test_a_search_is_solved_only_if_the_filter_left_nothing_out(limit):
    view = frogai.load_game("pig", horizon=4).new_state().view(0)
    reasons = [
        frogai.suggest(view, f"expectimax:samples=all,width={width},{limit}").report.stop_reason
        for width in (1, 2)
    ]
    assert reasons == ["depth", "solved"]


def test_turns_take_the_place_of_depth_and_have_its_ceiling():
    view = kits.example_state("pig").view(0)
    report = frogai.suggest(view, "expectimax:turns=3", depth=1).report
    assert (report.turns, report.note) == (3, "expectimax ignores depth")
    with pytest.raises(frogai.InvalidInputError, match="turns: must be from 1 to 64"):
        frogai.suggest(view, "expectimax:turns=65")


def test_slides_that_the_evaluator_cannot_tell_apart_are_searched_once():
    record = frogai.load_record(SLIDES)
    view = record.game.view_from(record.to_position())
    hint = frogai.suggest(view, "expectimax:worlds=1,samples=1", depth=4, seed=1129781178)
    assert hint.value == pytest.approx(0.216747, abs=1e-6)
    assert hint.report.nodes < 400_000  # a tenth of the nodes with every slide tried


@pytest.mark.parametrize("index", range(len(kits.kit("bullfrogs").SETUPS)))
def test_values_are_exact_where_pads_slide(index):
    steps = kits.history("bullfrogs", index)
    for state in [state for state, move in steps if move and move.text.startswith("slide")][:6]:
        engine, seat = engine_of(state.game), state.player
        best = naive.expectimax(engine, data_of(state), 2, seat)[seat]
        assert max(utilities(state, 2)[0]) == pytest.approx(best, abs=1e-6)
