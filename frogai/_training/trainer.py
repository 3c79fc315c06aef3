"""Training in rounds: the network plays itself, and is then fitted once to what happened."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import vstack

from _frogai.nn.network import Network
from _frogai.training.self_play import SelfPlay
from frogai._base.seeds import derive_seed
from frogai._model.game import Game
from frogai._model.internals import adapter_of, engine_of
from frogai._nn.weights import Weights, fastest_network
from frogai._training.adam import Adam
from frogai._training.model import Model
from frogai._training.recipe import Recipe
from frogai._training.samples import Batch, Samples, shuffled

_SHARDS = 4  # of each setup's games in a round; the threads share them, and so change nothing
_BATCH = 512
_LAST_RATE = 0.03  # of the first


class Progress(NamedTuple):
    rounds_done: int
    games: int  # played in the round
    mean_score: float
    error: float  # the root mean square, in temperatures, on positions not yet learned from


@dataclass
class Trainer:
    recipe: Recipe
    model: Model
    adam: Adam
    rounds_done: int = 0

    @classmethod
    def starting(cls, recipe: Recipe, start: Weights | None = None) -> Self:
        features = engine_of(recipe.games[0]).feature_count
        if start:
            model = Model.from_integers(features, start.layers)
        else:
            model = Model.untrained(features, np.random.default_rng(recipe.seed))
        return cls(recipe, model, Adam.at_rest(model.layers))

    def rounds(self, threads: int) -> Iterator[Progress]:
        """Does the rounds that remain, and stops after each."""
        with ThreadPoolExecutor(threads) as pool:
            while self.rounds_done < self.recipe.rounds:
                play = partial(self._play, fastest_network(self.model.to_integers()))
                jobs = [(game, shard) for game in self.recipe.games for shard in range(_SHARDS)]
                players, shards = zip(*pool.map(play, *zip(*jobs, strict=True)), strict=True)
                error = self._fit(shards)
                self.rounds_done += 1
                games = sum(player.games for player in players)
                score = sum(player.total_score for player in players) / games
                yield Progress(self.rounds_done, games, score, error)

    def _play(self, network: Network, game: Game, shard: int) -> tuple[SelfPlay, Batch]:
        recipe = self.recipe
        player = SelfPlay(
            engine_of(game),
            network,
            seed=derive_seed("self-play", recipe.seed, self.rounds_done, game.players, shard),
            breadth=recipe.breadth,
            curiosity=recipe.curiosity,
            trace=recipe.trace,
            can_deadlock=adapter_of(game).can_deadlock,
        )
        count = math.ceil(recipe.positions / len(recipe.games) / _SHARDS)
        samples = Samples.blank(engine_of(game), count)
        player.fill(samples)
        return player, samples.as_batch()

    def _fit(self, shards: tuple[Batch, ...]) -> float:
        random = np.random.default_rng([self.recipe.seed, self.rounds_done])
        batches = [
            batch
            for first in range(0, len(shards), _SHARDS)
            for batch in shuffled(_joined(shards[first : first + _SHARDS]), _BATCH, random)
        ]
        # The rate falls in a straight line.
        rate = self.recipe.rate * (1 - (1 - _LAST_RATE) * self.rounds_done / self.recipe.rounds)
        errors = []
        for index in random.permutation(len(batches)):
            gradients, error = self.model.gradients(batches[index])
            self.adam.step(self.model.layers, gradients, rate)
            errors.append(error)
        self.adam.tidy()
        self.model.stay_in_range()
        return math.sqrt(sum(errors) / len(errors))


def _joined(batches: tuple[Batch, ...]) -> Batch:
    features, *others = zip(*batches, strict=True)
    return Batch(vstack(features, format="csr"), *map(np.concatenate, others))
