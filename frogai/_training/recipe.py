"""The settings of a training run."""

from dataclasses import dataclass

from frogai._base.errors import require, require_range
from frogai._model.game import Game
from frogai._nn.weights import MOST_SETUPS, require_learnable

# Trained weights ended their run at a low rate, and a high one shakes them loose again.
FINE_TUNING_RATE = 0.0001

# By the names of their flags.
_RANGES: dict[str, tuple[float, float]] = {
    "rounds": (1, 1_000_000),
    "positions": (100, 1_000_000),
    "simulations": (2, 5_000),
    "curiosity": (0, 1),
    "vary": (0, 1),
    "window": (100, 100_000_000),
    "reuse": (1, 100),
    "trace": (0, 1),
    "rate": (0, 0.1),
    "seed": (0, 2**53),
}


@dataclass(frozen=True)
class Recipe:
    """All that decides the candidate, but for any weights and games that the run starts from."""

    games: tuple[Game, ...]  # setups of one game
    rounds: int = 500
    positions: int = 50_000  # decisions that are searched in a round
    simulations: int = 6  # for most turns
    curiosity: float = 0.08  # epsilon: the chance that a decision is made at random
    vary: float = 0  # the share of games whose setup is drawn at random around one of `games`
    window: int = 200_000  # the latest decisions, from which samples are drawn
    reuse: int = 1  # how often each game is learned from, on average
    trace: float = 0.4  # the lambda of TD(lambda), for each turn or roll
    rate: float = 0.003  # of learning, at first, for an untrained network
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in self.numbers().items():
            require_range(value, *_RANGES[name], f"--{name}")
        require_learnable(self.games[0])
        require(len(self.games) <= MOST_SETUPS, "", f"give at most {MOST_SETUPS} setups")

    def numbers(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _RANGES}
