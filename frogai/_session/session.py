"""A game in progress: who moves next, what can be taken back, and where it is kept."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from frogai._base.errors import InvalidInputError, require
from frogai._base.seeds import derive_seed
from frogai._model.internals import data_of, engine_of
from frogai._model.state import CHANCE, Move, Snapshot, View
from frogai._model.words import seat_name
from frogai._players.player import Turn
from frogai._session.draft import Draft
from frogai._session.journal import Journal, Step
from frogai._session.saving import SaveFile
from frogai._session.seating import PASS, Seating

_SEED_BITS = 31  # as in a ladder, a bot's seed fits any language's integer
_OCCURRENCES = 3
_IDLE_STEPS = 60  # which are 30 turns, of all seats together


class Prospect(NamedTuple):
    """A moment that the game reaches if rivals pass, with the moves that go without saying."""

    implied: list[Move]
    moment: Snapshot


class Session:
    """Whoever drives it makes the moves that need nobody, until it `waits` for people or ends."""

    def __init__(self, journal: Journal, seating: Seating, file: SaveFile | None = None) -> None:
        self.journal = journal
        self.seating = seating
        self.file = file or SaveFile(journal.now.game.name, None)
        self.hinted: list[Move] = []  # what is left of the last hint's turn
        self._has_begun = False  # whether there is more to lose than a deal

    @property
    def view(self) -> View:
        """All that the people may see now."""
        return self.journal.now.view(self.seating.watcher(self.journal.now))

    @property
    def options(self) -> list[Move]:
        return [] if self.is_over else self.seating.options(self.journal.now)

    @property
    def interjections(self) -> list[Move]:
        return [] if self.is_over else self.seating.interjections(self.journal.now)

    @property
    def ending(self) -> str:
        """How the people ended the game before the rules did, if they did."""
        journal = self.journal
        if journal.resigned is not None:
            return f"{seat_name(journal.now.game, journal.resigned)} resigned"
        return "a draw was agreed" if journal.agreed_draw else ""

    @property
    def is_over(self) -> bool:
        return self.journal.now.is_over or bool(self.ending)

    @property
    def waits(self) -> bool:
        """Whether the next move must come from people."""
        return not self.is_over and self.seating.is_entered(self.journal.now)

    @property
    def offers_draw(self) -> bool:
        """Whether the game is going round in circles, by the history that its position keeps."""
        now = self.journal.now
        is_idle = len(getattr(now.to_position(), "history", ())) >= _IDLE_STEPS
        is_repeated = engine_of(now.game).occurrences_of(data_of(now)) >= _OCCURRENCES
        return self.waits and (is_idle or is_repeated)

    @property
    def search_seed(self) -> int:
        return derive_seed(self.journal.seed, len(self.journal.steps)) >> (64 - _SEED_BITS)

    # ---- Moves

    def bot_search(self) -> Callable[[], Turn] | None:
        """The search for the next moves, if a bot has a choice. Any thread may run it."""
        now = self.journal.now
        if now.player not in self.seating.bots or len(now.legal_moves()) == 1:
            return None
        return partial(self.seating.bots[now.player].turn, now.view(now.player), self.search_seed)

    def unasked_move(self) -> Move:
        """The next move, when neither people nor a bot choose it: luck, a forced move or a pass."""
        now = self.journal.now
        if now.player in self.seating.bots:
            return now.legal_moves()[0]
        if now.player == CHANCE and not self.seating.outcomes_are_entered:
            return self.journal.next_outcome()
        options = self.options
        return next((move for move in options if move.text == PASS), options[0])

    def prospects(self) -> list[Prospect]:
        """The present, and each moment with a choice that rivals' passes lead to from it."""
        seating, moment = self.seating, self.journal.now.copy()
        implied: list[Move] = []
        found = [Prospect([], moment.copy())]
        while move := seating.rivals_pass(moment):
            while move:
                implied.append(move)
                moment.apply(move)
                options = seating.options(moment) if seating.is_for_people(moment) else []
                move = options[0] if len(options) == 1 else None
            found.append(Prospect(implied.copy(), moment.copy()))
        return found

    def play(self, move: Move) -> None:
        self.journal.play(move)
        self.hinted = self.hinted[1:] if self.hinted[:1] == [move] else []

    def choose(self, *moves: Move) -> None:
        """Plays moves that people chose."""
        for move in moves:
            self.play(move)
        self._has_begun = True

    def undo(self) -> list[Step]:
        """Takes back the people's last choice and all that followed, and returns those steps."""
        journal = self.journal
        if self.ending:
            journal.resigned, journal.agreed_draw = None, False
            return []
        count = self.last_choice()
        if count is None:
            raise InvalidInputError("", "There is nothing to take back")
        self.hinted = []
        self._has_begun = True
        return journal.rewind(count)

    def last_choice(self) -> int | None:
        """How many steps come before it. The rivals' passes that led up to it count as its own."""
        found = None
        for index, step in reversed(list(enumerate(self.journal.steps))):
            if step.is_correction:
                return index if found is None else found
            if self.seating.is_entered(step.before):
                is_implied = step.move.text == PASS and self.seating.rivals_pass(step.before)
                if found is not None and not is_implied:
                    break
                found = index
            elif found is not None and not self.seating.is_for_people(step.before):
                break
        return found

    # ---- What the rules have no move for

    def resign(self, seat: int) -> None:
        self._require_unfinished()
        is_theirs = seat not in self.seating.bots or self.seating.outcomes_are_entered
        require(is_theirs, "", "A bot does not resign")
        self.journal.resigned = seat
        self.hinted = []
        self._has_begun = True

    def agree_draw(self) -> None:
        """People may agree one whenever they like. Bots accept only in a deadlock."""
        self._require_unfinished()
        require(self.journal.now.game.players > 1, "", "There is nobody to agree a draw with")
        cause = "A bot takes a draw only when a position has come up three times, or nobody gets on"
        require(not self.seating.bots or self.offers_draw, "", cause)
        self.journal.agreed_draw = self._has_begun = True
        self.hinted = []

    def correct(self, draft: Draft) -> None:
        """Goes on from a draft. If it has a fault, raises that and changes nothing."""
        view = draft.view()
        is_dealt = not self.seating.outcomes_are_entered
        self.journal.correct(self._with_secrets(draft, view) if is_dealt else view)
        self.journal.resigned, self.journal.agreed_draw = None, False
        self.hinted = []
        self._has_begun = True

    def _with_secrets(self, draft: Draft, view: View) -> Snapshot:
        """The others keep their secrets if those still fit, and are otherwise dealt new ones."""
        with suppress(InvalidInputError):
            state = view.game.state_from(draft.over(self.journal.now))
            if state.view(view.seat) == view:
                return state
        return view.sample(self.search_seed)

    def _require_unfinished(self) -> None:
        require(not self.is_over, "", "The game is over")

    # ---- Saving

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
