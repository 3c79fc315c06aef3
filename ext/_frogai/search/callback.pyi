from typing import Protocol, type_check_only

from _frogai.encoding import Encoding
from _frogai.game import Engine
from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator

@type_check_only
class Judge(Protocol):
    def payoffs(self, views: list[bytes]) -> list[list[float]]:
        """For each view, each seat's, within the game's range."""

    def priors(self, question: tuple[bytes, list[int]]) -> list[float] | None:
        """For a view and some fixed actions, their shares, of which one is above zero."""

class CallbackEvaluator(Evaluator):
    def __init__(
        self, engine: Engine, encoding: Encoding, seat: int, judge: Judge, stop: Stop
    ) -> None: ...
    @property
    def error(self) -> BaseException | None:
        """What the judge raised, which has also set `stop`."""
