"""A position that is being set up or put right."""

from contextlib import suppress
from typing import Any

from frogai._base.errors import InvalidInputError, require
from frogai._model.pictures import apply_edit, empty_draft
from frogai._model.state import Snapshot, View

_MOST_EDITS = 2000


class Draft:
    """Edits to what one seat sees, or with `is_bare` to a bare table. It need not be legal yet."""

    def __init__(self, view: View, *, is_bare: bool = False) -> None:
        self.game = view.game
        self.seat = view.seat
        self.is_bare = is_bare
        self.edits: list[str] = []
        self._positions = [self._start(view)]

    @property
    def position(self) -> Any:
        return self._positions[-1]

    @property
    def fault(self) -> str:
        """Why the position could not arise in a game, if it could not."""
        try:
            self.view()
        except InvalidInputError as error:
            return str(error)
        return ""

    def view(self) -> View:
        return self.game.view_from(self.position, self.seat)

    def add(self, edit: str) -> None:
        require(len(self.edits) < _MOST_EDITS, "", f"A position takes at most {_MOST_EDITS} edits")
        self._positions.append(apply_edit(self.game, self.position, edit))
        self.edits.append(edit)

    def undo(self) -> None:
        require(self.edits, "", "There is no edit to take back")
        del self._positions[-1], self.edits[-1]

    def over(self, moment: Snapshot) -> Any:
        """Those of the edits that fit, made to the same moment with more secrets or fewer."""
        position = self._start(moment)
        for edit in self.edits:
            with suppress(InvalidInputError):
                position = apply_edit(self.game, position, edit)
        return position

    def _start(self, moment: Snapshot) -> Any:
        return empty_draft(self.game) if self.is_bare else moment.to_position()
