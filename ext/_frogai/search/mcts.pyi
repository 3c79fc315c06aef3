from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

class Tree:
    def __init__(
        self,
        evaluator: Evaluator,
        view: bytes,
        arena: memoryview,
        *,
        seed: int,
        exploration: float,
        one_world: bool = False,
    ) -> None:
        """A tree for the evaluator's seat, which decides in the view.

        With `one_world` it samples a single world, and searches that as if nothing were hidden.
        """

    def grow(self, seconds: float, simulations: int, stop: Stop) -> None:
        """Simulates, without the GIL, until a limit is reached or the root is `solved`."""

    def choices(self) -> list[tuple[int, int, float, float, int]]:
        """For each move tried: the move, visits, utility, payoff, and 1, -1 or 0 for a
        proved win, a proved loss or neither."""

    def line(self, move: int) -> list[int]:
        """A move, and as much of the rest of the turn as the tree has an opinion on."""

    def advance(self, move: int) -> None:
        """Plays one of the seat's moves at the root, and keeps what is known beyond it."""

    @property
    def solved(self) -> bool: ...
    @property
    def nodes(self) -> int: ...
    @property
    def simulations(self) -> int: ...
    @property
    def depth(self) -> int:
        """The most decisions on any path."""

    @property
    def turns(self) -> int: ...

class RolloutTree(Tree): ...
class EvaluatorTree(Tree): ...
