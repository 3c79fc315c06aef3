"""The settings of a training run."""

from dataclasses import dataclass

from _frogai.training.self_play import WIDEST_BEAM
from frogai._base.errors import require, require_range
from frogai._model.game import Game
from frogai._nn.weights import MOST_SETUPS, require_learnable

# Trained weights ended their run at a low rate, and a high one shakes them loose again.
FINE_TUNING_RATE = 0.0001

_RANGES: dict[str, tuple[float, float]] = {
    "rounds": (1, 1_000_000),
    "positions": (100, 200_000),
    "breadth": (1, WIDEST_BEAM),
    "curiosity": (0, 1),
    "trace": (0, 1),
    "rate": (0, 0.1),
    "vary": (0, 1),
    "shortlist": (1, WIDEST_BEAM),
    "seed": (0, 2**53),
}


@dataclass(frozen=True)
class Recipe:
    """All that decides the result, but for any weights that the run starts from."""

    games: tuple[Game, ...]  # setups of one game
    rounds: int = 500
    positions: int = 50_000  # in a round
    breadth: int = 2  # the beam width with which a turn is planned
    curiosity: float = 0.08  # the chance that a decision is made at random
    trace: float = 0.4  # the lambda of TD(lambda), for each turn or roll
    rate: float = 0.003  # of learning, at first, for an untrained network
    seed: int = 0
    vary: float = 0  # the share of games whose setup is drawn at random around one of `games`
    shortlist: int = 1  # the turns whose replies are planned before one is chosen

    def __post_init__(self) -> None:
        for name, value in self.numbers().items():
            require_range(value, *_RANGES[name], f"--{name}")
        require_learnable(self.games[0])
        require(len(self.games) <= MOST_SETUPS, "", f"give at most {MOST_SETUPS} setups")

    def numbers(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _RANGES}
