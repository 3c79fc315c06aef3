"""A session in the terminal: what happened is told, and the next move is asked for."""

import difflib
from collections import deque
from collections.abc import Callable

from frogai._analysis.hint import Hint
from frogai._base.documents import typed_path
from frogai._base.errors import FrogaiError, IllegalMoveError, quote, require
from frogai._model.state import CHANCE, View
from frogai._model.words import narrate, payoff_name, payoff_text, seat_name
from frogai._session.session import Session
from frogai._terminal import news
from frogai._terminal.menu import Menu
from frogai._terminal.screen import Screen, sentence

_LONGEST_LINE = 10_000  # characters
_LIKENESS = 0.45  # of a near miss, which may have left out half of the words

Adviser = Callable[[View, int], Hint]


class Dialogue:
    """With `advises`, the hint for the watcher's seat is shown without being asked for."""

    def __init__(
        self, session: Session, screen: Screen, adviser: Adviser, *, advises: bool = False
    ) -> None:
        self._session = session
        self._screen = screen
        self._adviser = adviser
        self._advises = advises
        self._told = len(session.journal.steps)  # how many steps the people know of
        self._typed: deque[str] = deque()
        self._is_shown = self._is_drawn = self._is_leaving = False
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "ok": self._follow_hint,
            "undo": self._undo,
            "moves": lambda: screen.entries(session.view, self._menu.entries),
            "board": lambda: screen.board(session.view),
            "save": lambda: self._save(""),
            "help": screen.help,
            "?": screen.help,
            "quit": self._leave,
            "exit": self._leave,
        }

    @property
    def _menu(self) -> Menu:
        return Menu(self._session.options)

    def run(self) -> None:
        """Plays until the people leave. However that happens, the game is saved."""
        try:
            while not self._is_leaving:
                self._advance()
                if self._session.is_over and not self._session.seating.outcomes_are_entered:
                    self._show()
                    return
                self._obey(self._next_entry())
        except EOFError:
            self._screen.say("")
        finally:
            self._keep()

    def _advance(self) -> None:
        session = self._session
        while not session.is_over and not session.waits:
            now = session.journal.now
            if search := session.bot_search():
                with self._screen.thinking(seat_name(now.game, now.player)):
                    moves = search().moves
            else:
                moves = [session.unasked_move()]
                # A forced move may be typed all the same, and must not pass for the next one.
                is_theirs = session.seating.is_for_people(now)
                if is_theirs and self._typed and self._menu.exactly(self._typed[0]):
                    self._typed.popleft()
            for move in moves:
                session.play(move)
            self._is_shown = False

    # ---- Asking

    def _next_entry(self) -> str:
        while not self._typed:
            self._keep()
            if not self._is_shown:
                self._show()
            view = self._session.view
            name = "undo or quit" if self._session.is_over else seat_name(view.game, view.player)
            line = self._screen.ask(f"{name}> ")
            if len(line) > _LONGEST_LINE:
                self._screen.refuse(f"A line may have at most {_LONGEST_LINE} characters.")
            else:
                self._typed += filter(None, map(str.strip, line.lstrip("\ufeff").split(";")))
        return self._typed.popleft()

    def _show(self) -> None:
        """The board comes first, since a tall one would push all else off the screen."""
        session, view = self._session, self._session.view
        steps = session.journal.steps[self._told :]
        players = {view.player, *(step.before.player for step in steps)}
        if players != {CHANCE} or not self._is_drawn:
            self._screen.board(view)
        self._is_shown = self._is_drawn = True
        news.tell(self._screen, session.seating, steps)
        self._told = len(session.journal.steps)
        self._screen.heading(sentence(view.situation))
        if not view.is_over:
            self._screen.menu(view, self._menu.entries)
        if view.player == view.seat and (self._advises or session.hinted):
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
            self._session.choose(found[0].move)
            self._is_shown = False
            return
        self._screen.matches(self._session.view, found)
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
        session, view = self._session, self._session.view
        name = seat_name(view.game, view.seat)
        require(view.player == view.seat, "", f"Hints are for {name}, and now {view.situation}")
        if session.hinted:
            self._screen.heading("The rest of the hint. Type ok to play it.")
        else:
            with self._screen.thinking("The engine"):
                hint = self._adviser(view, session.search_seed)
            session.hinted = list(hint.turn)
            worth = f"{payoff_name(view.game)} {payoff_text(view.game, hint.value)}"
            self._screen.heading(f"Hint, with {worth}. Type ok to play it.")
        self._screen.lines(narrate(view, session.hinted), "green")

    def _follow_hint(self) -> None:
        require(self._session.hinted, "", "There is no hint to play: type hint first")
        for move in self._session.hinted:
            self._session.choose(move)
        self._is_shown = False

    def _undo(self) -> None:
        undone = self._session.undo()
        self._screen.heading("Taken back, last first:")
        self._screen.lines(news.line_of(self._session.seating, step) for step in reversed(undone))
        self._told = min(self._told, len(self._session.journal.steps))
        self._is_shown = False

    def _save(self, name: str) -> None:
        record, file = self._session.journal.record, self._session.file
        require(name.isprintable(), "", f"{quote(name)} cannot name a file")
        target = typed_path(name.strip("'\""))
        path = file.move_to(target, record) if name else file.write(record)
        self._screen.say(f"Saved to {path}.")

    def _leave(self) -> None:
        if not self._is_shown:
            self._show()
        self._is_leaving = True

    def _keep(self) -> None:
        if warning := self._session.keep():
            self._screen.refuse(warning)
