"""One sitting at a game: moves that need nobody are made, and the rest are asked for."""

import difflib
from collections import deque
from collections.abc import Callable

from frogai._analysis.hint import Hint
from frogai._base.documents import typed_path
from frogai._base.errors import FrogaiError, IllegalMoveError, InvalidInputError, quote, require
from frogai._base.seeds import derive_seed
from frogai._model.state import CHANCE, Move, View
from frogai._model.words import narrate, payoff_name, payoff_text, seat_name
from frogai._session.journal import Journal
from frogai._session.saving import SaveFile
from frogai._session.seating import Seating
from frogai._terminal import news
from frogai._terminal.menu import Menu
from frogai._terminal.screen import Screen, sentence

_LONGEST_LINE = 10_000  # characters
_SEED_BITS = 31  # as in a ladder, a bot's seed fits any language's integer
_LIKENESS = 0.45  # of a near miss, which may have left out half of the words

Adviser = Callable[[View, int], Hint]


def search_seed(journal: Journal) -> int:
    return derive_seed(journal.seed, len(journal.steps)) >> (64 - _SEED_BITS)


class Sitting:
    """With `advises`, the hint for the watcher's seat is shown without being asked for."""

    def __init__(
        self,
        journal: Journal,
        seating: Seating,
        screen: Screen,
        file: SaveFile,
        adviser: Adviser,
        *,
        advises: bool = False,
    ) -> None:
        self._journal = journal
        self._seating = seating
        self._screen = screen
        self._file = file
        self._adviser = adviser
        self._advises = advises
        self._has_begun = False  # whether people have made or taken back a move
        self._told = len(journal.steps)  # how many steps the people know of
        self._typed: deque[str] = deque()
        self._hinted: list[Move] = []  # what is left of the last hint's turn
        self._is_shown = self._is_drawn = self._is_leaving = False
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "ok": self._follow_hint,
            "undo": self._undo,
            "moves": lambda: screen.entries(self._view, self._menu.entries),
            "board": lambda: screen.board(self._view),
            "save": lambda: self._save(""),
            "help": screen.help,
            "?": screen.help,
            "quit": self._leave,
            "exit": self._leave,
        }

    @property
    def _view(self) -> View:
        return self._journal.now.view(self._seating.watcher(self._journal.now))

    @property
    def _menu(self) -> Menu:
        return Menu(self._seating.options(self._journal.now))

    def run(self) -> None:
        """Plays until the people leave. However that happens, the game is saved."""
        try:
            while not self._is_leaving:
                self._advance()
                if self._journal.now.is_over and not self._seating.outcomes_are_typed:
                    self._show()
                    return
                self._obey(self._next_entry())
        except EOFError:
            self._screen.say("")
        finally:
            self._keep()

    # ---- Moves that need nobody

    def _advance(self) -> None:
        journal, seating = self._journal, self._seating
        while not journal.now.is_over and not seating.is_typed(journal.now):
            if journal.now.player in seating.bots:
                self._play_bot(journal.now.player)
            elif journal.now.player == CHANCE and not seating.outcomes_are_typed:
                self._play(journal.next_outcome())
            else:
                # A forced move may be typed all the same, and must not pass for the next one.
                if self._typed and self._menu.exactly(self._typed[0]):
                    self._typed.popleft()
                self._play(seating.options(journal.now)[0])

    def _play_bot(self, seat: int) -> None:
        now = self._journal.now
        moves = now.legal_moves()
        if len(moves) > 1:
            with self._screen.thinking(seat_name(now.game, seat)):
                bot = self._seating.bots[seat]
                moves = bot.turn(now.view(seat), search_seed(self._journal)).moves
        for move in moves:
            self._play(move)

    def _play(self, move: Move) -> None:
        self._journal.play(move)
        self._hinted = self._hinted[1:] if self._hinted[:1] == [move] else []
        self._is_shown = False

    # ---- Asking

    def _next_entry(self) -> str:
        while not self._typed:
            self._keep()
            if not self._is_shown:
                self._show()
            now = self._journal.now
            name = "undo or quit" if now.is_over else seat_name(now.game, now.player)
            line = self._screen.ask(f"{name}> ")
            if len(line) > _LONGEST_LINE:
                self._screen.refuse(f"A line may have at most {_LONGEST_LINE} characters.")
            else:
                self._typed += filter(None, map(str.strip, line.lstrip("\ufeff").split(";")))
        return self._typed.popleft()

    def _show(self) -> None:
        """The board comes first, since a tall one would push all else off the screen."""
        view = self._view
        steps = self._journal.steps[self._told :]
        players = {view.player, *(step.before.player for step in steps)}
        if players != {CHANCE} or not self._is_drawn:
            self._screen.board(view)
        self._is_shown = self._is_drawn = True
        news.tell(self._screen, self._seating, steps)
        self._told = len(self._journal.steps)
        self._screen.heading(sentence(view.situation))
        if not view.is_over:
            self._screen.menu(view, self._menu.entries)
        if view.player == view.seat and (self._advises or self._hinted):
            self._hint()

    def _obey(self, entry: str) -> None:
        word, _, rest = entry.partition(" ")
        try:
            if command := self._commands.get(entry.lower()):
                command()
            elif word.lower() == "save":
                self._save(rest.strip())
            else:
                self._choose(entry)
        except FrogaiError as error:
            self._screen.refuse(f"{error}.")
            self._drop_typed()

    def _choose(self, entry: str) -> None:
        found = self._menu.matching(entry)
        if not found:
            raise self._unknown(entry)
        if len(found) == 1:
            self._has_begun = True
            self._play(found[0].move)
            return
        self._screen.matches(self._view, found)
        self._drop_typed()

    def _unknown(self, entry: str) -> IllegalMoveError:
        texts = [move.text for _, move in self._menu.entries]
        nearest = difflib.get_close_matches(entry.lower(), [*texts, *self._commands], 1, _LIKENESS)
        advice = f"the nearest is {nearest[0]!r}" if nearest else "type moves or help"
        return IllegalMoveError("", f"{quote(entry)} is not a move here: {advice}")

    def _drop_typed(self) -> None:
        if self._typed:
            self._screen.refuse(f"Not played: {quote('; '.join(self._typed))}.")
            self._typed.clear()

    # ---- Commands

    def _hint(self) -> None:
        view = self._view
        name = seat_name(view.game, view.seat)
        require(view.player == view.seat, "", f"Hints are for {name}, and now {view.situation}")
        if self._hinted:
            self._screen.heading("The rest of the hint. Type ok to play it.")
        else:
            with self._screen.thinking("The engine"):
                hint = self._adviser(view, search_seed(self._journal))
            self._hinted = list(hint.turn)
            worth = f"{payoff_name(view.game)} {payoff_text(view.game, hint.value)}"
            self._screen.heading(f"Hint, with {worth}. Type ok to play it.")
        self._screen.lines(narrate(view, self._hinted), "green")

    def _follow_hint(self) -> None:
        require(self._hinted, "", "There is no hint to play: type hint first")
        self._has_begun = True
        for move in self._hinted:
            self._play(move)

    def _undo(self) -> None:
        undone = self._journal.rewind(self._seating.is_typed)
        require(undone, "", "There is nothing to take back")
        self._screen.heading("Taken back, last first:")
        self._screen.lines(news.line_of(self._seating, step) for step in reversed(undone))
        self._told = min(self._told, len(self._journal.steps))
        self._hinted = []
        self._has_begun, self._is_shown = True, False

    def _save(self, name: str) -> None:
        record = self._journal.record
        require(name.isprintable(), "", f"{quote(name)} cannot name a file")
        target = typed_path(name.strip("'\""))
        path = self._file.move_to(target, record) if name else self._file.write(record)
        self._screen.say(f"Saved to {path}.")

    def _leave(self) -> None:
        if not self._is_shown:
            self._show()
        self._is_leaving = True

    def _keep(self) -> None:
        """Saves the game, once there is more to lose than a deal."""
        if not self._has_begun and not self._file.path:
            return
        record = self._journal.record
        try:
            self._file.write(record)
        except InvalidInputError as error:
            self._screen.refuse(f"{error}. Saving to {self._file.rescue(record)} instead.")
