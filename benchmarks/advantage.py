"""Compares bots where luck would drown a match: by what their turns are worth, one at a time.

    python -m benchmarks.advantage cosmic-frog best graph:mean_weight=0.25 --seconds 0.02

Every bot plays a turn in the same positions. Where two differ, both turns are rolled out for a few
rolls with the luck taken out. The differences, summed over a game, are what one seat would gain by
changing bots (Kakade and Langford, 2002). The shipped network judges where a rollout stops, so this
suits the search's parameters, and flatters those weights against others.
"""

import argparse
import functools
import math
import random
from collections.abc import Iterator
from statistics import fmean, stdev

import frogai
from _frogai.search.evaluator import Evaluator
from _frogai.training.outcomes import luck_of
from frogai._model.internals import data_of, engine_of
from frogai._model.state import CHANCE, NOBODY
from frogai._nn.choice import shipped_weights
from frogai._training.self_play import Player

_QUICK = frogai.Limits(simulations=2)
_KEPT_SHARE = 0.15  # of the positions, so that they come from many games
_ROLLOUTS = 8
_ROLLS = 10  # in each


class Rollouts:
    def __init__(self, game: frogai.Game) -> None:
        weights = shipped_weights(game)
        self._engine, self._sides = engine_of(game), game.sides
        self._player = Player(game, weights, shortlist=True, finish=True)
        self._judges = [
            Evaluator(self._engine, seat, weights.network) for seat in range(game.players)
        ]
        self._worth = functools.cache(self._rollout)

    def gain(self, ours: bytes, theirs: bytes, seat: int, place: int) -> float:
        """Each `place` has its own dice, which both worlds share."""
        seeds = range(place * _ROLLOUTS, (place + 1) * _ROLLOUTS) if ours != theirs else ()
        gains = (self._worth(ours, seat, seed) - self._worth(theirs, seat, seed) for seed in seeds)
        return sum(gains) / _ROLLOUTS

    def _rollout(self, world: bytes, seat: int, seed: int) -> float:
        engine, judge = self._engine, self._judges[seat]
        dice, luck = random.Random(seed), list[float]()
        while (player := engine.player_of(world)) != NOBODY:
            if player == CHANCE:
                moves = [engine.rolled(world, dice.getrandbits(64))]
                luck.append(luck_of(judge, world, moves[0])[self._sides[seat]])
            elif len(luck) < _ROLLS:
                moves = self._player.turn(world, _QUICK, seed)
            else:
                break
            world = functools.reduce(engine.after, moves, world)
        return judge.forecast_of(world)[0][seat] - sum(luck)


def after_turn(state: frogai.State, bot: str, limits: frogai.Limits) -> frogai.State:
    after, view = state.copy(), state.view(state.player)
    hint = frogai.suggest(view, bot, seconds=limits.seconds, simulations=limits.simulations)
    for move in hint.turn:
        after.apply(move)
    return after


def turns_of(game: frogai.Game, seed: int) -> Iterator[frogai.State]:
    state, dealer = game.new_state(), frogai.Dealer(seed)
    dealer.settle(state)
    while not state.is_over:
        yield state
        state = after_turn(state, "best", frogai.Limits(simulations=8))
        dealer.settle(state)


def sampled(game: frogai.Game, wanted: int, seed: int) -> tuple[list[frogai.State], float]:
    """Some positions, and how many turns a seat has in a game."""
    lots, positions, lengths = random.Random(seed), list[frogai.State](), list[int]()
    while len(positions) < wanted:
        turns = list(turns_of(game, lots.getrandbits(32)))
        positions += [state for state in turns if lots.random() < _KEPT_SHARE]
        lengths.append(len(turns))
    return positions, fmean(lengths) / game.players


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("baseline")
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--players", type=int)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each turn")
    parser.add_argument("--positions", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    game, limits = frogai.load_game(flags.game, flags.players), frogai.Limits(flags.seconds)
    positions, turns = sampled(game, flags.positions, flags.seed)
    rollouts = Rollouts(game)
    usual = [data_of(after_turn(state, flags.baseline, limits)) for state in positions]
    for bot in flags.bots:
        gains = []
        for place, state in enumerate(positions):
            ours = data_of(after_turn(state, bot, limits))
            gains.append(rollouts.gain(ours, usual[place], state.player, place))
        gain, error = turns * fmean(gains), turns * stdev(gains) / math.sqrt(len(gains))
        print(f"{bot}: {gain:+.3f} ± {1.96 * error:.3f} in a seat's payoff", flush=True)


if __name__ == "__main__":
    main()
