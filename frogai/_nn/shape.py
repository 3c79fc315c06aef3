"""The sizes of a network, and the layers that follow from them."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from _frogai.nn import network as core
from _frogai.nn.network import Output
from frogai._base.errors import require, within
from frogai._base.messages import respell, whole_number
from frogai._model.game import Game
from frogai._model.internals import engine_of

SCORE_LINES = 8  # of a score sheet, that training foresees


class Layer(NamedTuple):
    shape: tuple[int, ...]
    size: int  # in bytes, of each little-endian integer
    bits: int  # after the point

    @property
    def limit(self) -> float:
        """The largest number that it can hold."""
        return ((1 << (8 * self.size - 1)) - 1) / (1 << self.bits)

    def quantised(self, floats: NDArray[Any]) -> NDArray[Any]:
        clipped = floats.astype(np.float64).clip(-self.limit, self.limit)
        integers: NDArray[Any] = np.rint(clipped * 2**self.bits).astype(f"<i{self.size}")
        return integers


@dataclass(frozen=True)
class Shape:
    """The defaults are those of version 1, whose files do not state them."""

    features: int = 1  # the version of the game's features
    width: int = 64  # of a seat's accumulator
    hidden: int = 16
    outputs: int = int(Output.DRAW)
    policy: int = 0  # the width of its layer
    score_lines: int = 0  # only training reads these outputs

    def __post_init__(self) -> None:
        for name, step, most in (
            ("width", core.WIDTH_STEP, core.MAX_WIDTH),
            ("hidden", core.HIDDEN_STEP, core.MAX_HIDDEN),
        ):
            size = getattr(self, name)
            cause = f"must be a multiple of {step} up to {most}, not {size}"
            require(size in range(step, most + 1, step), name, cause)
        require(self.outputs in (Output.DRAW, Output.OUTPUTS), "outputs", "must be 2 or 4")
        for name, size in (("policy", core.POLICY_WIDTH), ("score_lines", SCORE_LINES)):
            require(getattr(self, name) in (0, size), name, f"must be 0 or {size}")

    @classmethod
    def latest(cls, game: Game, width: int, hidden: int) -> Self:
        engine = engine_of(game)
        policy = core.POLICY_WIDTH if engine.move_feature_count else 0
        version = len(engine.feature_counts)
        return cls(version, width, hidden, int(Output.OUTPUTS), policy, SCORE_LINES)

    @classmethod
    def read(cls, game: Game, data: Any) -> Self:
        sizes = {}
        with within("shape"):
            for name, value in respell(data, list(vars(cls()))).items():
                most = len(engine_of(game).feature_counts) if name == "features" else 2**31
                with within(name):
                    sizes[name] = whole_number(value, int(name == "features"), most)
            has_moves = engine_of(game).move_feature_count or not sizes.get("policy")
            require(has_moves, "policy", f"must be 0, since {game.name} describes no moves")
            return cls(**sizes)

    def layers(self, game: Game) -> dict[str, Layer]:
        features = engine_of(game).feature_counts[self.features - 1]
        sum_bits = core.ACCUMULATOR_BITS + core.WEIGHT_BITS
        layers = {
            "embedding": Layer((features, self.width), 2, core.EMBEDDING_BITS),
            "trait_bias": Layer((self.width,), 2, core.ACCUMULATOR_BITS),  # the accumulator's
            "mixing": Layer((self.width, self.hidden, 2), 2, core.WEIGHT_BITS),
            "hidden_bias": Layer((self.hidden,), 4, sum_bits),
            "output": Layer((self.outputs, self.hidden), 2, core.WEIGHT_BITS),
            "output_bias": Layer((self.outputs,), 4, sum_bits),
        }
        if self.policy:
            moves = engine_of(game).move_feature_count
            layers["policy_embedding"] = Layer((moves, self.policy), 2, core.POLICY_BITS)
            layers["policy_output"] = Layer((self.policy,), 2, core.POLICY_BITS)
        if self.score_lines:
            layers["score_lines"] = Layer((self.score_lines, self.hidden), 2, core.WEIGHT_BITS)
            layers["score_line_bias"] = Layer((self.score_lines,), 2, core.WEIGHT_BITS)
        return layers
