"""How often Froggy Bottom is drawn between equals, and what `best` claims while it is stuck.

Every hint comes from a server, which knows only what the position tells it.
"""

import argparse
from typing import NamedTuple

import frogai
from benchmarks.serving import server_process
from frogai._model.game import game_with
from frogai._model.internals import data_of, engine_of
from frogai.client import Client

OPTIONS = ("repetition_draw", "frog_must_move", "share_squares")
_CLAIM = 0.6
_GOING_ROUND = 3  # occurrences of one position
_STALLED = 60  # steps since a coin was flipped, two to a turn


class Result(NamedTuple):
    is_drawn: bool
    claims_going_round: bool
    claims_when_stalled: bool
    is_made_good: bool  # by a win for a seat that claimed when stalled


def play(client: Client, game: frogai.Game, seed: int, simulations: int) -> Result:
    state, dealer = game.new_state(), frogai.Dealer(seed)
    claims_going_round, claimants = False, set()
    dealer.settle(state)
    while not state.is_over:
        view = state.view(state.player)
        hint = client.suggest(view, simulations=simulations, seed=seed, candidates=1)
        if hint.value > _CLAIM:
            claims_going_round |= engine_of(game).occurrences_of(data_of(state)) >= _GOING_ROUND
            if len(state.to_position().history) >= _STALLED:
                claimants.add(state.player)
        for move in hint.turn:
            state.apply(move)
        dealer.settle(state)
    payoffs = state.payoffs()
    is_made_good = any(payoffs[seat] == 1 for seat in claimants)
    return Result(payoffs[0] == 0.5, claims_going_round, bool(claimants), is_made_good)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--simulations", type=int, default=200)
    parser.add_argument("--options", action="store_true", help="also under each house rule")
    flags = parser.parse_args()
    with server_process() as server, Client(server.address) as client:
        for option in (None, *OPTIONS * flags.options):
            game = game_with("froggy-bottom", None, {option: True} if option else {}, None)
            results = [play(client, game, seed, flags.simulations) for seed in range(flags.games)]
            drawn, going_round, stalled, wins = map(sum, zip(*results, strict=True))
            print(
                f"{option or 'default':16} {drawn} of {flags.games} drawn. Over {_CLAIM:.0%} was "
                f"claimed while going round in {going_round}, and after {_STALLED // 2} turns "
                f"without a flip in {stalled}, of which the claimant won {wins}",
                flush=True,
            )


if __name__ == "__main__":
    main()
