"""What a game can say of a stretch of play. Its `reasons.py` exports a subclass, `COMMENTATOR`."""

import functools
from collections.abc import Iterator
from typing import Any, ClassVar

from frogai._model import registry
from frogai._model.game import Game
from frogai._model.internals import engine_of

# Whom something befell, as `Adapter.seat_name` numbers them, and the predicate: "wins a pad".
Change = tuple[int, str]


class Commentator:
    """It reads views, and states only facts of the rules."""

    # The points that matter as much, in a level game, as all that lies between losing and winning.
    points_per_win: ClassVar[float] = 100
    # Whether weights of version 1 give their leads in the game's own points.
    first_weights_count_points: ClassVar[bool] = True

    def __init__(self, game: Game) -> None:
        self.engine: Any = engine_of(game)

    def changes(self, before: bytes, after: bytes) -> Iterator[Change]:
        """The weightiest first."""
        scores = zip(self.engine.scores_of(before), self.engine.scores_of(after), strict=True)
        for seat, (old, new) in enumerate(scores):
            if new != old:
                yield seat, gain_or_loss(new - old, "point")

    def standing(self, state: bytes, seat: int) -> str:
        """A predicate on where the seat stands after its turn, or nothing."""
        return ""


@functools.lru_cache(maxsize=64)
def commentator_of(game: Game) -> Commentator:
    kind: type[Commentator] = getattr(
        registry.optional_module(game.name, "reasons"), "COMMENTATOR", Commentator
    )
    return kind(game)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"a {noun}" if count == 1 else f"{count} {plural or noun + 's'}"


def gain_or_loss(change: int, noun: str, plural: str = "") -> str:
    return f"{'gains' if change > 0 else 'loses'} {counted(abs(change), noun, plural)}"


def listed(items: list[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
