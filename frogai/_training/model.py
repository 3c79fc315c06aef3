"""The network of ext/_frogai/nn/network.pxd in floating point, where it can be fitted."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, softmax

from _frogai.nn.network import LEVEL_POINTS, Output
from frogai._model.game import Game
from frogai._nn.shape import Layer, Shape
from frogai._nn.weights import Integers, Weights
from frogai._training.samples import Batch, Floats

Arrays = dict[str, Floats]
Sides = tuple[int, ...]  # each seat's

# Wins are what count, but points say more about each position, and still speak in a lost game.
LEAD_WEIGHT = 0.5
LEVEL_WEIGHT = 0.2
WORST_ERROR = 3  # a larger one pulls no harder (Huber, 1964)
_FIRST_DRAW_ODDS = -3


class Activations(NamedTuple):
    """What each layer made of a batch."""

    accumulator: Floats  # these three have a row for each seat of each position
    rivals: Floats
    hidden: Floats
    leads: Floats  # in temperatures; these two have a column for each side
    shares: Floats  # of the games that are not drawn, or among more than two sides of all
    draws: Floats
    levels: Floats  # in points


@dataclass
class Model:
    shape: Shape
    formats: dict[str, Layer]
    layers: Arrays

    @classmethod
    def untrained(cls, game: Game, shape: Shape, random: np.random.Generator) -> Self:
        """It corrects nothing, and so agrees with the game's first guess."""
        formats = shape.layers(game)
        layers = {name: np.zeros(layer.shape, np.float32) for name, layer in formats.items()}
        layers["embedding"][:] = random.normal(0, 0.02, layers["embedding"].shape)
        layers["trait_bias"][:] = random.uniform(0, 0.3, shape.width)
        layers["mixing"][:] = random.normal(0, shape.width**-0.5, layers["mixing"].shape)
        layers["hidden_bias"][:] = 0.3
        layers["output_bias"][Output.DRAW : Output.DRAW + 1] = _FIRST_DRAW_ODDS
        return cls(shape, formats, layers)

    def inherit(self, weights: Weights) -> None:
        """Takes over a network that is no larger. The units that it lacks begin unheard."""
        old = weights.shape
        self.layers["embedding"][:, : old.width] = 0
        self.layers["mixing"][old.width :, : old.hidden] = 0
        for name, layer in old.layers(weights.games[0]).items():
            corner = tuple(map(slice, layer.shape))
            self.layers[name][corner] = weights.layers[name] / 2**layer.bits

    def to_integers(self) -> Integers:
        integers = {}
        for name, layer in self.formats.items():
            whole = np.rint(self.layers[name].astype(np.float64) * 2**layer.bits)
            integers[name] = whole.clip(-layer.largest, layer.largest).astype(f"<i{layer.size}")
        return integers

    def stay_in_range(self) -> None:
        """Keeps every weight to what its integer can hold, so that the fitted network plays."""
        for name, layer in self.formats.items():
            limit = layer.largest / 2**layer.bits
            self.layers[name].clip(-limit, limit, out=self.layers[name])

    def run(self, batch: Batch, sides: Sides) -> Activations:
        layers = self.layers
        count, seats = len(batch.draws), len(sides)
        accumulator = batch.features @ layers["embedding"]
        accumulator += layers["trait_bias"]
        np.maximum(accumulator, 0, out=accumulator)
        rivals = _pool(accumulator.reshape(count, seats, -1), sides).reshape(accumulator.shape)
        own_mixing, rival_mixing = layers["mixing"].transpose(2, 0, 1).copy()
        hidden = accumulator @ own_mixing + rivals @ rival_mixing + layers["hidden_bias"]
        np.maximum(hidden, 0, out=hidden)
        outputs = (hidden @ layers["output"].T + layers["output_bias"]).T.reshape(-1, count, seats)
        lead, win = outputs[: Output.DRAW] @ _membership(sides)
        leads = batch.guesses / batch.temperatures[:, None] + lead
        draws = levels = np.zeros_like(batch.draws)
        if self._foresees_the_table(sides):
            draws = expit(outputs[Output.DRAW].mean(axis=1))
            levels = LEVEL_POINTS * outputs[Output.LEVEL].mean(axis=1)
        shares = softmax(leads + win, axis=1)
        return Activations(accumulator, rivals, hidden, leads, shares, draws, levels)

    def gradients(self, batch: Batch, sides: Sides) -> tuple[Arrays, float]:
        """The gradient of the mean loss, and the mean squared error of the leads."""
        seen = self.run(batch, sides)
        count, seats = len(batch.draws), len(sides)
        by_output, error = self._by_output(batch, sides, seen)
        by_hidden = (by_output @ self.layers["output"]) * (seen.hidden > 0)
        own_mixing, rival_mixing = self.layers["mixing"].transpose(2, 1, 0).copy()
        by_accumulator = by_hidden @ own_mixing
        arrays = seen.accumulator, seen.rivals, by_hidden @ rival_mixing, by_accumulator
        _unpool(*(array.reshape(count, seats, -1) for array in arrays), sides=sides)
        by_accumulator *= seen.accumulator > 0
        gradients = {
            "embedding": batch.features.T @ by_accumulator,
            "trait_bias": by_accumulator.sum(axis=0),
            "mixing": np.stack([seen.accumulator.T @ by_hidden, seen.rivals.T @ by_hidden], axis=2),
            "hidden_bias": by_hidden.sum(axis=0),
            "output": by_output.T @ seen.hidden,
            "output_bias": by_output.sum(axis=0),
        }
        return gradients, error

    def _foresees_the_table(self, sides: Sides) -> bool:
        return self.shape.outputs == Output.OUTPUTS and len(sides) > 1

    def _by_output(self, batch: Batch, sides: Sides, seen: Activations) -> tuple[Floats, float]:
        """The loss is the cross-entropy of the results, with Huber losses on leads and level."""
        count, seats = len(batch.draws), len(sides)
        temperatures = batch.temperatures[:, None]
        by_output: Floats = np.zeros((count, seats, self.shape.outputs), seen.hidden.dtype)
        error = seen.leads - batch.points / temperatures
        if seats == 1:
            by_output[:, :, Output.LEAD] = LEAD_WEIGHT * _pull(error)
            return by_output[:, 0] / np.float32(count), float(np.mean(error**2))
        by_win = seen.shares - batch.payoffs
        by_lead = LEAD_WEIGHT * _centred(_pull(_centred(error)))
        if self._foresees_the_table(sides):
            if max(sides) == 1:
                by_win -= batch.draws[:, None] * (seen.shares - 0.5)
            off_level = ((error * temperatures).mean(axis=1) + seen.levels) / LEVEL_POINTS
            by_level = LEVEL_WEIGHT * _pull(off_level)[:, None]
            by_lead += by_level * temperatures / LEVEL_POINTS / error.shape[1]
            by_output[:, :, Output.LEVEL] = by_level / seats
            by_output[:, :, Output.DRAW] = (seen.draws - batch.draws)[:, None] / seats
        by_output[:, :, Output.LEAD] = (by_lead + by_win)[:, sides]
        by_output[:, :, Output.WIN] = by_win[:, sides]
        return by_output.reshape(count * seats, -1) / np.float32(count), float(
            np.mean(_centred(error) ** 2)
        )


