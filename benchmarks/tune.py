"""Tunes the graph search for one game by SPSA (Spall, 1992), as Fishtest does for Stockfish.

    python -m benchmarks.tune bullfrogs --seconds 0.02 --rounds 100

Each round shifts every parameter up or down at random, plays that bot against its mirror image,
and moves towards the winner. It prints a table for the game's bots.toml, which should then win a
match against the old one before it is kept.
"""

import argparse
import math
import random
import sys
from statistics import fmean

import frogai
from frogai._bots.tuning import tuned_params
from frogai._nn.choice import shipped_weights
from frogai._search.params import RANGES
from frogai.ladder import Ladder

_TUNED = ("exploration", "cpuct", "min_exploration", "mean_weight", "lcb", "commit_start")
_WITH_POLICY = ("policy_cut", "policy_width")
_WITHOUT_POLICY = ("prior_temperature",)
# Parameters are tuned as logarithms, so both of these are factors.
_SHIFT = math.log(1.8)
_STEP = 0.04  # for each game that one bot wins more than the other, in the first round

Point = dict[str, float]


def within_range(name: str, logarithm: float) -> float:
    low, high = RANGES[name]
    return float(f"{min(max(math.exp(logarithm), low), high):.3g}")


def bot_at(point: Point, shifts: Point, sign: int) -> str:
    values = {name: within_range(name, point[name] + sign * shifts[name]) for name in point}
    return "graph:" + ",".join(f"{name}={value}" for name, value in values.items())


def edge(game: frogai.Game, bots: dict[str, str], flags: argparse.Namespace, seed: int) -> float:
    """How many more games `up` wins than `down`, with luck taken out."""
    seats = [("up", "down")[seat % 2] for seat in range(len(set(game.sides)))]
    limits = frogai.Limits(flags.seconds, flags.simulations)
    ladder = Ladder(game, bots, games=flags.games, seed=seed, limits=limits, lineups=[seats])
    (lineup,) = ladder.run(workers=flags.workers).lineups
    return 2 * (lineup.shares["up"].value - lineup.par["up"]) * lineup.games


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--players", type=int)
    budget = parser.add_mutually_exclusive_group(required=True)
    budget.add_argument("--seconds", type=float, help="for each turn")
    budget.add_argument("--simulations", type=int)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--games", type=int, default=24, help="in each round")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    game, lots = frogai.load_game(flags.game, flags.players), random.Random(flags.seed)
    if game.players == 1:
        parser.error("it needs a game with rivals")
    names = _TUNED + (_WITH_POLICY if shipped_weights(game).shape.policy else _WITHOUT_POLICY)
    path = [{name: math.log(getattr(tuned_params(game), name)) for name in names}]
    for done in range(flags.rounds):
        point = path[-1]
        shifts = {name: lots.choice((-_SHIFT, _SHIFT)) for name in point}
        bots = {"up": bot_at(point, shifts, 1), "down": bot_at(point, shifts, -1)}
        step = _STEP / (1 + 3 * done / flags.rounds) * edge(game, bots, flags, lots.getrandbits(32))
        path.append({name: point[name] + step * shifts[name] for name in point})
        print(f"{done + 1:4} {bot_at(path[-1], shifts, 0)}", file=sys.stderr, flush=True)
    print("[search]")
    for name in names:
        # The mean of the later half is less noisy than the last point (Polyak, 1992).
        print(
            f"{name} = {within_range(name, fmean(each[name] for each in path[len(path) // 2 :]))}"
        )


if __name__ == "__main__":
    main()
