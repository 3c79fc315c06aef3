from collections.abc import Iterable

from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

# Each seat's payoff and final points, and the chance of a draw.
_Forecast = tuple[list[float], list[float], float]

class Graph:
    """Only `assist` may be called while another thread is in `lead`."""

    def __init__(
        self,
        evaluator: Evaluator,
        view: bytes,
        arena: memoryview,
        *,
        seed: int,
        exploration: float,
        table: bool,
        finish: bool,
        threads: int,
        past: Iterable[int] = (),
        credence: float = 1,
    ) -> None:
        """A search of any unfinished moment, by what the evaluator's seat knows.

        With `table` it merges transpositions. With `finish` a simulation that reaches a leaf goes
        on to the end of that turn. To reach a repetition key in `past` is a draw. A position
        that has made no progress counts for `credence` of its value, and as a draw for the rest.
        """

    def lead(self, spell: float, seconds: float, goal: int, stop: Stop) -> None:
        """Simulates, without the GIL, until there have been `goal` in all or the root is solved.

        After `spell` seconds it pauses, which changes no result however often it happens.
        """

    def assist(self, spell: int, stop: Stop) -> None:
        """Shares the work of `lead`, which never depends on it, for as long as `spells` is this."""

    def choices(self) -> list[tuple[float, int, float, int]]:
        """For each move at the root: its merit, the move, the seat's payoff, and its visits."""

    def principal_variation(self, move: int) -> list[int]:
        """A move and all that is expected to follow it, as the seat would observe it."""

    def forecast(self) -> _Forecast | None: ...
    def forecast_after(self, move: int) -> _Forecast | None: ...
    def advance(self, move: int) -> None:
        """Plays one of the seat's moves at the root, and keeps what is known beyond it."""

    @property
    def spells(self) -> int:
        """How many calls of `lead` have returned."""

    @property
    def solved(self) -> bool: ...
    @property
    def simulations(self) -> int: ...
    @property
    def nodes(self) -> int:
        """The positions that have been valued."""

    @property
    def depth(self) -> int:
        """The most decisions on any path."""

    @property
    def turns(self) -> int: ...
