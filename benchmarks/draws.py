"""How often Froggy Bottom is drawn between equals under each option that bears on it, and what
`best` claims in a position that keeps recurring."""

import argparse
from collections import Counter
from typing import NamedTuple

import frogai
from frogai._model.game import game_with
from frogai._model.internals import data_of, engine_of

OPTIONS = ("repetition_draw", "frog_must_move", "share_squares")
_RECURRING = 4  # times, after which a game without memory is sure to go on circling


class Result(NamedTuple):
    is_drawn: bool
    has_claim: bool  # of over 60%, in a position that keeps recurring
    is_made_good: bool  # by a win for the seat that claimed


def play(game: frogai.Game, seed: int, simulations: int) -> Result:
    state, dealer = game.new_state(), frogai.Dealer(seed)
    seen: Counter[int] = Counter()
    claimants: set[int] = set()
    dealer.settle(state)
    while not state.is_over:
        hint = frogai.suggest(state.view(state.player), simulations=simulations, seed=seed)
        if key := engine_of(game).repetition_key_of(data_of(state)):
            seen[key] += 1
            if seen[key] >= _RECURRING - 1 and hint.value > 0.6:
                claimants.add(state.player)
            if seen[key] == _RECURRING:
                return Result(True, bool(claimants), False)
        for move in hint.turn:
            state.apply(move)
        dealer.settle(state)
    payoffs = state.payoffs()
    return Result(payoffs[0] == 0.5, bool(claimants), any(payoffs[seat] == 1 for seat in claimants))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--simulations", type=int, default=300)
    flags = parser.parse_args()
    for option in (None, *OPTIONS):
        game = game_with("froggy-bottom", None, {option: True} if option else {}, None)
        results = [play(game, seed, flags.simulations) for seed in range(flags.games)]
        drawn, claims, wins = map(sum, zip(*results, strict=True))
        print(
            f"{option or 'default':16} {drawn} of {flags.games} drawn; "
            f"over 60% claimed while circling in {claims}, of which the claimant won {wins}",
            flush=True,
        )


if __name__ == "__main__":
    main()
