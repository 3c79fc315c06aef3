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
        width: int | None = None,
        in_turns: bool = False,
    ) -> None:
        """`samples` bounds the outcomes tried in a run of chance events. None tries them all.

        With `in_turns`, depth and `width` count whole turns, and otherwise decisions.
        """

    def best_turns(
        self, width: int, quota: int, seconds: float, stop: Stop
    ) -> tuple[list[tuple[int, ...]], bool] | None:
        """The turns that a beam search ends with, best first, and whether it left any out.

        At most `quota` of its lines start with the same move. None if stopped.
        """

    def values(
        self, lines: list[tuple[int, ...]], depth: int, exact: int, seconds: float, stop: Stop
    ) -> list[tuple[float, float, int, int, bool]] | None:
        """For each move or turn: its utility, its payoff, the decisions and whole turns that its
        best line covers, and whether any of that rests on an estimate. None if stopped.

        One that cannot be among the `exact` best may get a utility of minus infinity.
        """

    def line(self, move: int) -> list[int]:
        """A move, and as much of the rest of the turn as the table remembers."""

    def advance(self, move: int) -> None: ...
    @property
    def nodes(self) -> int: ...
