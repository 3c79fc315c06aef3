"""Whether grades tell weak play from strong: python -m benchmarks.grading [GAME ...]

Four bots play each other, at tables drawn by lot, and their turns are graded as a default review
grades them. `best` has as many simulations as the grader's own search for a better turn, and other
seeds. An interval is over games, since the turns of one game are alike.
"""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev

import frogai
from benchmarks.serving import verdict
from frogai._analysis.grading import DEFAULT_SIMULATIONS
from frogai._analysis.turns import split
from frogai._rpc.services import services

# From the weakest.
BOTS = ("random", "best:level=3", "best:level=7", f"best:simulations={DEFAULT_SIMULATIONS // 2}")
RANDOM_TARGET = 0.5  # of its turns are faults, at least
BEST_TARGET = 0.15  # at most
# Most of its slides change little, so a random turn is often no fault.
_FORGIVING = ("froggy-bottom",)

Seatings = list[list[frogai.Verdict]]  # one bot's verdicts, game by game


def play(game: frogai.Game, bots: list[str], lots: random.Random) -> frogai.Record:
    state, dealer = game.new_state(), frogai.Dealer(lots.getrandbits(32))
    record = frogai.Record(state.copy(), dealer.settle(state))
    while not state.is_over:
        view, seed = state.view(state.player), lots.getrandbits(32)
        for move in frogai.suggest(view, bots[view.seat], seed=seed, candidates=1).turn:
            state.apply(move)
            record.moves.append(move)
        record.moves += dealer.settle(state)
    return record


def tables(players: int, rounds: int, lots: random.Random) -> Iterator[list[str]]:
    """Each bot plays once in a round."""
    for _ in range(rounds):
        order = lots.sample(BOTS, len(BOTS))
        yield from (order[first : first + players] for first in range(0, len(BOTS), players))


def measure(name: str, rounds: int, most_turns: int, seed: int) -> dict[str, Seatings]:
    game, lots = frogai.load_game(name), random.Random(seed)
    graded: dict[str, Seatings] = {bot: [] for bot in BOTS}
    for bots in tables(game.players, rounds, lots):
        turns, _ = split(play(game, bots, lots))
        for seat, bot in enumerate(bots):
            own = [turn for turn in turns if turn.view.seat == seat]
            picked = lots.sample(own, min(most_turns, len(own)))
            graded[bot].append([frogai.grade(turn.view, turn.moves) for turn in picked])
    return graded


def mean_of(seatings: Seatings, figure: str) -> tuple[float, str]:
    means = [fmean(getattr(each, figure) for each in seating) for seating in seatings]
    return fmean(means), f"{fmean(means):.0%} +- {1.96 * stdev(means) / sqrt(len(means)):.0%}"


def judge(name: str, graded: dict[str, Seatings]) -> list[bool]:
    faults = [mean_of(graded[bot], "is_fault") for bot in BOTS]
    accuracies = [mean_of(graded[bot], "accuracy") for bot in BOTS]
    for bot, (_, fault), (_, accuracy) in zip(BOTS, faults, accuracies, strict=True):
        turns = sum(map(len, graded[bot]))
        print(f"      {name}, {bot}: {turns} turns, faults {fault}, accuracy {accuracy}")
    is_ordered = all(weak < strong for (weak, _), (strong, _) in pairwise(accuracies))
    figures = ", ".join(f"{accuracy:.1%}" for accuracy, _ in accuracies)
    claims = [
        (is_ordered, "accuracy puts the bots in order", figures),
        (faults[-1][0] <= BEST_TARGET, f"best has at most {BEST_TARGET:.0%} faults", faults[-1][1]),
    ]
    if name not in _FORGIVING:
        claim = f"random has at least {RANDOM_TARGET:.0%} faults"
        claims.append((faults[0][0] >= RANDOM_TARGET, claim, faults[0][1]))
    return [verdict(holds, f"{name}: {claim}", figure) for holds, claim, figure in claims]


def main() -> int:
    names = [service.game for service in services()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(names))
    parser.add_argument("--games", type=int, default=20, help="for each bot")
    parser.add_argument("--turns", type=int, default=1000, help="the most to grade of each seat")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 2 or arguments.turns < 1 or set(arguments.names) - set(names):
        parser.error("it needs two games, a turn, and names from the list")
    verdicts = []
    for name in arguments.names or names:
        started = time.process_time()
        verdicts += judge(name, measure(name, arguments.games, arguments.turns, arguments.seed))
        print(f"      {time.process_time() - started:.0f} CPU-seconds", flush=True)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
