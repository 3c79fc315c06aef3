from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

class Solver:
    """Each search takes a world with nothing hidden, runs without the GIL, and gives the whole turn
    that it has found for the mover, or none."""

    def __init__(self, evaluator: Evaluator) -> None: ...
    def find_ending(self, data: bytes, seconds: float, nodes: int, stop: Stop) -> list[int]:
        """The best way to end the game within this turn."""

    def find_forced_win(self, data: bytes, seconds: float, nodes: int, stop: Stop) -> list[int]:
        """A turn after which the mover wins by the end of its next, whatever happens."""

    @property
    def nodes(self) -> int: ...
    @property
    def complete(self) -> bool:
        """Whether the last search was within its limits."""

    @property
    def unavoidable(self) -> bool:
        """Whether every line that `find_ending` walked ends the game."""
