"""Counts that change with any change to a game's rules, its evaluator or the searches."""

import hashlib

from _frogai.search.workloads import perft
from frogai._analysis.hint import suggest
from frogai._model.internals import data_of, engine_of
from frogai._model.state import State

_LEAVES = 20_000  # perft stops at the first depth with more
_DEEPEST = 12
_BOTS = (
    "greedy",
    "mcts:eval=rollout,simulations=100",
    "mcts:eval=heuristic,simulations=2000",
    "graph:eval=heuristic,finish=on,simulations=500",
    "pimc:simulations=1000",
    "expectimax:depth=2",
)


def perft_counts(state: State) -> list[int]:
    """The number of sequences of 1, 2, 3... moves and outcomes."""
    counts: list[int] = []
    while len(counts) < _DEEPEST and (not counts or 0 < counts[-1] <= _LEAVES):
        counts.append(perft(engine_of(state.game), data_of(state), len(counts) + 1))
    return counts


def search_signature(state: State) -> str:
    """A digest of each kind of bot's hint, under a fixed seed and counted limits."""
    digest = hashlib.blake2b(digest_size=8)
    for bot in _BOTS:
        hint = suggest(state.view(state.player), bot, seed=1)
        lines = [([move.text for move in line.turn], line.visits) for line in hint.candidates]
        digest.update(repr((lines, hint.report.nodes)).encode())
    return digest.hexdigest()
