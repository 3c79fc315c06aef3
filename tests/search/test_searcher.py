"""`frogai.Searcher`, which lasts from call to call."""

import threading

import pytest

import frogai
from tests import kits
from tests.search.test_cases import after

GAMES = ["bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog"]


def example(name):
    state = kits.example_state(name)
    return state.view(state.player)


@pytest.mark.parametrize("name", GAMES)
def test_its_first_hint_is_that_of_a_stateless_call_and_its_second_builds_on_it(name):
    view, searcher = example(name), frogai.Searcher()
    first, second = (searcher.suggest(view, simulations=300, seed=1) for _ in range(2))
    assert first.candidates == frogai.suggest(view, simulations=300, seed=1).candidates
    assert (first.report.reused, second.report.reused) == (0, 300)
    assert second.report.simulations == 300
    assert sum(node.visits for node in searcher.tree(1)) >= 599


def test_it_inherits_the_search_of_the_line_that_it_expected():
    view, searcher = example("jumping-frog"), frogai.Searcher()
    best = searcher.suggest(view, simulations=5000, seed=1).candidates[0]
    view = after(view, best.turn)
    for move in best.replies:
        if view.player != view.seat:
            view.apply(move)
    assert searcher.suggest(view, simulations=10, seed=1).report.reused > 10


@pytest.mark.parametrize("bot", ["best:level=9", "graph:reuse=off", "graph:blur=1", "mcts"])
def test_levels_and_other_bots_keep_nothing(bot):
    view, searcher = example("bullfrogs"), frogai.Searcher(bot)
    first, second = (searcher.suggest(view, simulations=200, seed=1) for _ in range(2))
    assert first.candidates == second.candidates
    assert second.report.reused == 0


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog"])
def test_what_one_seat_is_told_never_depends_on_what_another_asked(name):
    """In so little memory, a shared graph would forget more or less by the rival's secret."""
    view = example(name)
    rival = (view.seat + 1) % view.game.players
    worlds = {world.view(rival)._data: world for world in map(view.sample, range(6))}
    answers = []
    for world in list(worlds.values())[:3]:
        searcher = frogai.Searcher("best:memory=1")
        for _ in range(2):
            searcher.evaluate(world.view(rival), simulations=400, seed=1)
            hint = searcher.suggest(world.view(view.seat), simulations=400, seed=1)
        answers.append((hint.candidates, hint.report.reused, hint.report.nodes))
    assert answers[0] == answers[1] == answers[2]
    assert answers[0][1] > 0


def test_it_plays_whole_games_in_turn_within_its_memory():
    searcher = frogai.Searcher("best:memory=1", threads=2)
    for name in "jumping-frog", "bullfrogs":
        state, dealer = frogai.load_game(name).new_state(), frogai.Dealer(1)
        dealer.settle(state)
        while not state.is_over:
            state = after(state, searcher.suggest(state.view(state.player), simulations=400).turn)
            dealer.settle(state)
        assert len(searcher._resources.arena) == 1 << 20


def test_another_call_between_the_hints_of_an_analysis_does_not_disturb_it():
    view, searcher = example("bullfrogs"), frogai.Searcher()
    for hint in searcher.analyze(view, simulations=1000, seed=1):
        assert after(view, hint.turn).player != view.seat
        searcher.suggest(example("froggy-bottom"), simulations=50)
        searcher.evaluate(view.sample(1).view(1 - view.seat), simulations=50)
    assert hint.report.simulations == 1000


def test_it_ponders_until_it_is_asked():
    view, searcher = example("jumping-frog"), frogai.Searcher()
    searcher.ponder(view, seconds=0.05)
    for thread in threading.enumerate():
        if thread.name == "ponder":
            thread.join()
    searcher.ponder(view, seconds=86_400)
    assert searcher.suggest(view, simulations=10).report.reused > 0
    searcher.ponder(view, seconds=86_400)
    searcher.close()
    assert searcher.suggest(view, simulations=10).report.reused == 0


def test_the_tree_shows_the_search_behind_a_hint():
    view, searcher = example("bullfrogs"), frogai.Searcher()
    with pytest.raises(frogai.WrongMomentError, match="no tree"):
        searcher.tree()
    hint = searcher.suggest(view, simulations=500, seed=1)
    nodes = searcher.tree(depth=2)
    assert {node.move for node in nodes} == set(view.legal_moves())
    best = next(node for node in nodes if node.move == hint.turn[0])
    assert (best.value, best.visits) == (hint.value, hint.candidates[0].visits)
    assert {node.move for node in best.children} <= set(after(view, [best.move]).legal_moves())
    assert hint.turn[1] in {node.move for node in best.children}
    assert not any(node.children for node in best.children)
