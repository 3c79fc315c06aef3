"""Whether a hint's win chance can be believed: `best` plays quick games against itself, and its
values are set beside the payoffs that the mover then got.

It uses only public names, so the Python of an older build can run this file too.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

import frogai

BINS = 10
FULL_BIN = 100  # positions


class Forecast(NamedTuple):
    value: float
    outcome: float


def follow(state: frogai.State, hint: frogai.Hint, dealer: frogai.Dealer) -> None:
    for move in hint.turn:
        state.apply(move)
    dealer.settle(state)


def play_out(
    state: frogai.State, simulations: int, dealer: frogai.Dealer, chooser: random.Random
) -> list[tuple[frogai.State, float]]:
    """Each position on the way to the end, with its hint's value."""
    passed = []
    while not state.is_over:
        view, seed = state.view(state.player), chooser.getrandbits(32)
        hint = frogai.suggest(view, simulations=simulations, seed=seed, candidates=1)
        passed.append((state.copy(), hint.value))
        follow(state, hint, dealer)
    return passed


def forecasts(
    game: frogai.Game, simulations: int, seconds: float, positions: int, seed: int
) -> tuple[list[Forecast], Forecast]:
    """Of the quick search, and one of a longer search, whose turn is then played out afresh."""
    chooser, dealer = random.Random(seed), frogai.Dealer(seed)
    state = game.new_state()
    dealer.settle(state)
    passed = play_out(state, simulations, dealer, chooser)
    sampled = chooser.sample(passed, min(positions, len(passed)))
    quick = [Forecast(value, state.payoffs()[moment.player]) for moment, value in sampled]
    branch = sampled[0][0]
    seat = branch.player
    hint = frogai.suggest(branch.view(seat), seconds=seconds, seed=seed, candidates=1)
    follow(branch, hint, dealer)
    play_out(branch, simulations, dealer, chooser)
    return quick, Forecast(hint.value, branch.payoffs()[seat])


def report(title: str, pairs: Sequence[Forecast]) -> None:
    bins = defaultdict(list)
    for value, outcome in pairs:
        bins[min(int(value * BINS), BINS - 1)].append((value, outcome))
    print(f"{title}\n  count  predicted  won")
    error = worst = 0.0
    for _, members in sorted(bins.items()):
        predicted, won = map(fmean, zip(*members, strict=True))
        error += abs(predicted - won) * len(members) / len(pairs)
        if len(members) >= FULL_BIN:
            worst = max(worst, abs(predicted - won))
        print(f"  {len(members):5}  {predicted:9.1%}  {won:.1%}")
    mean = fmean(outcome for _, outcome in pairs)
    brier = fmean((value - outcome) ** 2 for value, outcome in pairs)
    constant = fmean((mean - outcome) ** 2 for _, outcome in pairs)
    print(f"  Brier score {brier:.4f}, against {constant:.4f} for the best constant guess")
    print(f"  mean gap, weighted by count: {100 * error:.1f} points")
    print(f"  widest gap in a bin of {FULL_BIN} or more: {100 * worst:.1f} points")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--players", type=int)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--simulations", type=int, default=32, help="for each turn of play")
    parser.add_argument("--seconds", type=float, default=0.02, help="for the longer search")
    parser.add_argument("--positions", type=int, default=8, help="to judge, at most, of each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--workers", type=int)
    flags = parser.parse_args()
    game = frogai.load_game(flags.game, flags.players)
    seeds = range(flags.seed, flags.seed + flags.games)
    with ProcessPoolExecutor(flags.workers) as pool:
        one = partial(forecasts, game, flags.simulations, flags.seconds, flags.positions)
        quick, considered = zip(*pool.map(one, seeds, chunksize=20), strict=True)
    report(f"{flags.simulations} simulations", [each for sampled in quick for each in sampled])
    report(f"{flags.seconds} s", considered)


if __name__ == "__main__":
    main()
