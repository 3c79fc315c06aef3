"""A game in progress: who moves next, what can be taken back, and where it is kept."""

from collections.abc import Callable
from functools import partial

from frogai._base.errors import InvalidInputError, require
from frogai._base.seeds import derive_seed
from frogai._model.state import CHANCE, Move, View
from frogai._players.player import Turn
from frogai._session.journal import Journal, Step
from frogai._session.saving import SaveFile
from frogai._session.seating import Seating

_SEED_BITS = 31  # as in a ladder, a bot's seed fits any language's integer


class Session:
    """Whoever drives it makes the moves that need nobody, until it `waits` for people or ends."""

    def __init__(self, journal: Journal, seating: Seating, file: SaveFile) -> None:
        self.journal = journal
        self.seating = seating
        self.file = file
        self.hinted: list[Move] = []  # what is left of the last hint's turn
        self._has_begun = False  # whether there is more to lose than a deal

    @property
    def view(self) -> View:
        """All that the people may see now."""
        return self.journal.now.view(self.seating.watcher(self.journal.now))

    @property
    def options(self) -> list[Move]:
        return self.seating.options(self.journal.now)

    @property
    def is_over(self) -> bool:
        return self.journal.now.is_over

    @property
    def waits(self) -> bool:
        """Whether the next move must come from people."""
        return not self.is_over and self.seating.is_entered(self.journal.now)

    @property
    def search_seed(self) -> int:
        return derive_seed(self.journal.seed, len(self.journal.steps)) >> (64 - _SEED_BITS)

    def bot_search(self) -> Callable[[], Turn] | None:
        """The search for the next moves, if a bot has a choice. Any thread may run it."""
        now = self.journal.now
        if now.player not in self.seating.bots or len(now.legal_moves()) == 1:
            return None
        return partial(self.seating.bots[now.player].turn, now.view(now.player), self.search_seed)

    def unasked_move(self) -> Move:
        """The next move, when neither people nor a bot choose it: luck, or a forced move."""
        now = self.journal.now
        if now.player in self.seating.bots:
            return now.legal_moves()[0]
        if now.player == CHANCE and not self.seating.outcomes_are_entered:
            return self.journal.next_outcome()
        return self.options[0]

    def play(self, move: Move) -> None:
        self.journal.play(move)
        self.hinted = self.hinted[1:] if self.hinted[:1] == [move] else []

    def choose(self, move: Move) -> None:
        """Plays a move that people chose."""
        self.play(move)
        self._has_begun = True

    def undo(self) -> list[Step]:
        """Takes back the people's last choice and all that followed, and returns those steps."""
        undone = self.journal.rewind(self.seating.is_entered)
        require(undone, "", "There is nothing to take back")
        self.hinted = []
        self._has_begun = True
        return undone

    def keep(self) -> str:
        """Saves the game. Returns a warning if it had to go to another place than its own."""
        if not self._has_begun and not self.file.path:
            return ""
        record = self.journal.record
        try:
            self.file.write(record)
        except InvalidInputError as error:
            return f"{error}. Saving to {self.file.rescue(record)} instead."
        return ""
