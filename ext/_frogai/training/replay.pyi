import numpy as np
from numpy.typing import NDArray

from _frogai.game import Engine

_Floats = NDArray[np.float32]
_Numbers = NDArray[np.int64]
# A sparse matrix: its amounts, their columns, and where each row starts.
_Rows = tuple[_Floats, NDArray[np.intc], NDArray[np.intc]]

class Replay:
    """Games end to end, as one list of steps. Asking for steps in rising order is quickest."""

    def __init__(self, engine: Engine, moves: NDArray[np.uint32], ends: NDArray[np.intc]) -> None:
        """`ends` must rise to the number of moves. Call `players` first if they may be illegal."""

    def players(self, decisions: NDArray[np.intc], weighed: _Numbers) -> NDArray[np.intc]:
        """Who makes each step. Raises ValueError with the first step that is not legal.

        `weighed` has more moves that must be legal at some steps, and -1 for none.
        """

    def positions(
        self, steps: _Numbers, then: _Numbers, viewers: _Numbers, version: int
    ) -> tuple[_Floats, _Floats, _Rows]:
        """The temperature, each side's guess and each seat's features, before some steps.

        Unless it is -1, the move in `then` is made first. A game that it ends has no temperature.
        """

    def choices(
        self, steps: _Numbers, weighed: _Numbers, shares: _Floats
    ) -> tuple[_Numbers, _Floats, _Rows]:
        """How many moves there are at each of some steps, and each one's share and features."""
