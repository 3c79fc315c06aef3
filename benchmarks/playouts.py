"""Random playouts a second: the compiled rules against the plain-Python reference.

python -m benchmarks.playouts [GAME ...]
"""

import random
import sys
from functools import partial
from typing import Any

import frogai
from _frogai.search.workloads import play_out
from frogai._base.messages import to_data
from frogai._bench.measure import rate_of
from frogai._model.internals import data_of, engine_of
from tests.kits import reference_type

FROG_GAMES = ["bullfrogs", "bullfrogs:1", "jumping-frog", "froggy-bottom", "cosmic-frog"]
ROUNDS = 3


def play_reference(game: frogai.Game, times: int) -> None:
    chooser = random.Random(times)
    make, setup = reference_type(game.name), to_data(game.setup)
    for _ in range(times):
        state: Any = make(setup)
        while (player := state.player) is not None:
            if player == frogai.CHANCE:
                outcomes, weights = zip(*state.outcomes(), strict=True)
                state.apply(chooser.choices(outcomes, weights)[0])
            else:
                state.apply(chooser.choice(state.moves()))


def main() -> None:
    print(f"{'game':18}{'compiled':>10}{'reference':>11}{'ratio':>7}")
    for entry in sys.argv[1:] or FROG_GAMES:
        name, _, players = entry.partition(":")
        game = frogai.load_game(name, int(players) if players else None)
        compiled = reference = 0.0
        for _round in range(ROUNDS):
            compiled += rate_of(partial(play_out, engine_of(game), data_of(game.new_state())), 0.5)
            reference += rate_of(partial(play_reference, game), 1.0)
        print(
            f"{entry:18}{compiled / ROUNDS:10,.0f}{reference / ROUNDS:11,.1f}"
            f"{compiled / reference:7.0f}"
        )


if __name__ == "__main__":
    main()
