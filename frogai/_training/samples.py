"""Positions and choices from stored games, with what the networks should say of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from _frogai.nn.network import Network
from _frogai.search.evaluator import Evaluator
from _frogai.training.outcomes import lambda_returns
from frogai._model.internals import engine_of
from frogai._nn.shape import Shape
from frogai._training.games import NO_MOVE, Array, Games

_GAP_TEMPERATURE = 0.03  # a move this far behind gets 1/e of the best one's share
_TRUSTED_VISITS = 64  # at which their shares count for as much as the values

Sides = tuple[int, ...]  # each seat's


class Positions(NamedTuple):
    features: sparse.csr_array  # a row for each seat of each position
    temperatures: Array
    guesses: Array  # by side
    outcomes: Array
    score_lines: Array  # by seat
    is_aside: Array  # whether only a search came to it. Such follow their parent, the best first

    def take(self, places: Array) -> "Positions":
        seats = self.score_lines.shape[1]
        rows = (places[:, None] * seats + np.arange(seats)).ravel()
        return Positions(self.features[rows], *(array[places] for array in self[1:]))

    def shuffled(self, parts: int, random: np.random.Generator) -> list[Array]:
        """Their places, in parts. Those that lie aside stay with their parent."""
        families = np.cumsum(~self.is_aside) - 1
        lots = random.permutation(families[-1] + 1)[families] % parts
        return np.split(np.argsort(lots, kind="stable"), np.cumsum(np.bincount(lots))[:-1])


class Choices(NamedTuple):
    features: sparse.csr_array  # a row for each move of each choice
    sizes: Array  # the number of moves in each choice
    shares: Array  # for each move

    def take(self, places: Array) -> "Choices":
        sizes = self.sizes[places]
        firsts = (np.cumsum(self.sizes) - self.sizes)[places]
        rows = np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        return Choices(self.features[rows], sizes, self.shares[rows])


class Samples(NamedTuple):
    """Of setups that have the same sides."""

    sides: Sides
    positions: Positions
    choices: Choices | None


class Sampler(NamedTuple):
    shape: Shape
    network: Network  # that judges the games. Its view is fresh, however old they are
    trace: float
    random: np.random.Generator
    held_out: bool = False  # draw only from the games that are, or only from the others

    def draw(self, window: Sequence[Games], count: int) -> list[Samples]:
        """Whole games, each as one seat saw it, until they hold about `count` decisions."""
        pool = [
            (games, index)
            for games in window
            for index in np.flatnonzero(games.held_out == self.held_out)
        ]
        mean = sum(len(games.decisions) for games in window) / sum(len(g.lengths) for g in window)
        wanted = math.ceil(count / max(mean, 1)) if pool else 0
        chosen = defaultdict(list)
        for place in np.sort(np.resize(self.random.permutation(len(pool)), wanted)):
            games, index = pool[place]
            chosen[games].append(index)
        by_table = defaultdict(list)
        for games, indices in chosen.items():
            by_table[games.game.sides].append((games, indices))
        return [
            Samples(
                sides,
                Positions(*_joined([self._positions(*each) for each in parts])),
                Choices(*_joined([_choices(*each) for each in parts]))
                if self.shape.policy
                else None,
            )
            for sides, parts in by_table.items()
        ]

    def _positions(self, games: Games, indices: Sequence[int]) -> Positions:
        found = [self._targets(games, index) for index in indices]
        steps, then, viewers, outcomes = map(np.concatenate, zip(*found, strict=True))
        temperatures, guesses, rows = games.replay().positions(
            steps, then, viewers, self.shape.features
        )
        columns = engine_of(games.game).feature_counts[self.shape.features - 1]
        features = sparse.csr_array(rows, (len(steps) * games.game.players, columns))
        lines = games.score_lines[np.searchsorted(games.ends, steps, "right")].astype(np.float32)
        unfinished = np.flatnonzero(temperatures)
        is_aside = np.zeros(len(steps), bool)
        is_aside[unfinished[1:]] = np.diff(steps[unfinished]) == 0
        positions = Positions(features, temperatures, guesses, outcomes, lines, is_aside)
        return positions if temperatures.all() else positions.take(unfinished)

    def _targets(self, games: Games, index: int) -> tuple[Array, ...]:
        """Every moment from a game's first decision on, and some that lie one move off it.

        Those follow the moves that the viewer's search chose between, as in TreeStrap (Veness and
        others, 2009). Each is worth as much less than the search's choice as the search said.
        """
        span, decisions = games.steps_of(index), games.decisions_of(index)
        viewer = int(self.random.integers(games.game.players))
        first = int(np.argmax(games.players[span] >= 0))
        meant = np.full(games.lengths[index], NO_MOVE)
        meant[games.decisions[decisions] - span.start] = games.weighed[decisions, 0]
        judge = Evaluator(engine_of(games.game), viewer, self.network)
        returns = lambda_returns(judge, games.moves[span], meant, first, self.trace)
        along = np.arange(span.start + first, span.stop)

        own = decisions[games.players[games.decisions[decisions]] == viewer]
        is_tried = games.visits[own] > 0
        is_tried[:, 0] = is_tried[:, 1:].any(axis=1)
        rows, ranks = np.nonzero(is_tried)
        own = own[rows]
        aside = games.decisions[own]
        losses = games.forecasts[own, ranks].astype(np.float32) - games.forecasts[own, 0]
        steps = np.concatenate([along, aside])
        then = np.concatenate([np.full(len(along), NO_MOVE), games.weighed[own, ranks]])
        outcomes = np.concatenate([returns, returns[aside - along[0]] + losses])
        order = np.argsort(steps, kind="stable")
        return steps[order], then[order], np.full(len(steps), viewer), outcomes[order]


def _choices(games: Games, indices: Sequence[int]) -> Choices:
    decisions = np.concatenate([games.decisions_of(index) for index in indices])
    sizes, shares, rows = games.replay().choices(
        games.decisions[decisions].astype(np.int64),
        games.weighed[decisions],
        _move_shares(games, decisions),
    )
    columns = engine_of(games.game).move_feature_count
    return Choices(sparse.csr_array(rows, (len(shares), columns)), sizes, shares)


def _move_shares(games: Games, decisions: Array) -> Array:
    """The policy's target. A few visits say little, so then it leans on the moves' values."""
    gaps = np.maximum(games.gaps[decisions].astype(np.float32), 0)
    by_value = np.exp(-gaps / _GAP_TEMPERATURE) * (games.weighed[decisions] != NO_MOVE)
    by_value *= _TRUSTED_VISITS / by_value.sum(axis=1, keepdims=True)
    shares: Array = by_value + games.visits[decisions]
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def _joined(parts: Sequence[tuple[Array, ...]]) -> Iterator[Array]:
    features, *others = zip(*parts, strict=True)
    yield sparse.vstack(features, "csr")
    yield from map(np.concatenate, others)
