"""What a turn of Froggy Bottom wins and risks: coins, and the way to the next."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from _frogai.games.froggy_bottom.engine import Phase
from frogai._model.commentary import Change, Commentator, counted
from frogai.games._grid import ROW, cell_text, members

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond


class FroggyBottomCommentator(Commentator):
    points_per_win = 8
    first_weights_count_points = False  # but turns

    def changes(self, before: bytes, after: bytes) -> Iterator[Change]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        if old["phase"] < Phase.REVEAL:
            return
        for seat in range(2):
            reached = members(_to_visit(old, seat) & ~_to_visit(new, seat))
            for square in reached:
                yield seat, f"reaches its coin at {cell_text(square)}"
            if not reached and (gain := _distance(old, seat) - _distance(new, seat)):
                way = "nearer to" if gain > 0 else "farther from"
                yield seat, f"gets {counted(abs(gain), 'square')} {way} its goal"

    def standing(self, state: bytes, seat: int) -> str:
        pond = self.engine.unpack(state)
        if pond["phase"] < Phase.REVEAL:
            return "lays out the pond"
        coins = _to_visit(pond, seat).bit_count()
        goal = {0: "home", 1: "its last coin"}.get(coins, f"the nearest of its {coins} coins")
        return f"stands {counted(_distance(pond, seat), 'square')} from {goal}"


def _to_visit(pond: Pond, seat: int) -> int:
    """The seat's symbols, less one that is about to be flipped."""
    is_flipping = pond["phase"] == Phase.FLIPPING and pond["turn"] == seat
    return pond["symbols"][seat] & ~(is_flipping << pond["frogs"][seat])


def _distance(pond: Pond, seat: int) -> int:
    """Along rows and columns, to the nearest coin that the frog must visit, or else to its home."""
    y, x = divmod(pond["frogs"][seat], ROW)
    goals = members(_to_visit(pond, seat)) or [pond["homes"][seat]]
    return min(abs(goal % ROW - x) + abs(goal // ROW - y) for goal in goals)


COMMENTATOR = FroggyBottomCommentator
