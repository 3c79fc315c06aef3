"""The losses of the networks, and their descent by Adam."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from _frogai.nn.network import LEVEL_POINTS, Network
from frogai._model.game import Game
from frogai._nn.shape import Shape
from frogai._nn.weights import Integers, fastest_network
from frogai._training.games import Array
from frogai._training.model import Layers, forecasts, log_policy
from frogai._training.samples import Choices, Positions, Samples, Sides

# Wins are what count, but points say more about each position, and still speak in a lost game.
_LOSS_WEIGHTS = {
    "win": 1,
    "win gap": 1,
    "draw": 1,
    "lead": 0.5,
    "lead gap": 0.25,
    "level": 0.2,
    "lines": 0.05,
    "policy": 1,
}
_WORST_ERROR = 3.0  # a larger one pulls no harder (Huber, 1964)

_BATCH = 1024  # positions
_FEWEST_BATCHES = 4  # for each setup in a round
# Heads that the value does not pass through have a rate of their own, as they can do it no harm.
_APART = ("policy_embedding", "policy_output", "score_lines", "score_line_bias")
_RATE_APART = 0.005
_MOMENTA = 0.9, 0.995
_EPSILON = 1e-5  # large, so that a rare feature takes small steps
_AVERAGED_STEPS = 500


class Progress(NamedTuple):
    """All that the descent has come to. Each is by the name of a layer."""

    layers: dict[str, Array]
    averages: dict[str, Array]  # of the layers over the latest steps, which is what plays
    means: dict[str, Array]  # these two are Adam's
    squares: dict[str, Array]

    @classmethod
    def at_rest(cls, layers: dict[str, Array]) -> Self:
        copies = {name: array.copy() for name, array in layers.items()}
        means, squares = ({name: np.zeros_like(layers[name]) for name in layers} for _ in range(2))
        return cls(layers, copies, means, squares)


class Learner:
    """It changes the arrays of `progress` in place."""

    def __init__(self, game: Game, shape: Shape, progress: Progress, steps: int = 0) -> None:
        # On one thread sums are always taken in one order, and the other cores play games.
        torch.set_num_threads(1)
        self.shape, self.progress, self.steps = shape, progress, steps
        self._formats = shape.layers(game)
        self._layers, self._averages, means, squares = map(_tensors, progress)
        groups = [
            {"params": [self._layers[name] for name in self._layers if (name in _APART) == apart]}
            for apart in (False, True)
        ]
        self._adam = torch.optim.Adam(groups, betas=_MOMENTA, eps=_EPSILON, fused=True)
        for name, layer in self._layers.items():
            layer.requires_grad_()
            moments = {"exp_avg": means[name], "exp_avg_sq": squares[name]}
            self._adam.state[layer] = {"step": torch.tensor(float(steps)), **moments}

    def fit(
        self, samples: Sequence[Samples], rate: float, share: float, random: np.random.Generator
    ) -> None:
        """`rate` is the value's. That and the other heads' are taken at a `share` of their full."""
        value, apart = self._adam.param_groups
        value["lr"], apart["lr"] = rate * share, _RATE_APART * share
        torch.set_flush_denormal(True)  # the moments of unused features decay into those
        try:
            for batch in _batches(samples, random):
                if rate:
                    self._step(losses_of(self._layers, batch))
                elif batch.choices:
                    self._step({"policy": _policy_loss(self._layers, batch.choices)})
        finally:
            torch.set_flush_denormal(False)
        with torch.no_grad():
            for name, layer in self._formats.items():
                for each in (self._layers, self._averages):
                    each[name].clamp_(-layer.limit, layer.limit)  # as its integers must be

    def _step(self, losses: dict[str, Tensor]) -> None:
        self._adam.zero_grad()
        torch.stack([_LOSS_WEIGHTS[name] * losses[name] for name in losses]).sum().backward()
        self._adam.step()
        self.steps += 1
        weight = max(1 / _AVERAGED_STEPS, 10 / (self.steps + 9))
        for name, average in self._averages.items():
            average.lerp_(self._layers[name].detach(), weight)

    def losses(self, samples: Sequence[Samples]) -> dict[str, float]:
        """Each head's mean loss."""
        totals: Counter[str] = Counter()
        count = sum(len(each.positions.temperatures) for each in samples)
        for batch in _batches(samples, np.random.default_rng(0)):
            share = len(batch.positions.temperatures) / count
            losses = losses_of(self._averages, batch)
            totals.update({name: share * float(loss) for name, loss in losses.items()})
        return dict(totals)

    def network(self) -> Network:
        shape, integers = self.quantised()
        return fastest_network(integers, shape)

    def quantised(self) -> tuple[Shape, Integers]:
        """For the core. A policy that has learned nothing yet is left out."""
        averages = self.progress.averages
        has_policy = bool(self.shape.policy) and averages["policy_output"].any()
        integers = {
            name: layer.quantised(averages[name])
            for name, layer in self._formats.items()
            if has_policy or not name.startswith("policy")
        }
        return replace(self.shape, policy=self.shape.policy * int(has_policy)), integers


