import math
import subprocess
import sys
import threading

import pytest

import frogai
from _frogai.search.evaluator import Evaluator
from _frogai.search.mcts import EvaluatorTree, RolloutTree
from frogai._bots.builtin import resolve_bot
from frogai._model.internals import data_of, engine_of
from frogai._search import resources
from tests import kits


@pytest.fixture
def view():
    return kits.example_state("bullfrogs").view(0)


@pytest.mark.parametrize("bot", ["mcts", "pimc", "mcts:threads=3", "best", "best:threads=3"])
@pytest.mark.parametrize("simulations", [1, 7, 1000])
def test_simulations_are_the_total_for_the_whole_turn(view, bot, simulations):
    report = frogai.suggest(view, bot, simulations=simulations, seed=1).report
    assert (report.simulations, report.stop_reason) == (simulations, "simulations")


def test_later_decisions_of_a_turn_get_their_share(view):
    hint = frogai.suggest(view, "mcts", simulations=10_000, seed=1, candidates=1024)
    assert len(hint.turn) > 2
    assert 2000 < sum(line.visits for line in hint.candidates) < 7000


def test_the_smaller_of_the_bots_limit_and_the_calls_applies(view):
    assert frogai.suggest(view, "mcts:simulations=50", simulations=90).report.simulations == 50
    assert frogai.suggest(view, "mcts:simulations=50", simulations=20).report.simulations == 20


@pytest.mark.parametrize(
    ("bot", "limits"), [("mcts", {"depth": 3}), ("expectimax", {"simulations": 3}), ("pimc", {})]
)
def test_a_bot_without_a_limit_that_it_honours_gets_one_second(view, bot, limits):
    assert resolve_bot(view.game, bot, frogai.Limits(**limits)).limits == frogai.Limits(seconds=1)


@pytest.mark.parametrize(
    ("bot", "limits", "note"),
    [
        ("best:simulations=5", {"depth": 1}, "best ignores depth"),
        ("mcts:depth=3,simulations=5", {}, "mcts ignores depth"),
        ("greedy", {"seconds": 1, "threads": 2}, "greedy ignores seconds and threads"),
        ("expectimax", {"depth": 1}, ""),
    ],
)
def test_a_limit_that_is_not_honoured_is_named_in_the_note(view, bot, limits, note):
    assert frogai.suggest(view, bot, **limits).report.note == note


@pytest.mark.parametrize("limit", ["seconds", "simulations", "depth", "threads"])
@pytest.mark.parametrize("value", [0, -1, math.nan, math.inf, "1", True, 10**12])
def test_a_bad_limit_is_refused_by_name(view, limit, value):
    with pytest.raises(frogai.InvalidInputError) as refusal:
        frogai.suggest(view, **{limit: value})
    assert refusal.value.field == limit


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("mtcs", "unknown bot 'mtcs'; did you mean 'mcts'"),
        ("mcts:simulation=5", "did you mean 'simulations'"),
        ("mcts:eval=rolout", "bot.eval: unknown value 'rolout'; did you mean 'rollout'"),
        ("mcts:seconds=0", "bot.seconds: must be above zero"),
        ("mcts:exploration=nan", "bot.exploration: must be from 0 to 100"),
        ("mcts:threads", "expected KEY=VALUE"),
        ("mcts:threads=1,threads=2", "given twice"),
        ("greedy:worlds=2", "unknown greedy option 'worlds'"),
        ("mcts:eval=rollout,blur=1", "bot.blur: needs eval=heuristic or eval=learned"),
        ("mcts:finish=on", "unknown mcts option 'finish'"),
        ("graph:mean_weight=2", "bot.mean_weight: must be from 0 to 1"),
        ("graph:widening=0.5", "bot.widening"),
        ("expectimax:eval=rollout", "bot.eval: expectimax takes heuristic or learned"),
        ("mcts:eval=heuristic,weights=mine", "bot.weights: needs eval=learned"),
        ("python:os.system", "only in ladders"),
        ("grpc://localhost:1", "only in ladders"),
    ],
)
def test_a_bad_bot_is_refused_with_its_cause(view, bot, message):
    with pytest.raises(frogai.InvalidInputError, match=message):
        frogai.suggest(view, bot)


