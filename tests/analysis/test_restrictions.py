import pytest

import frogai
from frogai._model import registry
from frogai._model.internals import data_of, engine_of, move_of
from tests import kits
from tests.fuzz.ordeal import check_hint
from tests.server.harness import example_view

BOTS = ["best:depth=1", "mcts", "pimc", "expectimax:depth=1", "greedy", "random"]


def starts(hint, length=1):
    return [candidate.turn[:length] for candidate in hint.candidates]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", registry.NAMES)
def test_only_gives_a_whole_turn_for_each_entry_and_avoid_gives_none(name, bot):
    view = example_view(name)
    first, *others = view.legal_moves()
    limits = {"simulations": 120, "seed": 1}
    only = frogai.suggest(view, bot, only=[first, others[-1].text], candidates=1, **limits)
    assert sorted(map(str, starts(only))) == sorted(map(str, [[first], others[-1:]]))
    assert only.value == max(candidate.value for candidate in only.candidates)
    avoiding = frogai.suggest(view, bot, avoid=[first], **limits)
    assert [first] not in starts(avoiding)
    for hint in (only, avoiding):
        check_hint(view, hint)


def test_every_move_is_searched_equally_though_search_would_prune_it():
    view = example_view("cosmic-frog")
    moves = view.legal_moves()
    kept = engine_of(view.game).search_moves_of(data_of(view))
    assert {move_of(view.game, code) for code in kept} < set(moves)
    hint = frogai.suggest(view, only=moves, simulations=10 * len(moves), seed=1)
    assert sorted(str(move) for (move,) in starts(hint)) == sorted(map(str, moves))
    assert hint.report.simulations <= 10 * len(moves)
    visits = [candidate.visits for candidate in hint.candidates]
    assert min(visits) > 0
    assert max(visits) == 10


def test_avoiding_the_start_of_a_turn_leaves_the_other_ways_on_from_its_first_move():
    view = example_view("bullfrogs")
    best = frogai.suggest(view, simulations=100, seed=1).turn
    hint = frogai.suggest(view, only=[best[0]], avoid=[best[:2]], simulations=100, seed=1)
    (candidate,) = hint.candidates
    assert candidate.turn[0] == best[0]
    assert candidate.turn[1] != best[1]


def test_the_best_of_what_avoid_leaves_is_found():
    steps = list(kits.play(kits.load("froggy-bottom"), seed=0, greed=1))
    (before, slide), _, (end, _) = steps[-3:]
    view = before.view(before.player)
    assert end.payoffs()[view.seat] == 1
    other = next(move for move in view.legal_moves() if move != slide)
    hint = frogai.suggest(view, "mcts", avoid=[other], simulations=400, candidates=2, seed=1)
    assert (hint.value, len(hint.candidates)) == (1, 2)
    assert hint.candidates[0].reason.endswith("ins the game.")


@pytest.mark.parametrize("simulations", [1, 7])
def test_fewer_simulations_than_entries_still_give_whole_turns(simulations):
    view = example_view("bullfrogs")
    hint = frogai.suggest(view, only=view.legal_moves(), simulations=simulations)
    assert len(hint.candidates) == len(view.legal_moves()) > 7
    assert hint.report.simulations <= simulations
    check_hint(view, hint)


def test_a_restricted_analysis_improves_within_its_limit_and_heeds_a_stop():
    view = example_view("jumping-frog")
    only = view.legal_moves()[:2]
    counts = [hint.report.simulations for hint in frogai.analyze(view, only=only, simulations=4000)]
    assert len(counts) > 2
    assert counts == sorted(counts)
    assert counts[-1] <= 4000
    stop = frogai.Stop()
    hints = frogai.analyze(view, only=only, seconds=600, stop=stop)
    first = next(hints)
    stop.set()
    (last,) = hints
    assert (last.candidates, last.report.stop_reason) == (first.candidates, "cancelled")


@pytest.mark.parametrize(
    ("arguments", "field", "cause"),
    [
        ({"only": ["roll", "rol"]}, "only[1]", "nearest legal move is 'roll'"),
        ({"only": "roll"}, "only", "expected a list"),
        ({"only": [[]]}, "only[0]", "is empty"),
        ({"only": ["roll"] * 257}, "only", "limit is 256"),
        ({"avoid": [["hold", "roll"]]}, "avoid[0]", "after the end of the turn"),
        ({"avoid": ["hold", "roll"]}, "avoid", "leaves no turn"),
        ({"only": ["hold", "roll"], "avoid": ["roll"]}, "avoid", "no turn for only[1]"),
    ],
)
def test_a_bad_entry_is_named(arguments, field, cause):
    with pytest.raises(frogai.InvalidInputError) as caught:
        frogai.analyze(example_view("pig"), **arguments)
    assert caught.value.field == field
    assert cause in caught.value.cause


def test_entries_that_multiply_beyond_reason_are_refused():
    view = example_view("bullfrogs")
    turn = max((frogai.suggest(view, "greedy", seed=seed).turn for seed in range(8)), key=len)
    with pytest.raises(frogai.InvalidInputError, match="over 4096 starts"):
        frogai.suggest(view, only=[turn[0]] * 256, avoid=[turn])
