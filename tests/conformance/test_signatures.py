"""Catches any unintended change to rules or search. Run as a module, it records the new values."""

import json
import sys
from pathlib import Path

from frogai import games
from frogai._bench.signature import perft_counts, search_signature
from tests import kits


def signature_file(name):
    return Path(kits.kit(name).__file__).with_name("signature.json")


def measure(name):
    example = kits.example_state(name)
    return {
        "perft from the start": perft_counts(kits.load(name).new_state()),
        "perft from the example": perft_counts(example),
        "search": search_signature(example),
    }


def test_perft_counts_and_the_search_signature_are_as_recorded(name):
    assert measure(name) == json.loads(signature_file(name).read_text())


if __name__ == "__main__":
    for game in sys.argv[1:] or games.NAMES:
        signature_file(game).write_text(json.dumps(measure(game)) + "\n")
