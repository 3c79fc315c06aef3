"""How often Froggy Bottom is drawn between equals under each option that bears on it, and what
`best` claims in a position that keeps recurring."""

import argparse
from collections import Counter

import frogai
from frogai._model.game import game_with
from frogai._model.internals import data_of, engine_of

OPTIONS = ("repetition_draw", "frog_must_move", "share_squares")
_RECURRING = 4  # times, after which a game without memory is sure to go on circling


def play(game: frogai.Game, seed: int, simulations: int) -> tuple[bool, float]:
    """Whether it is drawn, and the highest value in any position that keeps recurring."""
    state, dealer = game.new_state(), frogai.Dealer(seed)
    seen: Counter[int] = Counter()
    claimed = 0.0
    dealer.settle(state)
    while not state.is_over:
        hint = frogai.suggest(state.view(state.player), simulations=simulations, seed=seed)
        if key := engine_of(game).repetition_key_of(data_of(state)):
            seen[key] += 1
            if seen[key] >= _RECURRING - 1:
                claimed = max(claimed, hint.value)
            if seen[key] == _RECURRING:
                return True, claimed
        for move in hint.turn:
            state.apply(move)
        dealer.settle(state)
    return state.payoffs()[0] == 0.5, claimed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--simulations", type=int, default=300)
    flags = parser.parse_args()
    for option in (None, *OPTIONS):
        game = game_with("froggy-bottom", None, {option: True} if option else {}, None)
        drawn, claims = zip(
            *(play(game, seed, flags.simulations) for seed in range(flags.games)), strict=True
        )
        print(
            f"{option or 'default':16} {sum(drawn)} of {flags.games} drawn; "
            f"over 60% claimed while circling in {sum(claim > 0.6 for claim in claims)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
