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

_PART = 250_000  # samples
_MEASURED = 100_000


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
    add("--parts", type=int, default=8, help=f"of {_PART:,} samples each")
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
    # A return that leaned on the search's forecasts would favour the network that made them.
    held_out = Sampler(shape, 1, np.random.default_rng(0), held_out=True).draw(window, _MEASURED)
    sampler = Sampler(shape, flags.trace, np.random.default_rng(0))
    for done in range(flags.parts + 1):
        if done:
            share = 1 - (done - 1) / flags.parts
            learner.fit(sampler.draw(window, _PART), flags.rate, share, sampler.random)
        losses = ", ".join(f"{name} {loss:.5f}" for name, loss in learner.losses(held_out).items())
        print(f"{done * _PART:>11,} samples: {losses}", flush=True)
    if flags.out:
        Weights((game,), (), (), *learner.quantised()).save(flags.out)


if __name__ == "__main__":
    main()
