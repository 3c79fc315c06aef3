"""Training in rounds: the network plays itself, and is then fitted once to what happened."""

import math
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from threadpoolctl import threadpool_limits

from _frogai.nn.network import Network
from _frogai.training.self_play import LONGEST_GAME, SelfPlay
from frogai._base.seeds import derive_seed
from frogai._model.internals import engine_of
from frogai._nn.shape import Shape
from frogai._nn.weights import Weights, fastest_network
from frogai._training.adam import Adam
from frogai._training.model import Model
from frogai._training.recipe import Recipe
from frogai._training.samples import Batch, Samples, joined, part_of
from frogai._training.variation import draw_setup

_SHARDS = 8  # of each setup's games in a round; the threads share them, and so change nothing
_BATCH = 2048  # positions; large, since those of one game say much the same
_FEWEST_BATCHES = 8  # for each setup in a round
_LAST_RATE = 0.03  # of the first


class Progress(NamedTuple):
    rounds_done: int
    games: int  # played in the round
    mean_score: float
    error: float  # the root mean square, in temperatures, on positions not yet learned from


class _Shard(NamedTuple):
    batch: Batch
    games: int
    total_score: float


@dataclass
class Trainer:
    recipe: Recipe
    model: Model
    adam: Adam
    rounds_done: int = 0
    rival: Network | None = None  # a fixed opponent, in place of the model itself

    @classmethod
    def starting(cls, recipe: Recipe, shape: Shape, start: Weights | None = None) -> Self:
        model = Model.untrained(recipe.games[0], shape, np.random.default_rng(recipe.seed))
        if start:
            model.inherit(start)
        return cls(recipe, model, Adam.at_rest(model.layers))

    def rounds(self, threads: int) -> Iterator[Progress]:
        """Does the rounds that remain, and stops after each."""
        jobs = range(len(self.recipe.games) * _SHARDS)
        # The matrices are too small to share out, and on one thread they always sum in one order.
        with ThreadPoolExecutor(threads) as pool, threadpool_limits(1, "blas"):
            while self.rounds_done < self.recipe.rounds:
                network = fastest_network(self.model.to_integers(), self.model.shape)
                shards = list(pool.map(partial(self._play, network), jobs))
                error = self._fit([shard.batch for shard in shards])
                self.rounds_done += 1
                games = sum(shard.games for shard in shards)
                score = sum(shard.total_score for shard in shards) / games
                del shards  # or they would stay in memory beside the next round's
                yield Progress(self.rounds_done, games, score, error)

    def _play(self, network: Network, job: int) -> _Shard:
        recipe = self.recipe
        game = recipe.games[job // _SHARDS]
        seed = derive_seed("self-play", recipe.seed, self.rounds_done, job)
        if random.Random(seed).random() < recipe.vary:
            game = draw_setup(game, derive_seed("setup", seed))
        player = SelfPlay(
            engine_of(game),
            network,
            seed=seed,
            breadth=recipe.breadth,
            curiosity=recipe.curiosity,
            trace=recipe.trace,
            shortlist=recipe.shortlist,
            rival=self.rival,
        )
        # Each setup gets as many seats' features as the next, and so about as much time.
        share = 1 / game.players / sum(1 / each.players for each in recipe.games)
        count = math.ceil(recipe.positions * share / _SHARDS)
        samples = Samples.blank(engine_of(game), count + LONGEST_GAME)
        player.fill(samples, count)
        batch = samples.as_batch(player.samples, network.feature_count)
        return _Shard(batch, player.games, player.total_score)

    def _fit(self, shards: list[Batch]) -> float:
        shuffler = np.random.default_rng([self.recipe.seed, self.rounds_done])
        batches = []
        for index, game in enumerate(self.recipe.games):
            whole = joined(shards[index * _SHARDS : (index + 1) * _SHARDS])
            order = shuffler.permutation(len(whole.draws))
            parts = np.array_split(order, max(len(order) // _BATCH, _FEWEST_BATCHES))
            batches += [(whole, positions, game.sides) for positions in parts]
        # The rate falls in a straight line.
        rate = self.recipe.rate * (1 - (1 - _LAST_RATE) * self.rounds_done / self.recipe.rounds)
        errors = []
        for place in shuffler.permutation(len(batches)):
            whole, positions, sides = batches[place]
            gradients, error = self.model.gradients(part_of(whole, positions), sides)
            self.adam.step(self.model.layers, gradients, rate)
            errors.append(error)
        self.adam.tidy()
        self.model.stay_in_range()
        return math.sqrt(sum(errors) / len(errors))
