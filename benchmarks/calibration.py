"""Whether a hint's win chance can be believed: `best` plays quick games against itself, and at one
position of each its value is set beside the payoff that the mover then got."""

import argparse
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

import frogai

BINS = 10


class Forecast(NamedTuple):
    quick: float  # the value that the player itself reported
    considered: float  # that of a longer search of the same position
    outcome: float


def play(game: frogai.Game, simulations: int, seconds: float, seed: int) -> Forecast:
    chooser = random.Random(seed)
    dealer = frogai.Dealer(seed)
    state = game.new_state()
    dealer.settle(state)
    hints = []
    while not state.is_over:
        view = state.view(state.player)
        hint = frogai.suggest(
            view, simulations=simulations, seed=chooser.getrandbits(32), candidates=1
        )
        hints.append((view, hint.value))
        for move in hint.turn:
            state.apply(move)
        dealer.settle(state)
    view, quick = chooser.choice(hints)
    considered = frogai.suggest(view, seconds=seconds, seed=seed, candidates=1).value
    return Forecast(quick, considered, state.payoffs()[view.seat])


def report(title: str, pairs: list[tuple[float, float]]) -> None:
    bins = defaultdict(list)
    for value, outcome in pairs:
        bins[min(int(value * BINS), BINS - 1)].append((value, outcome))
    print(f"{title}\n  count  predicted  won")
    error = 0.0
    for _, members in sorted(bins.items()):
        predicted, won = map(fmean, zip(*members, strict=True))
        error += abs(predicted - won) * len(members) / len(pairs)
        print(f"  {len(members):5}  {predicted:9.1%}  {won:.1%}")
    print(f"  mean gap, weighted by count: {100 * error:.1f} points")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--players", type=int)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--simulations", type=int, default=32, help="for each turn of play")
    parser.add_argument("--seconds", type=float, default=0.02, help="for the longer search")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--workers", type=int)
    flags = parser.parse_args()
    game = frogai.load_game(flags.game, flags.players)
    seeds = range(flags.seed, flags.seed + flags.games)
    with ProcessPoolExecutor(flags.workers) as pool:
        one = partial(play, game, flags.simulations, flags.seconds)
        forecasts = list(pool.map(one, seeds, chunksize=20))
    report(f"{flags.simulations} simulations", [(each.quick, each.outcome) for each in forecasts])
    report(f"{flags.seconds} s", [(each.considered, each.outcome) for each in forecasts])


if __name__ == "__main__":
    main()
