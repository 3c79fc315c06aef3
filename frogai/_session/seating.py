"""Who makes each move, and what the people at the screen may see."""

from collections.abc import Mapping

from frogai._model.internals import adapter_of, data_of, move_of
from frogai._model.state import CHANCE, Move, Snapshot
from frogai._players.player import Patience, Player

# Nobody wins on time here, and a laptop may sleep in the middle of a search.
PATIENCE = Patience(grace=3600, timeout=3600)
PASS = "pass"  # the text of a move that declines to act, in every game that has one


class Seating:
    outcomes_are_entered: bool

    def __init__(self, bots: Mapping[int, Player], people: list[int]) -> None:
        self.bots = bots
        self.people = people  # the seats whose secrets the screen may show

    def watcher(self, moment: Snapshot) -> int:
        """The seat from whose side of the table the screen shows a moment."""
        return moment.player if moment.player in self.people else self.people[0]

    def options(self, moment: Snapshot) -> list[Move]:
        """The moves that the watcher can tell apart. A secret move has one option, its mask."""
        seat = self.watcher(moment)
        return list(dict.fromkeys(moment.observe(move, seat) for move in moment.legal_moves()))

    def is_for_people(self, moment: Snapshot) -> bool:
        """Whether the next move is neither a bot's nor the dealer's."""
        if moment.player == CHANCE:
            return self.outcomes_are_entered
        return moment.player not in self.bots

    def is_entered(self, moment: Snapshot) -> bool:
        """Whether people must be asked for the next move."""
        return self.is_for_people(moment) and len(self.options(moment)) > 1

    def rivals_pass(self, moment: Snapshot) -> Move | None:
        """The pass that need not be entered, since whatever is entered next implies it."""
        if moment.player in (CHANCE, self.watcher(moment)) or not self.is_for_people(moment):
            return None
        return next((move for move in moment.legal_moves() if move.text == PASS), None)

    def interjections(self, moment: Snapshot) -> list[Move]:
        """The moves that people may report out of turn."""
        codes = adapter_of(moment.game).interjections(data_of(moment))
        return [move_of(moment.game, code) for code in codes if self.outcomes_are_entered]


class OnScreen(Seating):
    """The engine deals, and people take the seats that have no bot."""

    outcomes_are_entered = False


class AtTable(Seating):
    """The game is played with the real box, and the engine knows only what one seat does."""

    outcomes_are_entered = True

    def __init__(self, bots: Mapping[int, Player], seat: int) -> None:
        super().__init__(bots, [seat])