def test_the_resolved_bot_and_seed_repeat_a_hint(view):
    hint = frogai.suggest(view, " Best : Simulations = 500 , depth=2 ")
    again = frogai.suggest(view, hint.report.bot, seed=hint.report.seed)
    assert (again.candidates, again.report.bot) == (hint.candidates, hint.report.bot)


def test_a_seed_gives_the_same_hint_in_another_process(view):
    script = (
        "import frogai; example = frogai.load_example('bullfrogs');"
        "view = example.game.view_from(example.to_position());"
        "print(frogai.suggest(view, 'mcts', simulations=2000, threads=2, seed=9).candidates)"
    )
    other = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, text=True
    )
    here = frogai.suggest(view, "mcts", simulations=2000, threads=2, seed=9)
    assert other.stdout.strip() == str(here.candidates)


@pytest.mark.parametrize("bot", ["mcts", "pimc:threads=2", "expectimax", "best:threads=2"])
def test_a_stop_ends_a_search_of_a_day_with_a_whole_turn(view, bot):
    stop = frogai.Stop()
    threading.Timer(0.02, stop.set).start()
    hint = frogai.suggest(view, bot, seconds=86_400, stop=stop)
    assert hint.report.stop_reason == "cancelled"
    for move in hint.turn:
        view.apply(move)
    assert view.player != view.seat


@pytest.mark.parametrize("size", [80, 4000, 40_000])
@pytest.mark.parametrize("tree_type", [EvaluatorTree, RolloutTree])
def test_a_full_arena_stops_the_growth_and_not_the_search(view, tree_type, size):
    memory = bytearray(size + 64)
    arena = memoryview(memory)[:size]
    tree = tree_type(
        Evaluator(engine_of(view.game), 0), data_of(view), arena, seed=1, exploration=0.2
    )
    tree.grow(math.inf, 5000, frogai.Stop())
    assert tree.simulations == 5000
    assert not any(memory[size:])


def test_only_the_view_of_the_seat_to_move_gets_a_hint():
    state = kits.example_state("bullfrogs")
    with pytest.raises(TypeError, match="expected a view"):
        frogai.suggest(state)
    with pytest.raises(frogai.WrongMomentError, match="seat 1's view"):
        frogai.suggest(state.view(1))
    with pytest.raises(frogai.WrongMomentError, match="chance decides"):
        frogai.suggest(state.game.new_state().view(0))
    with pytest.raises(frogai.WrongMomentError, match="the game is over"):
        frogai.suggest(kits.history("bullfrogs", 0)[-1][0].view(0))


def test_a_level_sets_the_effort_and_the_top_one_is_best_itself(view):
    def resolved(bot, **limits):
        return resolve_bot(view.game, bot, frogai.Limits(**limits))

    assert resolved("best:level=10") == resolved("best")
    assert resolved("best:level=1").options["blur"] > resolved("best:level=2").options["blur"]
    assert resolved("best:level=9,simulations=9999").limits.simulations == 300
    assert resolved("best:level=7", simulations=9).limits.simulations == 9
    with pytest.raises(frogai.InvalidInputError, match=r"bot\.level: must be from 1 to 10"):
        resolved("best:level=11")


def test_only_the_arena_of_a_brief_search_is_kept(view, monkeypatch):
    monkeypatch.setattr(resources, "_BRIEF", math.inf)
    frogai.suggest(view, "mcts", simulations=10)
    kept = list(resources._spare_arenas)
    frogai.suggest(view, "mcts", simulations=10)
    frogai.suggest(view, "mcts:memory=7", seconds=1e-9)
    assert list(resources._spare_arenas) == kept != []
    monkeypatch.setattr(resources, "_BRIEF", 0)
    frogai.suggest(view, "mcts", simulations=10)
    assert list(resources._spare_arenas) == kept[:-1]


def test_mcts_with_a_network_means_the_graph_search(view):
    hints = [
        frogai.suggest(view, bot, simulations=50, seed=1)
        for bot in ("best", "graph", "mcts:eval=learned")
    ]
    assert {hint.report.bot for hint in hints} == {"graph:eval=learned,memory=256,simulations=50"}