def _tensors(arrays: Mapping[str, Array]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _batches(samples: Sequence[Samples], random: np.random.Generator) -> Iterator[Samples]:
    """Shuffled. Each is of one kind of table."""
    lots = []
    for each in samples:
        is_aside = each.positions.is_aside
        played = int(np.count_nonzero(~is_aside))
        choices = len(each.choices.sizes) if each.choices else played
        count = min(max(len(is_aside) // _BATCH, _FEWEST_BATCHES), played, choices)
        if count:
            some = each.positions.shuffled(count, random)
            others = np.array_split(random.permutation(choices), count)
            lots += [(each, *places) for places in zip(some, others, strict=True)]
    for index in random.permutation(len(lots)):
        each, some, others = lots[index]
        yield Samples(
            each.sides, each.positions.take(some), each.choices and each.choices.take(others)
        )


def losses_of(layers: Layers, batch: Samples) -> dict[str, Tensor]:
    losses = _value_losses(layers, batch.positions, batch.sides)
    if batch.choices:
        losses["policy"] = _policy_loss(layers, batch.choices)
    return losses


def _value_losses(layers: Layers, positions: Positions, sides: Sides) -> dict[str, Tensor]:
    """A position that was played learns its return, and one aside its gap from its best sibling.

    A search thinks too little of the moves that it rejects. Values of their own would drag every
    value down, gaps from their parent would push the mover's up, and bootstraps would add that up.
    """
    said, count = forecasts(layers, positions, sides), max(sides) + 1
    payoffs, points, draws = torch.from_numpy(positions.outcomes).split([count, count, 1], 1)
    temperatures = torch.from_numpy(positions.temperatures)[:, None]
    played, aside = np.flatnonzero(~positions.is_aside), np.flatnonzero(positions.is_aside)
    bests = played[np.searchsorted(played, aside) - 1] + 1

    def mean(losses: Tensor) -> Tensor:
        return losses[played].sum() / len(played)

    def gap(errors: Tensor) -> Tensor:
        return _huber(errors[aside] - errors[bests]).sum() / len(played)

    errors = said.leads - points / temperatures
    lines = _huber(said.score_lines - torch.from_numpy(positions.score_lines) / LEVEL_POINTS)
    if count == 1:
        return {"lead": mean(_huber(errors)), "lead gap": gap(errors), "lines": mean(lines)}
    leads = errors - errors.mean(1, keepdim=True)
    wins, expected = payoffs, said.odds.softmax(1)
    if count == 2:
        wins = payoffs - draws / 2
        expected = expected + said.draws.sigmoid()[:, None] * (0.5 - expected)
    # With luck taken out a target may lie beyond 0 or 1, and cross-entropy's gradient holds.
    return {
        "win": mean(-wins * said.odds.log_softmax(1)),
        "win gap": gap(expected - payoffs),
        "draw": mean(functional.softplus(said.draws) - draws[:, 0] * said.draws),
        "lead": mean(_huber(leads)),
        "lead gap": gap(leads),
        "level": mean(_huber(((errors * temperatures).mean(1) + said.levels) / LEVEL_POINTS)),
        "lines": mean(lines) / len(sides),
    }


def _policy_loss(layers: Layers, choices: Choices) -> Tensor:
    shares = torch.from_numpy(choices.shares)
    return -(shares * log_policy(layers, choices)).sum() / len(choices.sizes)


def _huber(errors: Tensor) -> Tensor:
    return functional.huber_loss(errors, torch.zeros_like(errors), "none", _WORST_ERROR)
