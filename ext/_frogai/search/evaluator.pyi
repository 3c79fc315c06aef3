from _frogai.game import Engine
from _frogai.nn.network import Network

class Evaluator:
    def __init__(
        self,
        engine: Engine,
        seat: int,
        network: Network | None = None,
        *,
        blur: float = 0,
        seed: int = 0,
    ) -> None:
        """Judges worlds for one seat's search, by a network or else by the hand-written evaluator.

        `blur` is the largest error that it adds to the log-odds of a utility.
        """

    @property
    def engine(self) -> Engine: ...
    @property
    def seat(self) -> int: ...
    @property
    def identity(self) -> object:
        """Equal for two evaluators of one game and seat only if they always agree."""

    def forecast_of(self, data: bytes) -> tuple[list[float], list[float], float]:
        """Each seat's payoff and final points, and the chance of a draw. Without a network, the
        last two are 0 until the game is over."""

    def value_of(self, data: bytes) -> tuple[float, float]:
        """A world's utility and expected payoff for the seat."""
