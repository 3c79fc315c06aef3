from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

class Expectimax:
    def __init__(
        self,
        evaluator: Evaluator,
        worlds: list[bytes],
        arena: memoryview,
        *,
        samples: int | None,
        pruning: bool,
        table: bool,
    ) -> None:
        """`samples` bounds the outcomes tried in a run of chance events. None tries them all."""

    def values(
        self, moves: list[int], depth: int, exact: int, seconds: float, stop: Stop
    ) -> list[tuple[float, float, int, bool]] | None:
        """For each move: its utility, its payoff, the whole turns that its best line covers, and
        whether any of that rests on an estimate. None if stopped.

        A move that cannot be among the `exact` best may get a utility of minus infinity.
        """

    def line(self, move: int) -> list[int]:
        """A move, and as much of the rest of the turn as the table remembers."""

    def advance(self, move: int) -> None: ...
    @property
    def nodes(self) -> int: ...
