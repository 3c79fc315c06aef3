"""The network of ext/_frogai/nn/network.pxd in floating point, where it can be fitted."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from frogai._nn.weights import Layer, layers_for
from frogai._training.samples import Batch, Floats

Arrays = dict[str, Floats]

# Wins are what count, but points say more about each position, and still speak in a lost game.
_POINTS_WEIGHT = 0.5
_WORST_ERROR = 3  # in temperatures; a larger one pulls no harder (Huber, 1964)


class Activity(NamedTuple):
    """What each layer made of a batch, as positions by seats."""

    accumulator: Floats
    rivals: Floats
    hidden: Floats
    points: Floats
    chances: Floats


@dataclass
class Model:
    layers: Arrays

    @classmethod
    def untrained(cls, features: int, random: np.random.Generator) -> Self:
        """It corrects nothing, and so agrees with the game's first guess."""
        layers = {
            name: np.zeros(layer.shape, np.float32) for name, layer in layers_for(features).items()
        }
        layers["trait_bias"][:] = random.uniform(0, 0.3, layers["trait_bias"].shape)
        layers["mixing"][:] = random.normal(0, 0.12, layers["mixing"].shape)
        layers["hidden_bias"][:] = 0.3
        return cls(layers)

    @classmethod
    def from_integers(cls, features: int, stored: dict[str, bytes]) -> Self:
        def read(name: str, layer: Layer) -> Floats:
            whole = np.frombuffer(stored[name], f"<i{layer.size}").reshape(layer.shape)
            return np.asarray(whole / 2**layer.bits, np.float32)

        return cls({name: read(name, layer) for name, layer in layers_for(features).items()})

    def to_integers(self) -> dict[str, bytes]:
        stored = {}
        for name, layer in layers_for(len(self.layers["embedding"])).items():
            whole = np.rint(self.layers[name].astype(np.float64) * 2**layer.bits)
            whole = whole.clip(-layer.largest, layer.largest)
            stored[name] = whole.astype(f"<i{layer.size}").tobytes()
        return stored

    def stay_in_range(self) -> None:
        """Keeps every weight to what its integer can hold, so that the fitted network plays."""
        for name, layer in layers_for(len(self.layers["embedding"])).items():
            limit = layer.largest / 2**layer.bits
            self.layers[name].clip(-limit, limit, out=self.layers[name])

    def run(self, batch: Batch) -> Activity:
        layers = self.layers
        count, seats = batch.guesses.shape
        accumulator = np.maximum(batch.features @ layers["embedding"] + layers["trait_bias"], 0)
        rivals = _highest_of_the_others(accumulator.reshape(count, seats, -1)).reshape(
            accumulator.shape
        )
        own_mixing, rival_mixing = layers["mixing"].transpose(2, 0, 1).copy()
        hidden = np.maximum(
            accumulator @ own_mixing + rivals @ rival_mixing + layers["hidden_bias"], 0
        )
        corrections = hidden @ layers["output"].T + layers["output_bias"]
        points = batch.guesses + corrections[:, 0].reshape(count, seats)
        chances = softmax(points + corrections[:, 1].reshape(count, seats), axis=1)
        return Activity(accumulator, rivals, hidden, points, chances)

    def gradients(self, batch: Batch) -> tuple[Arrays, float]:
        """The gradient of the mean loss along every weight, and the mean squared error in points.

        The loss is the cross-entropy of the chances plus a Huber loss on the leads in points.
        """
        count, seats = batch.guesses.shape
        accumulator, rivals, hidden, points, chances = self.run(batch)
        error = points - batch.points
        by_odds = np.zeros_like(error)
        if seats > 1:
            error = _centred(error)
            by_odds = chances - batch.payoffs
        pull = error.clip(-_WORST_ERROR, _WORST_ERROR)
        by_points = _POINTS_WEIGHT * (_centred(pull) if seats > 1 else pull) + by_odds
        by_output = np.stack([by_points.ravel(), by_odds.ravel()], axis=1) / np.float32(count)

        by_hidden = (by_output @ self.layers["output"]) * (hidden > 0)
        own_mixing, rival_mixing = self.layers["mixing"].transpose(2, 1, 0).copy()
        by_accumulator = by_hidden @ own_mixing
        if seats > 1:
            arrays = (accumulator, rivals, by_hidden @ rival_mixing)
            passed = _pass_to_the_highest(*(each.reshape(count, seats, -1) for each in arrays))
            by_accumulator += passed.reshape(by_accumulator.shape)
        by_accumulator *= accumulator > 0
        gradients = {
            "embedding": batch.features.T @ by_accumulator,
            "trait_bias": by_accumulator.sum(axis=0),
            "mixing": np.stack([accumulator.T @ by_hidden, rivals.T @ by_hidden], axis=2),
            "hidden_bias": by_hidden.sum(axis=0),
            "output": by_output.T @ hidden,
            "output_bias": by_output.sum(axis=0),
        }
        return gradients, float(np.mean(error**2))


def _centred(values: Floats) -> Floats:
    centred: Floats = values - values.mean(axis=1, keepdims=True)
    return centred


def _highest_of_the_others(accumulator: Floats) -> Floats:
    seats = accumulator.shape[1]
    highest = np.zeros_like(accumulator)
    for seat in range(1, seats):
        np.maximum(highest[:, seat - 1], accumulator[:, seat - 1], out=highest[:, seat])
    later = np.zeros_like(accumulator[:, 0])
    for seat in reversed(range(seats - 1)):
        np.maximum(later, accumulator[:, seat + 1], out=later)
        np.maximum(highest[:, seat], later, out=highest[:, seat])
    return highest


def _pass_to_the_highest(accumulator: Floats, rivals: Floats, gradients: Floats) -> Floats:
    """Back through the pooling: the leader is everyone's rival, and the runner-up is his."""
    if accumulator.shape[1] == 2:
        return gradients[:, ::-1]
    leads = accumulator > rivals
    of_leader = (gradients * leads).sum(axis=1, keepdims=True)
    of_others = gradients.sum(axis=1, keepdims=True) - of_leader
    is_second = accumulator == rivals.min(axis=1, keepdims=True)
    passed: Floats = leads * of_others + is_second * of_leader
    return passed
