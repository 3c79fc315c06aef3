"""Whether a long search in little memory is as good as one in plenty.

Each is judged by a far longer search: how often it picks the same first move, and how much that
search thinks its first move gives away.
"""

import argparse
from statistics import fmean

import frogai
from benchmarks.endgames import last_turns

_SIZES = (16, 256)  # MiB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--positions", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--longer", type=float, default=5, help="times, for the judge")
    flags = parser.parse_args()
    game = frogai.load_game(flags.game)
    losses: dict[int, list[float]] = {size: [] for size in _SIZES}
    for seed in range(flags.positions):
        turns = last_turns(game, 8_000_000 + seed)
        state = turns[len(turns) // 2]
        view = state.view(state.player)
        seconds = flags.seconds * flags.longer
        judge = frogai.suggest(view, "best:memory=2048", seconds=seconds, seed=0, candidates=1024)
        values = {candidate.turn[0]: candidate.value for candidate in reversed(judge.candidates)}
        for size, lost in losses.items():
            hint = frogai.suggest(view, f"best:memory={size}", seconds=flags.seconds, seed=1)
            lost.append(judge.value - values[hint.turn[0]])
    for size, lost in losses.items():
        print(
            f"{size} MiB: agrees in {lost.count(0)} of {len(lost)} positions, "
            f"and gives away {fmean(lost):.2%} on average"
        )


if __name__ == "__main__":
    main()
