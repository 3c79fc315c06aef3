from _frogai.game import Engine
from _frogai.nn.network import Network
from frogai._training.samples import Samples

WIDEST_BEAM: int
MOST_FEATURES: int
LONGEST_GAME: int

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
        shortlist: int = 1,
        rival: Network | None = None,
    ) -> None:
        """`frogai._training.recipe.Recipe` explains the settings.

        With a `rival`, the network has one seat of each game, and that has the others.
        """

    def fill(self, samples: Samples, count: int) -> None:
        """Plays whole games, without the GIL, until it has `count` samples or no more room."""

    @property
    def samples(self) -> int: ...
    @property
    def games(self) -> int: ...
    @property
    def total_score(self) -> float:
        """Over the games, of the seats' mean."""
