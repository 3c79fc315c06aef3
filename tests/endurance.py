"""Plays random games under each of a kit's setups: python -m tests.endurance GAME COUNT

On the bounds-checked build any fault in the core ends the process. One game in a hundred also has
its last position validated.
"""

import sys

import frogai
from frogai._model.internals import data_of, engine_of
from tests import kits


def main(name, count):
    games = [kits.load(name, index) for index in range(len(kits.kit(name).SETUPS))]
    for seed in range(count):
        game = games[seed % len(games)]
        end = frogai.State(game, engine_of(game).played_out(data_of(game.new_state()), seed))
        assert end.is_over, f"seed {seed}"
        if seed // len(games) % 100 == 0:
            assert game.state_from(end.to_position()) == end, f"seed {seed}"
    print(f"{name}: {count} games ended without fault")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
