"""Catches any unintended change to rules or search. Run as a module, it records the new values."""

import hashlib
import json
import sys
from itertools import islice
from pathlib import Path

import frogai
from frogai._bench.signature import perft_counts, search_signature
from frogai._model import registry
from frogai._model.internals import adapter_of, engine_of
from tests import kits

# The baselines must never change. The rest change with any deliberate gain in strength.
BASELINES = ("greedy", "mcts:eval=rollout,simulations=100", "mcts:eval=heuristic,simulations=500")
LEARNED = (
    "best:simulations=500",
    "best:level=7",
    "best:level=3",
    "pimc:eval=learned,simulations=200",
    "expectimax:eval=learned,depth=2",
)


def signature_file(name):
    return Path(kits.kit(name).__file__).with_name("signature.json")


def pinned_states(name):
    """The example, and a decision in a random game for each number of players."""
    yield kits.example_state(name)
    for players in adapter_of(kits.load(name)).player_counts:
        steps = kits.play(frogai.load_game(name, players), seed=1)
        choices = (state for state, _ in steps if state.player >= 0 and state.legal_moves()[1:])
        yield list(islice(choices, 40))[-1]


def digest_of_hints(states, bot):
    """Values count to four places, beyond which one machine's `exp` may differ from another's."""
    digest = hashlib.blake2b(digest_size=8)
    for state in states:
        hint = frogai.suggest(state.view(state.player), bot, seed=1)
        for line in hint.candidates:
            digest.update(f"{[*map(str, line.turn)]} {line.value:.4f} {line.visits}".encode())
    return digest.hexdigest()


def measure(name):
    example, *_ = states = list(pinned_states(name))
    bots = BASELINES + (LEARNED if engine_of(example.game).feature_count else ())
    return {
        "perft from the start": perft_counts(kits.load(name).new_state()),
        "perft from the example": perft_counts(example),
        "search": search_signature(example),
        **{bot: digest_of_hints(states, bot) for bot in bots},
    }


def test_perft_counts_and_the_search_signature_are_as_recorded(name):
    assert measure(name) == json.loads(signature_file(name).read_text())


if __name__ == "__main__":
    for game in sys.argv[1:] or registry.NAMES:
        signature_file(game).write_text(json.dumps(measure(game), indent=1) + "\n")
