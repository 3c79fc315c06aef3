"""What a page can ask for. Each call takes the fields of a request, and returns plain data."""

import asyncio
from collections.abc import Awaitable, Callable

from frogai._base.errors import IllegalMoveError, in_file, require, within
from frogai._base.messages import whole_number
from frogai._board import forms
from frogai._board.actions import ACTIONS
from frogai._board.analyst import Analyst
from frogai._board.arrangement import PERSON, Arrangement, Mode
from frogai._board.fields import Fields
from frogai._board.library import Library
from frogai._board.offers import board
from frogai._board.reviewer import Reviewer
from frogai._board.scene import scene
from frogai._board.uploads import uploaded_game
from frogai._board.viewpoint import Cursor
from frogai._model import registry
from frogai._model.game import Game
from frogai._model.internals import data_of, find_move
from frogai._model.records import Record
from frogai._model.state import State

_LONGEST_WAIT = 25  # seconds

Call = Callable[[Fields], Awaitable[object]]


class Calls:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._analyst = Analyst()
        self._reviewer = Reviewer()
        self.by_name: dict[str, Call] = {
            "home": self._home,
            "form": self._form,
            "components": self._save_components,
            "start": self._start,
            "branch": self._branch,
            "scene": self._scene,
            "wait": self._wait,
            "act": self._act,
            "preview": self._preview,
            "hint": lambda fields: self._analyst.hint(self._cursor(fields)),
            "review": lambda fields: self._reviewer.review(self._cursor(fields)),
            "verdict": lambda fields: self._reviewer.verdict(
                self._cursor(fields), reveals=fields.flag("reveal")
            ),
        }

    def close(self) -> None:
        self._library.close()

    def _cursor(self, fields: Fields) -> Cursor:
        return Cursor.read(self._library.find(fields.get("id", str)), fields)

    # ---- Starting

    async def _home(self, fields: Fields) -> object:
        library = self._library
        return {
            "games": forms.catalogue(),
            "saved": library.listing(),
            "folder": str(library.folder),
        }

    async def _form(self, fields: Fields) -> object:
        """Until a page gives components, they are the ones that the owner last saved."""
        usual = self._library.usual_components(registry.canonical_name(fields.get("game", str)))
        return forms.form(forms.chosen_game(fields, None if "components" in fields else usual))

    async def _save_components(self, fields: Fields) -> object:
        name = forms.chosen_game(fields).name
        text = self._library.save_components(name, forms.nested(fields.get("components", dict)))
        return {"file": str(self._library.components_path(name)), "text": text}

    async def _start(self, fields: Fields) -> object:
        game = forms.chosen_game(fields)
        start = fields.one_of("start", ["new", "layout", "position"], "new")
        arrangement = self._arrangement(game, fields)
        match = self._library.add(Record(game.new_state()), arrangement)
        if start == "layout":
            match.deal_layout()
        elif start == "position":
            match.begin_draft(arrangement.seats[0], is_bare=True)
        match.settle()
        return {"id": match.id}

    async def _branch(self, fields: Fields) -> object:
        """Starts a game from a moment of another, perhaps with its first moves."""
        cursor = self._cursor(fields)
        cursor.viewpoint.require_uncovered()
        start = self._world(cursor)
        arrangement = self._arrangement(start.game, fields)
        arrangement.parent, arrangement.parent_at = cursor.match.id, cursor.at
        if arrangement.mode == Mode.RETRY:
            require(cursor.viewpoint.movers_view(start), "", "There is no turn here to retry")
            arrangement.seats = [start.player]
        record, moment = Record(start), start.copy()
        for text in fields.items("moves", str):
            record.moves.append(find_move(moment, text))
            moment.apply(record.moves[-1])
        match = self._library.add(record, arrangement)
        match.settle()
        return {"id": match.id}

    def _world(self, cursor: Cursor) -> State:
        """A branch shows other seats' cards, so those that the page may not see are guessed."""
        moment = cursor.moment
        if cursor.follows:
            return State(moment.game, data_of(moment))
        return moment.view(cursor.viewpoint.seat).sample(self._library.fresh_seed())

    def _arrangement(self, game: Game, fields: Fields) -> Arrangement:
        mode = Mode(fields.one_of("mode", [mode for mode in Mode if mode != Mode.RECORD]))
        levels, seats = [PERSON] * game.players, list(range(game.players))
        if mode == Mode.PLAY:
            levels = fields.items("levels", int)
            seats = [seat for seat, level in enumerate(levels) if level == PERSON]
        elif mode == Mode.TABLE:
            seats = [fields.whole("engine_seat", 0, game.players - 1)]
            levels[seats[0]] = fields.get("level", int, PERSON)
        hides_cards = mode == Mode.TABLE and any(levels) and fields.flag("hides_cards")
        return Arrangement(mode, levels, seats, self._library.fresh_seed(), hides_cards)

    async def open_file(self, fields: Fields, contents: bytes) -> object:
        name = fields.get("name", str)
        with within("game"):
            number = whole_number(fields.get("game", str, "1"), 1, 2**31 - 1)
        with in_file(name):
            names, record = await asyncio.to_thread(uploaded_game, name, contents, number)
        return {"id": self._library.add_record(record, names).id}

    # ---- A match

    async def _scene(self, fields: Fields) -> object:
        return scene(self._cursor(fields))

    async def _wait(self, fields: Fields) -> object:
        """Answers as soon as a match is not at the given version."""
        match = self._library.find(fields.get("id", str))
        await match.change_from(fields.get("version", str), _LONGEST_WAIT)
        return {"version": match.version}

    async def _act(self, fields: Fields) -> object:
        """Returns the scene just after the action, from which a page plays back what followed."""
        action = ACTIONS[fields.one_of("action", ACTIONS)]
        cursor = self._cursor(fields)
        with cursor.match.changing() as session:
            action(cursor, fields)
            at = len(session.journal.steps)
        is_dealt = not session.seating.outcomes_are_entered
        return scene(Cursor.read(cursor.match, fields.replace(at=at if is_dealt else None)))

    async def _preview(self, fields: Fields) -> object:
        """The picture with a line drawn on it, or none if the game has since left that line."""
        try:
            return {"svg": board(self._cursor(fields), line=fields.items("line", str))["svg"]}
        except IllegalMoveError:
            return {"svg": ""}
