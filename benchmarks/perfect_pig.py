"""`best` against perfect play in Pig, which is solved here by value iteration.

    python -m benchmarks.perfect_pig [--games 10000] [--workers 2]

Each deal is played twice with the seats swapped. Beside the score it gives the win chance that
`best` threw away, which has far less noise: its expected score is one half less that.
"""

import argparse
import functools
import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from numpy.typing import NDArray

import frogai

TARGET = 100
SECONDS = 0.002
Table = NDArray[np.float64]


@functools.cache
def solve(target: int) -> tuple[Table, Table]:
    """The mover's win chance after rolling and after holding, by [total, score, rival's score]."""
    score, rival = np.indices((target, target))
    rolling, holding = np.zeros((target + 6, target, target)), np.ones((target + 6, target, target))
    at_rest = np.full((target, target), 0.5)
    while True:
        best = np.ones((target + 6, target, target))
        for total in reversed(range(target)):
            wins = score + total >= target
            hold = 1 - at_rest[rival, np.minimum(score + total, target - 1)]
            roll = (1 - at_rest.T + best[total + 2 : total + 7].sum(axis=0)) / 6
            holding[total] = np.where(wins, 1, hold)
            rolling[total] = np.where(wins, 0, roll)
            best[total] = np.maximum(holding[total], rolling[total])
        if np.abs(best[0] - at_rest).max() < 1e-9:
            return rolling, holding
        at_rest = best[0]


def play(bot: str, deal: int, our_seat: int) -> tuple[float, float]:
    """Our payoff, and the win chance that our moves lost."""
    rolling, holding = solve(TARGET)
    state, dealer = frogai.load_game("pig", target=TARGET).new_state(), frogai.Dealer(deal)
    lost = 0.0
    while not state.is_over:
        race, seat = state.to_position(), state.player
        index = race.turn_total, race.scores[seat], race.scores[1 - seat]
        chances = {"roll": rolling[index], "hold": holding[index]}
        move = max(chances, key=lambda text: chances[text])
        if seat == our_seat:
            perfect = chances[move]
            move = frogai.suggest(state.view(seat), bot, seconds=SECONDS).turn[0].text
            lost += perfect - chances[move]
        state.apply(move)
        dealer.settle(state)
    return state.payoffs()[our_seat], float(lost)


def play_deal(bot: str, deal: int) -> tuple[float, float]:
    payoffs, losses = zip(play(bot, deal, 0), play(bot, deal, 1), strict=True)
    return statistics.mean(payoffs), statistics.mean(losses)


def main() -> None:
    parser = argparse.ArgumentParser(description="A match against perfect Pig play.")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--bot", default="best")
    arguments = parser.parse_args()
    print(f"With perfect play the first player wins {solve(TARGET)[0][0, 0, 0]:.7f}")
    deals = range(arguments.games // 2)
    with ProcessPoolExecutor(arguments.workers, multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(functools.partial(play_deal, arguments.bot), deals, chunksize=10))
    for name, column in zip(("score", "win chance lost"), zip(*results, strict=True), strict=True):
        error = 1.96 * statistics.stdev(column) / len(deals) ** 0.5
        print(f"{name} over {2 * len(deals):,} games: {statistics.mean(column):.2%} ± {error:.2%}")


if __name__ == "__main__":
    main()
