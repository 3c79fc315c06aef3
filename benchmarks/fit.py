"""Compares features and shapes on stored games by held-out loss, which takes minutes.

    python -m benchmarks.fit cosmic-frog cosmic-frog-training --start shipped --features 2
    python -m benchmarks.fit cosmic-frog cosmic-frog-training --start shipped --width 256

Each command fits one network to a run's games, and measures it on the same held-out samples.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import Weights, load_weights
from frogai._training.fitting import Learner, Progress
from frogai._training.games import SUFFIX, load_games
from frogai._training.model import grown, untrained_layers
from frogai._training.recipe import FINE_TUNING_RATE, Recipe
from frogai._training.samples import Sampler

_PART = 80_000  # decisions
_MEASURED = 30_000


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("game")
    add("folder", type=Path)
    add("--start", help="a weights file, or `shipped`")
    add("--features", type=int, help="their version; by default the latest")
    add("--width", type=int, default=128)
    add("--hidden", type=int, default=32)
    add("--parts", type=int, default=8, help=f"of {_PART:,} decisions each")
    add("--rate", type=float, default=FINE_TUNING_RATE)
    add("--trace", type=float, default=Recipe.trace)
    add("--out", type=Path, help="where to save the weights")
    flags = parser.parse_args()
    window = [load_games(path, flags.game) for path in sorted(flags.folder.rglob(f"*{SUFFIX}"))]
    game = window[0].game
    shape = Shape.latest(game, flags.width, flags.hidden)
    shape = replace(shape, features=flags.features or shape.features)
    layers = untrained_layers(game, shape, 0)
    if flags.start:
        start = shipped_weights(game) if flags.start == "shipped" else load_weights(flags.start)
        layers = grown(start.floats(), game, shape, 0)
    learner = Learner(game, shape, Progress.at_rest(layers))
    lots = np.random.default_rng(0)
    # With a lambda of 1 the targets are the games' own results, and favour no network.
    judge = shipped_weights(game).network
    held_out = Sampler(shape, judge, 1, lots, held_out=True).draw(window, _MEASURED)
    for done in range(flags.parts + 1):
        if done:
            samples = Sampler(shape, learner.network(), flags.trace, lots).draw(window, _PART)
            learner.fit(samples, flags.rate, 1 - (done - 1) / flags.parts, lots)
        losses = ", ".join(f"{name} {loss:.5f}" for name, loss in learner.losses(held_out).items())
        print(f"{done * _PART:>11,} decisions: {losses}", flush=True)
    if flags.out:
        Weights((game,), (), (), *learner.quantised()).save(flags.out)


if __name__ == "__main__":
    main()
