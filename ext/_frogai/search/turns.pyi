from _frogai.game import Engine
from _frogai.search.clock import Stop

def worth_of(engine: Engine, data: bytes, seat: int) -> tuple[float, float]:
    """A world's utility and expected payoff for a seat, by the evaluator."""

def finish_turn(
    engine: Engine, data: bytes, seat: int, start: list[int]
) -> tuple[list[int], int, bytes]:
    """Plays `start`, then the step that the evaluator likes best until the turn is over.

    Returns the whole turn, how many of its decisions held a choice, and the world after it.
    """

def sample_turns(
    engine: Engine, data: bytes, seat: int, count: int, seed: int
) -> list[tuple[float, float, list[int]]]:
    """Turns of uniformly random moves, each after its utility and expected payoff."""

class Endings:
    def __init__(
        self, engine: Engine, data: bytes, seat: int, seconds: float, nodes: int, stop: Stop
    ) -> None: ...
    @property
    def best(self) -> list[int]:
        """The best turn found that ends the game, or an empty list."""

    @property
    def nodes(self) -> int: ...
    @property
    def complete(self) -> bool:
        """Whether the whole tree was seen."""

    @property
    def unavoidable(self) -> bool:
        """Whether every turn that was seen ends the game."""
