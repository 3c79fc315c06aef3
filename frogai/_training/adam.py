"""Adam (Kingma and Ba, 2015), with weight decay kept apart (Loshchilov and Hutter, 2019)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from _frogai.training.adam import descend
from frogai._training.model import Arrays

_MOMENTUM = 0.9
_MEMORY = 0.995
_FLOOR = 1e-5  # under the typical gradient, so that a rare feature takes small steps
_DECAY = 0.01
_NEGLIGIBLE = np.float32(1e-20)  # keeps idle averages from the slow, subnormal range


@dataclass
class Adam:
    means: Arrays
    squares: Arrays
    steps: int = 0

    @classmethod
    def at_rest(cls, layers: Arrays) -> Self:
        means, squares = ({name: np.zeros_like(layers[name]) for name in layers} for _ in range(2))
        return cls(means, squares)

    def step(self, layers: Arrays, gradients: Arrays, rate: float) -> None:
        """Moves the layers downhill."""
        self.steps += 1
        stride = rate * (1 - _MEMORY**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        for name, gradient in gradients.items():
            arrays = layers[name], self.means[name], self.squares[name], gradient
            descend(
                *(array.reshape(-1) for array in arrays),
                momentum=_MOMENTUM,
                memory=_MEMORY,
                floor=_FLOOR,
                stride=stride,
                shrink=1 - rate * _DECAY,
            )

    def tidy(self) -> None:
        for array in (*self.means.values(), *self.squares.values()):
            array[np.abs(array) < _NEGLIGIBLE] = 0
