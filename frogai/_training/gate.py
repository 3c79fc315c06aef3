"""The match that new weights must win before they replace the old."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from _frogai.search.evaluator import Evaluator
from _frogai.training.outcomes import final_outcome, luck_of
from frogai._base.errors import require_range
from frogai._base.seeds import derive_seed
from frogai._model.game import Game
from frogai._model.internals import engine_of
from frogai._model.state import NOBODY
from frogai._nn.luck import less_luck
from frogai._nn.weights import Weights
from frogai._search.budget import Limits
from frogai._training.games import Array
from frogai._training.self_play import Player, Table
from frogai._training.workers import Workers

# In standard errors: the lead that wins, and the deficit in any one setup that loses all the same.
_WINNING = 1.645
_LOSING = 2.576
_FEWEST_DEALS = 10  # of each setup, under which nothing is known of the noise
_DEALS_A_JOB = 5


class Result(NamedTuple):
    """The candidate's share of the wins less its rival's, or in solitaire its lead in points."""

    games: int
    lead: float  # with luck taken out
    error: float  # the standard error of that
    raw_lead: float
    won: bool


@dataclass(frozen=True)
class Duel:
    """A job for one worker: each deal twice, with the two weights taking alternate sides."""

    game: Game
    new: Weights
    old: Weights
    limits: Limits
    seeds: Sequence[int]

    def __call__(self) -> list[Array]:
        """For each deal, the new weights' mean lead in payoff, and how much of it was luck."""
        players = Player(self.game, self.new), Player(self.game, self.old)
        sides = len(set(self.game.sides))
        signs = (-1) ** np.arange(sides)
        return [
            (self.play(players, seed) - self.play(players[::-1], seed))[:, :sides] @ signs / 2
            for seed in self.seeds
        ]

    def play(self, players: Sequence[Player], seed: int) -> Array:
        """The outcome of one game, and the luck in it."""
        engine, table, lots = engine_of(self.game), Table(self.game, seed), random.Random(seed)
        judges = [Evaluator(engine, seat, self.old.network) for seat in range(engine.players)]
        luck = np.zeros(2 * engine.side_count + 1)
        while (seat := table.next_seat()) != NOBODY:
            player = players[self.game.sides[seat] % 2]
            for move in player.turn(table.world, self.limits, lots.getrandbits(64)):
                table.play(move)
            for move in table.rolls():
                # A network reads only what its seat sees, so one that sees the draw judges it.
                witnesses, _ = engine.sight(table.world, move)
                judge = seat if witnesses >> seat & 1 else witnesses.bit_length() - 1
                luck += luck_of(judges[judge], table.world, move)
        return np.array([final_outcome(judges[0], table.world), luck])


@dataclass(frozen=True)
class Gate:
    every: int = 50  # rounds; there is a match after the last one too
    games: int = 400
    seconds: float = 0.01  # for each turn

    def __post_init__(self) -> None:
        require_range(self.every, 1, 1_000_000, "--gate-every")
        require_range(self.games, 0, 1_000_000, "--gate-games")
        require_range(self.seconds, 0.0001, 60, "--gate-seconds")

    def match(
        self, new: Weights, rivals: Mapping[Game, Weights], seed: int, workers: Workers
    ) -> Result:
        deals = max(math.ceil(self.games / 2 / len(rivals)), _FEWEST_DEALS)
        seeds = [derive_seed("gate", seed, deal) for deal in range(deals)]
        jobs = [
            Duel(game, new, old, Limits(self.seconds), seeds[start : start + _DEALS_A_JOB])
            for game, old in rivals.items()
            for start in range(0, deals, _DEALS_A_JOB)
        ]
        played = chain.from_iterable(workers(jobs))
        # A game of solitaire has one side, so only a whole deal sets the two against each other.
        scale = 2 if new.games[0].players == 1 else 1
        return judged([scale * np.array(list(islice(played, deals))) for _ in rivals])


def judged(setups: Sequence[Array]) -> Result:
    """Each setup has a row for each deal, with the lead and the luck in it."""
    leads = [less_luck(*deals.T) for deals in setups]
    means = np.array([each.mean() for each in leads])
    errors = np.array([each.std(ddof=1) / math.sqrt(len(each)) for each in leads])
    lead, error = float(means.mean()), float(np.linalg.norm(errors)) / len(setups)
    won = lead > _WINNING * error and bool(np.all(means >= -_LOSING * errors))
    raw_lead = float(np.mean([deals[:, 0].mean() for deals in setups]))
    return Result(2 * sum(map(len, setups)), lead, error, raw_lead, won)
