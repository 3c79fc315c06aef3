"""What a turn of Jumping Frog wins and risks: ground, flies and powers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Phase
from frogai._model.commentary import Change, Commentator, counted, gain_or_loss
from frogai.games._grid import ROW
from frogai.games.jumping_frog.setup import FAR_BANK, LINES, unused_powers

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race


class JumpingFrogCommentator(Commentator):
    points_per_win = 40

    def changes(self, before: bytes, after: bytes) -> Iterator[Change]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        is_same_heat = old["heat"] == new["heat"] and new["phase"] != Phase.OVER
        for seat in range(self.engine.players):
            if new["golden_flies"][seat] > old["golden_flies"][seat]:
                yield seat, "takes the golden fly"
            if is_same_heat:
                yield from _progress(old, new, seat)
            if flies := new["flies"][seat] - old["flies"][seat]:
                yield seat, gain_or_loss(flies, "fly", "flies")
            if new["golden_flies"][seat] < old["golden_flies"][seat]:
                yield seat, "spends a golden fly"

    def standing(self, state: bytes, seat: int) -> str:
        race = self.engine.unpack(state)
        row = race["frogs"][seat] // ROW
        if row in LINES:
            return f"stands on line {row}"
        return f"stands on the {'far' if row == FAR_BANK else 'near'} bank"


def _progress(old: Race, new: Race, seat: int) -> Iterator[Change]:
    if rows := new["frogs"][seat] // ROW - old["frogs"][seat] // ROW:
        yield seat, f"{'advances' if rows > 0 else 'goes back'} {counted(abs(rows), 'row')}"
    for power in unused_powers(old, seat):
        if power not in unused_powers(new, seat):
            yield seat, f"uses up the {power.name.capitalize()}"


COMMENTATOR = JumpingFrogCommentator
