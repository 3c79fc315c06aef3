"""Positions and choices from stored games, with what the networks should say of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from _frogai.training.outcomes import lambda_returns
from frogai._model.internals import engine_of
from frogai._nn.shape import Shape
from frogai._training.games import NO_MOVE, Array, Games

_SIDE_SHARE = 0.5  # of positions, that lie one move off the game
_MOVERS_SHARE = 0.5  # of the rest, that the latest mover sees, as in the first steps of a search
_CHOICES = 0.5  # for each position
_GAP_TEMPERATURE = 0.03  # a move this far behind gets 1/e of the best one's share
_TRUSTED_VISITS = 64  # at which their shares count for as much as the values

Sides = tuple[int, ...]  # each seat's


class Positions(NamedTuple):
    features: sparse.csr_array  # a row for each seat of each position
    temperatures: Array
    guesses: Array  # by side
    outcomes: Array
    score_lines: Array  # by seat

    def take(self, places: Array) -> "Positions":
        seats = self.score_lines.shape[1]
        rows = (places[:, None] * seats + np.arange(seats)).ravel()
        return Positions(self.features[rows], *(array[places] for array in self[1:]))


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
    trace: float
    random: np.random.Generator
    held_out: bool = False  # draw only from the games that are, or only from the others

    def draw(self, window: Sequence[Games], count: int) -> list[Samples]:
        """About `count` positions, evenly over the window, and choices to go with them."""
        sizes = [len(self._among(games, games.decisions)) for games in window]
        shares = np.array(sizes) / max(sum(sizes), 1)
        found = defaultdict(list)
        for games, part in zip(window, np.ceil(count * shares).astype(int), strict=True):
            if part:
                found[games.game.sides].append((games, part))
        return [
            Samples(
                sides,
                Positions(*_joined([self._positions(*each) for each in parts])),
                Choices(*_joined([self._choices(*each) for each in parts]))
                if self.shape.policy
                else None,
            )
            for sides, parts in found.items()
        ]

    def _among(self, games: Games, steps: Array) -> Array:
        """The places of those steps that may be drawn."""
        return np.flatnonzero(games.held_out[_game_of(games, steps)] == self.held_out)

    def _positions(self, games: Games, count: int) -> Positions:
        returns = _returns(games, self.trace)
        aside = self._side_positions(games, returns, round(count * _SIDE_SHARE))
        along = self._main_positions(games, returns, count - len(aside[0]))
        steps, then, viewers, outcomes = map(np.concatenate, zip(aside, along, strict=True))
        order = np.argsort(steps, kind="stable")
        temperatures, guesses, rows = games.replay().positions(
            steps[order], then[order], viewers[order], self.shape.features
        )
        columns = engine_of(games.game).feature_counts[self.shape.features - 1]
        features = sparse.csr_array(rows, (len(steps) * games.game.players, columns))
        lines = games.score_lines[_game_of(games, steps[order])].astype(np.float32)
        positions = Positions(features, temperatures, guesses, outcomes[order], lines)
        return positions if temperatures.all() else positions.take(np.flatnonzero(temperatures))

    def _main_positions(self, games: Games, returns: Array, count: int) -> tuple[Array, ...]:
        """Any moment after a game's first decision, as any seat sees it."""
        every = np.arange(len(games.moves))
        moved = np.maximum.accumulate(np.where(games.players >= 0, every, -1))
        begun = np.flatnonzero(moved >= np.repeat(games.ends - games.lengths, games.lengths))
        steps = self.random.choice(begun[self._among(games, begun)], count)
        anyone = self.random.integers(games.game.players, size=count)
        is_mover = self.random.random(count) < _MOVERS_SHARE
        viewers = np.where(is_mover, games.players[moved[steps]], anyone)
        return steps, np.full(count, NO_MOVE), viewers, returns[steps, viewers]

    def _side_positions(self, games: Games, returns: Array, count: int) -> tuple[Array, ...]:
        """After a move that the search tried and did not play, as in TreeStrap (Veness, 2009).

        Its forecast is corrected by as much as that of the played move turned out to need.
        """
        allowed = self._among(games, games.decisions)
        tried = np.argwhere(games.visits[allowed, 1:])
        decisions, others = self.random.choice(tried, count * bool(len(tried))).T
        decisions, others = allowed[decisions], others + 1
        steps = games.decisions[decisions].astype(np.int64)
        viewers = games.players[steps].astype(np.int64)
        correction = returns[steps, viewers] - games.forecasts[decisions, 0]
        outcomes = games.forecasts[decisions, others] + correction
        return steps, games.weighed[decisions, others], viewers, outcomes

    def _choices(self, games: Games, count: int) -> Choices:
        allowed = self._among(games, games.decisions)
        decisions = np.sort(self.random.choice(allowed, int(np.ceil(count * _CHOICES))))
        sizes, shares, rows = games.replay().choices(
            games.decisions[decisions].astype(np.int64),
            games.weighed[decisions],
            _move_shares(games, decisions),
        )
        columns = engine_of(games.game).move_feature_count
        return Choices(sparse.csr_array(rows, (len(shares), columns)), sizes, shares)


def _game_of(games: Games, steps: Array) -> Array:
    return np.searchsorted(games.ends, steps, "right")


def _returns(games: Games, trace: float) -> Array:
    """Each seat leans on the last forecast of each of its turns."""
    steps, players = games.decisions, games.players
    turns = np.cumsum(np.diff(players, prepend=players[0]) != 0)[steps]
    is_last = np.diff(turns, append=-1) != 0
    forecasters = np.full(len(players), -1, np.intc)
    forecasters[steps[is_last]] = players[steps[is_last]]
    surprises = games.surprises.astype(np.float32)
    forecasts = np.zeros_like(surprises)
    forecasts[steps] = games.forecasts[:, 0]
    returns = np.empty((len(players), games.game.players, surprises.shape[1]), np.float32)
    lambda_returns(surprises, forecasts, forecasters, games.ends, games.outcomes, trace, returns)
    return returns


def _move_shares(games: Games, decisions: Array) -> Array:
    """The policy's target. A few visits say little, so then it leans on the moves' values."""
    gaps = np.maximum(games.gaps[decisions].astype(np.float32), 0)
    by_value = np.exp(-gaps / _GAP_TEMPERATURE) * (games.weighed[decisions] != NO_MOVE)
    by_value *= _TRUSTED_VISITS / by_value.sum(axis=1, keepdims=True)
    shares: Array = by_value + games.visits[decisions]
    return shares / shares.sum(axis=1, keepdims=True)


def _joined(parts: Sequence[tuple[Array, ...]]) -> Iterator[Array]:
    features, *others = zip(*parts, strict=True)
    yield sparse.vstack(features, "csr")
    yield from map(np.concatenate, others)
