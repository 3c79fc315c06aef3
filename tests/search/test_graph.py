"""The search of `graph`."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import frogai
from _frogai.games.shell_game import ShellGame, ShellMove
from _frogai.search.evaluator import Evaluator
from _frogai.search.graph.search import Graph
from frogai._model.internals import code_of, data_of, engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.weights import load_weights
from frogai._search.params import SearchParams
from frogai.v1.pig_pb2 import PigPosition
from tests import kits
from tests.search import naive

GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]
FROZEN = Path(__file__).parents[1] / "nn/samples"  # weights that never change
MIB = 1 << 20
UNHURRIED = {"by_time": 0, "a_second": 0, "a_simulation": 0}


def graph_of(evaluator, view, arena=None, threads=1, **options):
    arena = arena or memoryview(bytearray(b"\xff") * (8 * MIB))  # arenas are reused, and so dirty
    params = SearchParams(**{"exploration": 0.1} | options)
    graph = Graph(evaluator.engine, arena, vars(params), threads)
    graph.set_root(evaluator, view, 1)
    return graph


def learned_graph(name, *arguments, weights=None, **options):
    state = kits.example_state(name)
    network = (weights or shipped_weights(state.game)).network
    evaluator = Evaluator(engine_of(state.game), state.player, network)
    return graph_of(evaluator, data_of(state.view(state.player)), *arguments, **options)


def grow(graph, simulations, spell=math.inf, threads=1):
    def run(thread):
        graph.run(thread, simulations, spell, math.inf, UNHURRIED, frogai.Stop())

    with ThreadPoolExecutor(threads) as pool:
        while graph.simulations < simulations and not graph.solved:
            graph.make_room()
            list(pool.map(run, range(threads)))
    return graph


def payoffs_of(graph):
    return {move: payoff for move, payoff, _ in graph.choices()}


@pytest.mark.parametrize("name", GAMES)
def test_on_one_thread_no_pause_changes_the_result(name):
    arenas = [memoryview(bytearray(MIB)) for _ in range(2)]  # which fill up on the way
    whole = grow(learned_graph(name, arenas[0], finish=True), 1500)
    paused = grow(learned_graph(name, arenas[1], finish=True), 1500, spell=1e-4)
    assert whole.choices() == paused.choices()


@pytest.mark.parametrize("name", GAMES)
def test_threads_share_one_graph_and_lose_no_simulation(name):
    alone = grow(learned_graph(name), 3000)
    together = grow(learned_graph(name, threads=4), 3000, threads=4)
    # Each thread may spend one on making the root.
    assert 3000 - 4 <= sum(visits for *_, visits in together.choices()) <= 3000
    assert together.forecast()[0] == pytest.approx(alone.forecast()[0], abs=0.1)


@pytest.mark.parametrize("name", GAMES)
def test_the_priors_of_every_node_are_probabilities(name):
    graph = grow(learned_graph(name), 300)
    line = graph.principal_variation(graph.choices()[0][0])
    for length in range(min(len(line), 4)):
        priors = [prior for _, _, prior, *_ in graph.children(line[:length])]
        assert min(priors) > 0
        assert sum(priors) == pytest.approx(1, abs=1e-4)


def test_the_table_saves_evaluations_and_keeps_the_value():
    game = frogai.load_game("pig", target=10, horizon=10)
    state = game.state_from(PigPosition(scores=[0, 0], turn_total=3))
    merged, plain = (
        grow(graph_of(Evaluator(engine_of(game), 0), data_of(state), table=table), 200_000)
        for table in (True, False)
    )
    assert merged.effort()[1] * 2 < plain.effort()[1]
    assert merged.forecast()[0][0] == pytest.approx(naive.exact_payoff(state, 0), abs=0.005)


def test_one_simulation_that_finishes_the_turn_goes_to_its_end():
    assert grow(learned_graph("bullfrogs"), 1).effort()[2] == 0
    graph = grow(learned_graph("bullfrogs", finish=True, policy=False), 1)
    state, line = kits.example_state("bullfrogs"), []
    engine = engine_of(state.game)
    world = engine.world_of(data_of(state), 0)
    while visited := [move for move, visits, *_ in graph.children(line) if visits]:
        line += visited
        world = engine.after(world, *visited)
    ends = [world, *(engine.after(world, move) for move, *_ in graph.children(line))]
    assert len(line) > 1
    assert any(engine.player_of(end) != state.player for end in ends)


def test_the_turn_that_one_simulation_has_finished_is_in_its_principal_variation():
    weights = load_weights(FROZEN / "v2-bullfrogs.weights")
    graph = grow(learned_graph("bullfrogs", weights=weights, finish=True), 1)
    first, *_ = max(graph.choices(), key=lambda choice: choice[2])
    assert len(graph.principal_variation(first)) > 2


def valued_share(graph, line):
    values = [value for *_, value, _ in graph.children(line)]
    return sum(value is not None for value in values) / len(values)


def test_a_policy_spares_most_evaluations():
    guided, plain = (grow(learned_graph("bullfrogs", policy=on), 300) for on in (True, False))
    assert guided.effort()[1] < plain.effort()[1] / 2


def test_a_node_evaluates_its_likeliest_children_first_and_more_as_it_is_visited():
    graph = grow(learned_graph("bullfrogs", policy_width=1, exploration=1), 10_000)
    assert valued_share(graph, []) == 1
    lines = [[move] for move, *_ in graph.children([])]
    lines += [[*line, move] for line in lines for move, *_ in graph.children(line)]
    nodes = [graph.children(line) for line in lines if graph.children(line)]
    for children in nodes:
        priors = {True: [1], False: [0]}
        for _, visits, prior, value, _ in children:
            priors[value is not None].append(prior)
            assert value is not None or not visits
        assert min(priors[True]) >= max(priors[False])
    shares = [valued_share(graph, line) for line in lines if len(graph.children(line)) > 5]
    assert min(shares) < 0.4 < 0.7 < max(shares)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("threads", [1, 4])
def test_a_full_arena_is_recycled_and_the_search_goes_on_learning(name, threads):
    memory = bytearray(MIB + 64)
    graph = learned_graph(name, memoryview(memory)[:MIB], threads=threads)
    early = grow(graph, 6000, threads=threads).effort()[1]
    assert grow(graph, 12_000, threads=threads).effort()[1] > 1.5 * early
    assert sum(visits for *_, visits in graph.choices()) == pytest.approx(12_000, abs=10)
    assert not any(memory[MIB:])


def test_replies_are_searched_under_one_drawn_card_at_first_and_under_all_in_the_end():
    state = next(each for each, _ in kits.history("bullfrogs", 0) if each.player == 0).copy()
    path = FROZEN / "v1-bullfrogs.weights"
    for move in frogai.suggest(state.view(0), f"best:weights={path}", simulations=10, seed=1).turn:
        state.apply(move)
    evaluator = Evaluator(engine_of(state.game), 0, load_weights(path).network)
    graph = graph_of(evaluator, data_of(state.view(0)), finish=True)
    first, later = (grow(graph, count).children([]) for count in (1, 300))
    assert len(later) > 1
    assert sum(visits > 0 for _, visits, *_ in later) == 1
    shifts = [after[3] - before[3] for before, after in zip(first, later, strict=True)]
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
    payoffs = payoffs_of(grow(graph_of(evaluator, world), 1))
    for move in state.legal_moves():
        if move.text.startswith("place"):
            pushed = state.copy()
            pushed.apply(move)
            pushed.apply("push")
            assert payoffs.pop(code_of(move)) == evaluator.value_of(data_of(pushed))[1]


@pytest.mark.parametrize("threads", [1, 3])
def test_what_is_searched_to_the_end_is_solved_exactly(threads):
    game = frogai.load_game("pig", target=10, horizon=12)
    state = game.state_from(PigPosition(scores=[0, 0], turn_total=3))
    graph = graph_of(Evaluator(engine_of(game), 0), data_of(state), threads=threads)
    grow(graph, 1_000_000, threads=threads)
    assert graph.solved
    assert graph.forecast()[0][0] == pytest.approx(naive.exact_payoff(state, 0), abs=0.005)


@pytest.mark.parametrize("table", [True, False])
@pytest.mark.parametrize("kind", [(True, True), (True, False), (False, True), (False, False)])
def test_the_graph_does_not_count_on_seeing_a_rivals_secret(kind, table):
    engine = ShellGame(*kind)
    world = engine.initial()
    world = world if engine.player_of(world) == 0 else engine.after(world, ShellMove.LEFT)
    graph = graph_of(Evaluator(engine, 0), engine.view_of(world, 0), exploration=3, table=table)
    payoffs = payoffs_of(grow(graph, 20_000))
    assert payoffs[ShellMove.WALK_AWAY] == pytest.approx(0.7)
    assert payoffs[ShellMove.GAMBLE] == pytest.approx(0.5, abs=0.05)


def test_a_long_search_weighs_every_legal_move_and_its_nearest_rivals_well():
    state = max(kits.decisions("cosmic-frog", 0, 100), key=lambda state: len(state.legal_moves()))
    searcher = frogai.Searcher()
    hint = searcher.suggest(state.view(state.player), simulations=20_000, seed=1)
    assert len(searcher.tree(1)) == len(state.legal_moves()) > 50
    assert min(node.visits for node in searcher.tree(1)) >= 3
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
