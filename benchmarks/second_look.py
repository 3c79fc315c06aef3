"""Whether hints survive a grade of their own size: python -m benchmarks.second_look bullfrogs

`best` plays itself, and each of its turns is graded by searches with another seed.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

import frogai


def graded_hints(
    game: frogai.Game, bot: str, simulations: int, first_seed: int
) -> Iterator[tuple[frogai.Hint, frogai.Verdict]]:
    for seed in count(first_seed):
        state, dealer = game.new_state(), frogai.Dealer(seed)
        dealer.settle(state)
        while not state.is_over:
            view = state.view(state.player)
            hint = frogai.suggest(view, bot, simulations=simulations, seed=seed, candidates=1)
            if hint.report.stop_reason != "forced":
                yield hint, frogai.grade(view, hint.turn, bot, simulations=simulations)
            for move in hint.turn:
                state.apply(move)
            dealer.settle(state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--bot", default="best")
    parser.add_argument("--hints", type=int, default=400)
    parser.add_argument("--simulations", type=int, default=6400)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    graded = graded_hints(frogai.load_game(flags.game), flags.bot, flags.simulations, flags.seed)
    pairs = list(islice(graded, flags.hints))
    faults = sum(verdict.is_fault for _, verdict in pairs)
    excesses = [hint.value - verdict.value for hint, verdict in pairs]
    print(
        f"{faults} of {len(pairs)} hints were graded a fault. A hint's value lay "
        f"{fmean(excesses):+.3f} above its grade's on average, and at most {max(excesses):+.3f}."
    )


if __name__ == "__main__":
    main()
