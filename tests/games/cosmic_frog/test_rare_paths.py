"""Compares the compiled rules with the reference in games that are steered off the beaten track.

Random frogs mostly leap, and their Shard always shatters before it is stripped.
"""

import random
from collections import defaultdict

import pytest

import frogai
from tests import agreement, kits

# How much likelier than others a kind of move is. Fractures come only when nothing else can.
APPETITES = {
    **dict.fromkeys(("attack", "raid", "take", "disgorge", "possess", "spit", "harvest"), 6),
    **dict.fromkeys(("leap", "slipstream", "land", "pass", "return", "punch"), 0.3),
    "barren fracture": 1e-9,
}


def play_boldly(game, seed, _greed):
    """Stands in for kits.play, and chooses a kind of move before it chooses a move."""
    chooser = random.Random(seed)
    state = game.new_state()
    while not state.is_over:
        kinds = defaultdict(list)
        for move in sorted(state.legal_moves(), key=str):
            kinds[move.text if move.text in APPETITES else move.text.split()[0]].append(move)
        [kind] = chooser.choices(list(kinds), [APPETITES.get(kind, 1) for kind in kinds])
        move = chooser.choice(kinds[kind])
        yield state.copy(), move
        state.apply(move)
    yield state, None


@pytest.fixture(autouse=True)
def _bold_frogs(monkeypatch):
    monkeypatch.setattr(kits, "play", play_boldly)


def test_the_rules_agree_in_a_game_that_strips_the_shard():
    game = frogai.load_game("cosmic-frog", players=3, length="longer")

    def ends_stripped(seed):
        *_, (last, _) = play_boldly(game, seed, 0)
        return last.to_position().fractures < 6

    seed = next(filter(ends_stripped, range(100)))
    assert agreement.compare(game, seed, 0)["ending stripped"] == 1


def test_the_rules_agree_in_a_team_game_full_of_raids():
    game = frogai.load_game("cosmic-frog", teams=[0, 1, 0, 1], dimensional_decisions=True)
    assert agreement.compare(game, 0, 0)["move raid"] > 10
