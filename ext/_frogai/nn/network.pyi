from enum import IntEnum
from typing import Any

from numpy.typing import NDArray

from _frogai.game import Engine

WIDTH_STEP: int
MAX_WIDTH: int
HIDDEN_STEP: int
MAX_HIDDEN: int
LEVEL_POINTS: int
AMOUNT_BITS: int
EMBEDDING_BITS: int
ACCUMULATOR_BITS: int
WEIGHT_BITS: int
POLICY_WIDTH: int
POLICY_BITS: int

class Output(IntEnum):
    LEAD = ...
    WIN = ...
    DRAW = ...
    LEVEL = ...
    OUTPUTS = ...

def vector_extension() -> str:
    """That with which this processor can run `vector.VectorNetwork`. Empty if it has none."""

class Network:
    def __init__(self, arrays: dict[str, NDArray[Any]], feature_version: int) -> None:
        """The arrays are integers, named and shaped as in a weights file."""

    @property
    def feature_count(self) -> int: ...
    @property
    def feature_version(self) -> int: ...
    def prediction_of(
        self, engine: Engine, data: bytes, viewer: int
    ) -> tuple[list[tuple[float, float]], float]:
        """Each seat's expected points and payoff before the end, and the chance of a draw."""

    def predictions_of(
        self, engine: Engine, batch: list[bytes], viewer: int
    ) -> list[tuple[list[tuple[float, float]], float]]:
        """The same for up to 16 positions, as a search asks."""

    def policy_of(self, engine: Engine, data: bytes) -> dict[int, float]:
        """The probability of each distinct move. Empty without a policy, or a seat to decide."""
