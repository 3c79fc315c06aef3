from _frogai.game import Engine

WIDTH: int
HIDDEN: int
OUTPUTS: int
AMOUNT_BITS: int
EMBEDDING_BITS: int
ACCUMULATOR_BITS: int
WEIGHT_BITS: int

def has_avx2() -> bool: ...

class Network:
    def __init__(
        self,
        *,
        embedding: bytes,
        trait_bias: bytes,
        mixing: bytes,
        hidden_bias: bytes,
        output: bytes,
        output_bias: bytes,
    ) -> None:
        """Each layer as network.pxd lays it out. Raises ValueError for one of the wrong size."""

    @property
    def feature_count(self) -> int: ...
    def prediction_of(self, engine: Engine, data: bytes, viewer: int) -> list[tuple[float, float]]:
        """Each seat's expected points and payoff in an unfinished game."""
