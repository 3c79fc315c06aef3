"""A session in the terminal: what happened is told, and the next move is asked for."""

import difflib
from collections import deque
from collections.abc import Callable

from frogai._analysis.hint import Hint
from frogai._base.documents import typed_path
from frogai._base.errors import FrogaiError, IllegalMoveError, quote, require
from frogai._model.narrator import sentence
from frogai._model.pictures import card_text, edit_forms
from frogai._model.state import CHANCE, View
from frogai._model.words import Line, find_seats, narrate, payoff_name, payoff_text, seat_name
from frogai._rpc.spectators import spectators_view
from frogai._session.draft import Draft
from frogai._session.journal import Step
from frogai._session.session import Session
from frogai._terminal import news
from frogai._terminal.menu import Menu
from frogai._terminal.onlookers import Onlookers
from frogai._terminal.scoreboard import scoreboard
from frogai._terminal.screen import Screen

_LONGEST_LINE = 10_000  # characters
_LIKENESS = 0.45  # of a near miss, which may have left out half of the words
_LEAVING = ("quit", "exit")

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
        self._onlookers = Onlookers(session.seating.people, len(session.journal.steps))
        self._typed: deque[str] = deque()
        self._draft: Draft | None = None  # while edits have not yet made a legal position
        self._is_shown = self._is_drawn = self._is_leaving = False
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "ok": lambda: self._correct(self._draft) if self._draft else self._follow_hint(),
            "undo": self._undo,
            "moves": lambda: screen.entries(session.view, self._menu.entries),
            "board": lambda: screen.board(session.view),
            "score": lambda: screen.block(scoreboard(session.view, is_ranked=False)),
            "rules": lambda: screen.page(session.view.game.how_to_play),
            "help": self._help,
            "?": self._help,
            **dict.fromkeys(_LEAVING, self._leave),
        }
        # These take the rest of the entry, and give way to a move that begins with their word.
        self._verbs: dict[str, Callable[[str], None]] = {
            "save": self._save,
            "card": self._show_card,
            "edit": self._edit,
            "resign": self._resign,
            "draw": self._agree_draw,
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
                    self._cover()
                    self._show()
                    return
                self._obey(self._next_entry())
        except EOFError:
            self._screen.say("")
        finally:
            self._cover()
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
        now, seat = self._session.journal.now, self._session.view.seat
        if self._onlookers.must_hand_over(now, seat):
            self._hand_over(seat)
        self._onlookers.show(now, seat)
        while not self._typed:
            self._keep()
            if not self._is_shown:
                self._show()
            view = self._session.view
            name = "undo or quit" if self._session.is_over else seat_name(view.game, view.player)
            line = self._screen.ask(f"{'edit' if self._draft else name}> ")
            if len(line) > _LONGEST_LINE:
                self._screen.refuse(f"A line may have at most {_LONGEST_LINE} characters.")
            else:
                self._typed += filter(None, map(str.strip, line.lstrip("\ufeff").split(";")))
        return self._typed.popleft()

    def _cover(self) -> None:
        """Makes the screen fit for everybody to see."""
        if self._onlookers.see_a_secret:
            self._screen.wipe()
        self._onlookers.hand_to(None)

    def _hand_over(self, seat: int) -> None:
        """It takes a name, since the last person's stray Enter must not uncover anything."""
        self._cover()
        self._keep()
        if self._typed:
            self._screen.refuse("The rest of the line was not played.")
            self._typed.clear()
        name, answer = seat_name(self._session.view.game, seat), ""
        self._screen.heading(f"Pass the screen to {name}.")
        while answer != name:
            answer = self._screen.ask(f"Type {name} when nobody else is looking> ").strip().lower()
            if answer in _LEAVING:
                raise EOFError
        self._onlookers.hand_to(seat)
        self._is_shown = self._is_drawn = False

    def _show(self) -> None:
        """The board comes first, since a tall one would push all else off the screen."""
        session, view = self._session, self._session.view
        steps = self._news()
        players = {view.player, *(step.before.player for step in steps)}
        if session.is_over and self._onlookers.are_several:
            self._screen.board(spectators_view(view))
        elif players != {CHANCE} or not self._is_drawn:
            self._screen.board(view)
        self._is_shown = self._is_drawn = True
        news.tell(self._screen, session.seating, self._onlookers, steps)
        if session.is_over:
            journal = session.journal
            is_ranked = not journal.agreed_draw
            self._screen.block(scoreboard(view, resigned=journal.resigned, is_ranked=is_ranked))
        self._screen.heading(sentence(session.ending or view.situation))
        if session.is_over:
            return
        self._screen.menu(view, self._menu.entries)
        if session.offers_draw:
            self._screen.say("This position keeps recurring. Type draw to agree a draw.", "yellow")
        if view.player == view.seat and (self._advises or session.hinted):
            self._hint()

    def _news(self) -> list[Step]:
        steps = self._session.journal.steps
        return steps[self._onlookers.catch_up(len(steps)) :]

    def _obey(self, entry: str) -> None:
        word, _, rest = entry.partition(" ")
        try:
            if command := self._commands.get(entry.lower()):
                command()
            elif not self._draft and (self._choose(entry) or self._interject(entry)):
                return
            elif verb := self._verbs.get(word.lower()):
                verb(rest.strip())
            elif self._draft or self._is_edit(entry):
                self._edit(entry)
            else:
                raise self._unknown(entry)
        except FrogaiError as error:
            self._screen.refuse(f"{error}.")
            self._drop_typed()

    def _choose(self, entry: str) -> bool:
        """Plays the move that is meant, or lists those that may be. False if there are none."""
        session = self._session
        prospects = [] if session.is_over else session.prospects()
        for implied, moment in prospects[:1] if entry.isdecimal() else prospects:
            if not session.seating.is_for_people(moment):
                break
            found = Menu(session.seating.options(moment)).matching(entry)
            if len(found) == 1:
                session.choose(*implied, found[0].move)
                self._is_shown = False
            elif found:
                for move in implied:  # so that the numbers in the list hold
                    session.choose(move)
                self._screen.matches(session.view, found)
                self._drop_typed()
            if found:
                return True
        return False

    def _interject(self, entry: str) -> bool:
        """The same for the moves that a table may report out of turn, which have no numbers."""
        session = self._session
        found = [] if entry.isdecimal() else Menu(session.interjections).matching(entry)
        if len(found) == 1:
            session.choose(found[0].move)
            self._is_shown = False
        elif found:
            self._screen.lines(
                Line("", move.text, session.view.describe(move)) for _, move in found
            )
            self._drop_typed()
        return bool(found)

    def _unknown(self, entry: str) -> IllegalMoveError:
        texts = [*(move.text for _, move in self._menu.entries), *self._commands, *self._verbs]
        nearest = difflib.get_close_matches(entry.lower(), texts, 1, _LIKENESS)
        advice = f"the nearest is {nearest[0]!r}" if nearest else "type moves or help"
        return IllegalMoveError("", f"{quote(entry)} is not a move here: {advice}")

    def _drop_typed(self) -> None:
        if self._typed:
            self._screen.refuse(f"Not played: {quote('; '.join(self._typed))}.")
            self._typed.clear()

    # ---- Commands

    def _help(self) -> None:
        self._screen.help()
        if moves := self._session.interjections:
            self._screen.say(f"What is done out of turn can be typed at any time: '{moves[0]}'.")

    def _hint(self) -> None:
        session, view = self._session, self._session.view
        name, now = seat_name(view.game, view.seat), session.ending or view.situation
        is_due = view.player == view.seat and not session.is_over
        require(is_due, "", f"Hints are for {name}, and now {now}")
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
        self._session.choose(*self._session.hinted)
        self._is_shown = False

    def _undo(self) -> None:
        session = self._session
        if self._draft:
            self._draft = None
            self._screen.heading("The edits are taken back.")
        elif undone := session.undo():
            self._screen.heading("Taken back, last first:")
            self._screen.lines(news.recap(self._onlookers, step) for step in reversed(undone))
        self._onlookers.forget(len(session.journal.steps))
        self._is_shown = False

    def _show_card(self, name: str) -> None:
        require(name, "", "Say which: card NAME")
        for line in card_text(self._session.view.game, name).splitlines():
            self._screen.say(line)

    def _is_edit(self, entry: str) -> bool:
        verbs = {form.split()[0] for form in edit_forms(self._session.view.game)}
        return entry.split()[0].lower() in {*verbs, "edit"}

    def _edit(self, text: str) -> None:
        """Edits that follow one another on a line are judged together."""
        view = self._session.view
        if not text:
            forms = edit_forms(view.game)
            require(forms, "", "This game has no edits")
            self._screen.lines(Line("", form, "") for form in forms)
            return
        draft = self._draft or Draft(view)
        draft.add(text)
        self._draft = draft
        if not self._typed or not self._is_edit(self._typed[0]):
            self._correct(draft)

    def _correct(self, draft: Draft) -> None:
        session = self._session
        require(not draft.fault, "", f"{draft.fault}. Go on editing, or type undo")
        news.tell(self._screen, session.seating, self._onlookers, self._news())
        session.correct(draft)
        self._screen.heading(news.CORRECTED)
        self._onlookers.catch_up(len(session.journal.steps))
        self._draft, self._is_shown, self._is_drawn = None, False, False

    def _resign(self, name: str) -> None:
        view = self._session.view
        mover = view.player if view.player >= 0 else view.seat
        (seat,) = find_seats(view.game, [name]) if name else [mover]
        self._session.resign(seat)
        self._is_shown = False

    def _agree_draw(self, rest: str) -> None:
        if rest:
            raise self._unknown(f"draw {rest}")
        self._session.agree_draw()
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
