"""The settings of a training run."""

from dataclasses import dataclass

from _frogai.training.self_play import WIDEST_BEAM
from frogai._base.errors import require_range
from frogai._model.game import Game
from frogai._nn.weights import require_learnable

_RANGES: dict[str, tuple[float, float]] = {
    "rounds": (1, 1_000_000),
    "positions": (100, 200_000),
    "breadth": (1, WIDEST_BEAM),
    "curiosity": (0, 1),
    "trace": (0, 1),
    "rate": (0, 0.1),
    "seed": (0, 2**53),
}


@dataclass(frozen=True)
class Recipe:
    """All that decides the result, but for any weights that the run starts from."""

    games: tuple[Game, ...]  # setups of one game, which share the positions equally
    rounds: int = 500
    positions: int = 50_000  # in a round
    breadth: int = 2  # the lines that a player keeps in mind while planning a turn
    curiosity: float = 0.08  # the chance that a decision is made at random
    trace: float = 0.4  # the lambda of TD(lambda), for each turn or roll
    rate: float = 0.003  # of learning, at first
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in self.numbers().items():
            require_range(value, *_RANGES[name], f"--{name}")
        for game in self.games:
            require_learnable(game)

    def numbers(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _RANGES}