def _pull(errors: Floats) -> Floats:
    return errors.clip(-WORST_ERROR, WORST_ERROR)


def _centred(values: Floats) -> Floats:
    centred: Floats = values - values.mean(axis=1, keepdims=True)
    return centred


def _membership(sides: Sides) -> Floats:
    """Seats by sides."""
    return np.eye(max(sides) + 1, dtype=np.float32)[list(sides)]


def _rivalries(sides: Sides) -> list[tuple[int, int]]:
    seats = range(len(sides))
    return [(seat, rival) for seat in seats for rival in seats if sides[seat] != sides[rival]]


def _pool(accumulator: Floats, sides: Sides) -> Floats:
    """For each seat, the highest of each lane among its rivals."""
    pooled = np.zeros_like(accumulator)
    for seat, rival in _rivalries(sides):
        np.maximum(pooled[:, seat], accumulator[:, rival], out=pooled[:, seat])
    return pooled


def _unpool(
    accumulator: Floats, pooled: Floats, by_pooled: Floats, by_accumulator: Floats, *, sides: Sides
) -> None:
    """Adds each pooled lane's gradient to the rival that it came from."""
    for seat, rival in _rivalries(sides):
        by_accumulator[:, rival] += by_pooled[:, seat] * (accumulator[:, rival] == pooled[:, seat])
