"""What a turn of Bullfrogs wins and risks: pads, the Log and bullfrogs."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from frogai._model.commentary import Change, Commentator, counted
from frogai._model.game import Game
from frogai.games.bullfrogs.setup import KINDS, LOG, Box

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Pad, Table

_PIECES = ("frog", "bullfrog")


class BullfrogsCommentator(Commentator):
    points_per_win = 30

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._box = Box(game.setup)
        self._points = self._box.rules()["points"]
        self._table = functools.lru_cache(4)(self.engine.unpack)

    def changes(self, before: bytes, after: bytes) -> Iterator[Change]:
        old, new = self._table(before), self._table(after)
        old_log, new_log = _log(old), _log(new)
        for colour, (was, now) in enumerate(zip(old["players"], new["players"], strict=True)):
            if old["won"][colour] != new["won"][colour]:
                yield colour, f"wins {_pads(self._pads_won(old, new, colour))}"
            for piece, name in enumerate(_PIECES):
                if (more := new_log[piece][colour] - old_log[piece][colour]) > 0:
                    yield colour, f"gets {counted(more, name)} onto the Log"
            if lost := now["lost_bullfrogs"] - was["lost_bullfrogs"]:
                yield colour, f"loses {counted(lost, 'bullfrog')}"

    def standing(self, state: bytes, seat: int) -> str:
        pads = (pad for pad in self._table(state)["pads"] if pad["card"] != LOG)
        led = [self._worth(pad["card"], seat) for pad in pads if _is_led(pad, seat)]
        return f"leads on {_pads(led)}" if led else "leads on no pad"

    def _pads_won(self, old: Table, new: Table, colour: int) -> list[int]:
        counts = enumerate(zip(old["won"][colour], new["won"][colour], strict=True))
        return [self._worth(card, colour) for card, (was, now) in counts for _ in range(now - was)]

    def _worth(self, card: int, colour: int) -> int:
        return self._points[card] + (card // KINDS == colour and not self._box.solitaire)


def _pads(worths: list[int]) -> str:
    return f"{counted(len(worths), 'pad')} worth {counted(sum(worths), 'point')}"


def _log(table: Table) -> list[list[int]]:
    return next(pad["pieces"] for pad in table["pads"] if pad["card"] == LOG)


def _is_led(pad: Pad, colour: int) -> bool:
    frogs, bullfrogs = pad["pieces"]
    strengths = [small + 2 * large for small, large in zip(frogs, bullfrogs, strict=True)]
    return strengths.pop(colour) > max(strengths)


COMMENTATOR = BullfrogsCommentator
