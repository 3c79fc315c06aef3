"""The sizes of a network, and the layers that follow from them."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from _frogai.nn import network as core
from _frogai.nn.network import Output
from frogai._base.errors import require, within
from frogai._base.messages import respell, whole_number
from frogai._model.game import Game
from frogai._model.internals import engine_of


class Layer(NamedTuple):
    shape: tuple[int, ...]
    size: int  # in bytes, of each little-endian integer
    bits: int  # after the point

    @property
    def largest(self) -> int:
        return (1 << (8 * self.size - 1)) - 1


@dataclass(frozen=True)
class Shape:
    """The defaults are those of version 1, whose files do not state them."""

    features: int = 1  # the version of the game's features
    width: int = 64  # of a seat's accumulator
    hidden: int = 16
    outputs: int = int(Output.DRAW)

    def __post_init__(self) -> None:
        for name, step, most in (
            ("width", core.WIDTH_STEP, core.MAX_WIDTH),
            ("hidden", core.HIDDEN_STEP, core.MAX_HIDDEN),
        ):
            size = getattr(self, name)
            cause = f"must be a multiple of {step} up to {most}, not {size}"
            require(size in range(step, most + 1, step), name, cause)
        require(self.outputs in (Output.DRAW, Output.OUTPUTS), "outputs", "must be 2 or 4")

    @classmethod
    def latest(cls, game: Game, width: int, hidden: int) -> Self:
        return cls(len(engine_of(game).feature_counts), width, hidden, int(Output.OUTPUTS))

    @classmethod
    def read(cls, game: Game, data: Any) -> Self:
        sizes = {}
        with within("shape"):
            for name, value in respell(data, list(vars(cls()))).items():
                most = len(engine_of(game).feature_counts) if name == "features" else 2**31
                with within(name):
                    sizes[name] = whole_number(value, 1, most)
            return cls(**sizes)

    def layers(self, game: Game) -> dict[str, Layer]:
        features = engine_of(game).feature_counts[self.features - 1]
        sum_bits = core.ACCUMULATOR_BITS + core.WEIGHT_BITS
        return {
            "embedding": Layer((features, self.width), 2, core.EMBEDDING_BITS),
            "trait_bias": Layer((self.width,), 2, core.ACCUMULATOR_BITS),  # the accumulator's
            "mixing": Layer((self.width, self.hidden, 2), 2, core.WEIGHT_BITS),
            "hidden_bias": Layer((self.hidden,), 4, sum_bits),
            "output": Layer((self.outputs, self.hidden), 2, core.WEIGHT_BITS),
            "output_bias": Layer((self.outputs,), 4, sum_bits),
        }
