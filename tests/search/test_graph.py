"""The search of `mcts:eval=learned`."""

import math
import threading
from pathlib import Path

import pytest

import frogai
from _frogai.games.shell_game import ShellGame, ShellMove
from _frogai.search.evaluator import Evaluator
from _frogai.search.graph import Graph
from frogai._model.internals import code_of, data_of, engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import load_weights
from frogai.v1.pig_pb2 import PigPosition
from tests import kits
from tests.search import naive

GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]
MIB = 1 << 20


def graph_of(evaluator, view, arena=None, **options):
    arena = arena or memoryview(bytearray(b"\xff") * (8 * MIB))  # arenas are reused, and so dirty
    settings = {"seed": 1, "exploration": 0.1, "table": True, "finish": False, "threads": 1}
    return Graph(evaluator, view, arena, **settings | options)


def learned_graph(name, *arguments, **options):
    state = kits.example_state(name)
    network = shipped_weights(state.game).network
    evaluator = Evaluator(engine_of(state.game), state.player, network)
    return graph_of(evaluator, data_of(state.view(state.player)), *arguments, **options)


def grow(graph, simulations, spell=math.inf):
    while graph.simulations < simulations and not graph.solved:
        graph.lead(spell, math.inf, simulations, frogai.Stop())
    return graph


@pytest.mark.parametrize("name", GAMES)
def test_neither_the_scheduling_of_threads_nor_pauses_change_the_result(name):
    together = learned_graph(name, threads=3, finish=True)
    assistants = [
        threading.Thread(target=together.assist, args=(0, frogai.Stop())) for _ in range(2)
    ]
    for assistant in assistants:
        assistant.start()
    grow(together, 500)
    for assistant in assistants:
        assistant.join()
    alone = grow(learned_graph(name, threads=3, finish=True), 500, spell=1e-4)
    assert together.simulations == alone.simulations == 500
    assert together.choices() == alone.choices()


def test_an_assistant_whose_leader_never_comes_leaves_at_the_stop():
    stop = frogai.Stop()
    assistant = threading.Thread(target=learned_graph(GAMES[0], threads=2).assist, args=(0, stop))
    assistant.start()
    stop.set()
    assistant.join(60)
    assert not assistant.is_alive()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("threads", [1, 4])
def test_a_full_arena_is_recycled_and_the_search_goes_on_learning(name, threads):
    memory = bytearray(MIB + 64)
    graph = learned_graph(name, memoryview(memory)[:MIB], threads=threads)
    early = grow(graph, 6000).nodes
    assert grow(graph, 12_000).nodes > 1.5 * early
    assert sum(visits for *_, visits in graph.choices()) == pytest.approx(12_000, abs=10)
    assert not any(memory[MIB:])


def test_replies_are_searched_under_one_drawn_card_at_first_and_under_all_in_the_end():
    state = next(each for each, _ in kits.history("bullfrogs", 0) if each.player == 0).copy()
    path = Path(__file__).parents[1] / "nn/samples/v1-bullfrogs.weights"  # which never change
    for move in frogai.suggest(state.view(0), f"best:weights={path}", simulations=10, seed=1).turn:
        state.apply(move)
    evaluator = Evaluator(engine_of(state.game), 0, load_weights(path).network)
    graph = graph_of(evaluator, data_of(state.view(0)), finish=True)
    first, later = (grow(graph, count).choices() for count in (1, 300))
    assert len(later) > 1
    assert sum(visits > 0 for *_, visits in later) == 1
    shifts = [after[2] - before[2] for before, after in zip(first, later, strict=True)]
    assert shifts == pytest.approx([shifts[0]] * len(shifts), abs=0.002)
    assert abs(shifts[0]) > 0.002
    assert all(visits for *_, visits in grow(graph, 1000).choices())


def test_a_tile_is_judged_after_the_push_that_must_follow_it():
    state = next(
        each
        for each, move in kits.history("jumping-frog", 0)
        if each.player >= 0 and move.text.startswith("place")
    )
    engine, world = engine_of(state.game), data_of(state)
    evaluator = Evaluator(engine, state.player, shipped_weights(state.game).network)
    payoffs = {move: payoff for _, move, payoff, _ in grow(graph_of(evaluator, world), 1).choices()}
    for move in state.legal_moves():
        if move.text.startswith("place"):
            pushed = state.copy()
            pushed.apply(move)
            pushed.apply("push")
            assert payoffs.pop(code_of(move)) == evaluator.value_of(data_of(pushed))[1]


def test_what_is_searched_to_the_end_is_solved_exactly():
    game = frogai.load_game("pig", target=10, horizon=12)
    state = game.state_from(PigPosition(scores=[0, 0], turn_total=3))
    graph = grow(graph_of(Evaluator(engine_of(game), 0), data_of(state)), 1_000_000)
    assert graph.solved
    assert graph.forecast()[0][0] == pytest.approx(naive.exact_payoff(state, 0), abs=0.005)


@pytest.mark.parametrize("table", [True, False])
@pytest.mark.parametrize("kind", [(True, True), (True, False), (False, True), (False, False)])
def test_the_graph_does_not_count_on_seeing_a_rivals_secret(kind, table):
    engine = ShellGame(*kind)
    world = engine.initial()
    world = world if engine.player_of(world) == 0 else engine.after(world, ShellMove.LEFT)
    graph = graph_of(Evaluator(engine, 0), engine.view_of(world, 0), exploration=3, table=table)
    payoffs = {move: payoff for _, move, payoff, _ in grow(graph, 20_000).choices()}
    assert payoffs[ShellMove.WALK_AWAY] == pytest.approx(0.7)
    assert payoffs[ShellMove.GAMBLE] == pytest.approx(0.5, abs=0.05)


def test_a_long_search_weighs_every_legal_move_and_its_nearest_rivals_well():
    state = max(kits.decisions("cosmic-frog", 0, 100), key=lambda state: len(state.legal_moves()))
    hint = frogai.suggest(state.view(state.player), simulations=20_000, candidates=1024, seed=1)
    assert len(hint.candidates) == len(state.legal_moves()) > 50
    assert min(each.visits for each in hint.candidates) >= 3
    assert hint.candidates[1].visits > 30


@pytest.mark.parametrize("name", GAMES)
def test_an_analysis_is_one_search_that_can_be_left_at_any_hint(name):
    state = kits.example_state(name)
    view = state.view(state.player)
    hints = list(frogai.analyze(view, simulations=1000, seed=1))
    spent = [hint.report.simulations for hint in hints]
    assert len(spent) > 3
    assert spent == sorted(set(spent))
    assert hints[-1].candidates == frogai.suggest(view, simulations=1000, seed=1).candidates
    endless = frogai.analyze(view, seconds=86_400, threads=2)
    assert next(endless).report.simulations < next(endless).report.simulations
    endless.close()


def test_an_analysis_refuses_bad_arguments_before_it_is_read():
    with pytest.raises(frogai.InvalidInputError, match="seconds"):
        frogai.analyze(kits.example_state("bullfrogs").view(0), seconds=0)
