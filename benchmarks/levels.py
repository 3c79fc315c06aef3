"""Whether each level beats the one below, and whether it plays with purpose.

A level that wanders takes long over a race, or ends a game with few points. Both are taken from
games between equals.
"""

import argparse
from itertools import pairwise
from statistics import fmean

import frogai
from frogai._bots.options import TOP_LEVEL
from frogai.ladder import Ladder

_GAMES_BETWEEN_EQUALS = 10


def length_and_score(game: frogai.Game, bot: str, seed: int) -> tuple[int, float]:
    """The turns of one game, and the seats' mean score."""
    state, dealer = game.new_state(), frogai.Dealer(seed)
    turns = 0
    dealer.settle(state)
    while not state.is_over:
        turns += 1
        view = state.view(state.player)
        for move in frogai.suggest(view, bot, seed=seed << 16 | turns, candidates=1).turn:
            state.apply(move)
        dealer.settle(state)
    return turns, fmean(state.scores())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=100, help="against the level below")
    parser.add_argument("--seconds", type=float, default=0.05, help="for the top level's turns")
    parser.add_argument("--lowest", type=int, default=1, help="the first level to measure")
    parser.add_argument("--seed", type=int, default=2026)
    flags = parser.parse_args()
    game = frogai.load_game(flags.game)
    bots = ["random", *(f"best:level={level}" for level in range(1, TOP_LEVEL))]
    bots.append(f"best:seconds={flags.seconds}")
    lineup = ["upper", "lower"] * (game.players // 2)
    for lower, upper in pairwise(bots[flags.lowest - 1 :]):
        pair = {"upper": upper, "lower": lower}
        ladder = Ladder(game, pair, games=flags.games, seed=flags.seed, lineups=[lineup])
        share = ladder.run(workers=1).lineups[0].shares["upper"]
        equals = (length_and_score(game, upper, seed) for seed in range(_GAMES_BETWEEN_EQUALS))
        turns, score = map(fmean, zip(*equals, strict=True))
        print(
            f"{upper}: {share.value:.0%} ({share.low:.0%} to {share.high:.0%}) against {lower}; "
            f"{turns:.0f} turns and {score:.1f} points between equals",
            flush=True,
        )


if __name__ == "__main__":
    main()
