from _frogai.game import Engine
from _frogai.nn.network import Network
from frogai._training.samples import Samples

WIDEST_BEAM: int
MOST_FEATURES: int

class SelfPlay:
    def __init__(
        self,
        engine: Engine,
        network: Network,
        *,
        seed: int,
        breadth: int,
        curiosity: float,
        trace: float,
        can_deadlock: bool = False,
    ) -> None:
        """`frogai._training.recipe.Recipe` and the game's adapter explain the settings."""

    def fill(self, samples: Samples) -> None:
        """Plays whole games, without the GIL, until there is no room for another sample."""

    @property
    def games(self) -> int: ...
    @property
    def total_score(self) -> float:
        """Over the games, of the seats' mean."""
