"""What a page can ask for. Each call takes a request of its own type, and returns plain data."""

import asyncio
import json
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from pydantic import Field

from frogai._base.documents import write_atomically
from frogai._base.errors import IllegalMoveError, InvalidInputError
from frogai._board import files, forms
from frogai._board.actions import AnyAction
from frogai._board.analyst import Analyst
from frogai._board.arrangement import PERSON, Arrangement, Level, Mode
from frogai._board.library import Library
from frogai._board.match import Match
from frogai._board.offers import picture
from frogai._board.reviewer import Reviewer
from frogai._board.scene import scene
from frogai._board.viewpoint import Cursor, Looking, Request
from frogai._model import guide, registry
from frogai._model.game import Game, read_position
from frogai._model.pictures import draw
from frogai._model.records import Record, record_document
from frogai._model.words import printable

_LONGEST_WAIT = 5  # seconds, after which a page looks for another board's changes
_LONGEST_NAME = 80


class Listing(Request):
    words: str = ""
    count: int = Field(24, ge=1, le=10**6)


class Saved(Request):
    id: str


class Renaming(Saved):
    name: str = Field(max_length=_LONGEST_NAME)


class Deleting(Saved):
    is_deleted: bool


class Waiting(Saved):
    version: str


class Seats(Request):
    """Who plays a new game. A request that is sent again with the same `key` starts no second."""

    key: str = ""
    mode: Literal["play", "table", "analysis"]
    levels: list[Level] = Field(default_factory=list)
    engine_seat: int = 0
    level: Level = PERSON
    hides_cards: bool = False

    def arrangement(self, game: Game, seed: int) -> Arrangement:
        levels, seats = [PERSON] * game.players, list(range(game.players))
        if self.mode == "play":
            levels = self.levels
            seats = [seat for seat, level in enumerate(levels) if level == PERSON]
        elif self.mode == "table":
            levels = [self.level if seat == self.engine_seat else PERSON for seat in seats]
            seats = [self.engine_seat]
        hides = self.mode == "table" and any(levels) and self.hides_cards
        return Arrangement(
            mode=Mode(self.mode), levels=levels, seats=seats, seed=seed, hides_cards=hides
        )


class Starting(Seats, forms.Setup):
    start: Literal["new", "layout", "position"] = "new"


class Branching(Seats, Looking):
    pass


class Previewing(Looking):
    line: list[str]


class Judging(Looking):
    start: int  # the node before the turn
    reveal: bool = False


class Picking(Request):
    number: int = Field(ge=1, lt=2**31)


class Calls:
    """Each public coroutine is a call, apart from `upload`, whose request is a file."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._analyst = Analyst()
        self._reviewer = Reviewer()
        self._started: dict[str, str] = {}  # the game that each key began
        self._uploads = ExitStack()  # holds the temporary folder of a ladder's log

    def close(self) -> list[Path]:
        self._uploads.close()
        return self._library.close()

    def _cursor(self, looking: Looking) -> Cursor:
        return Cursor(self._library.find(looking.id), looking)

    # ---- The first screen

    async def home(self, request: Request) -> object:
        return {"games": forms.catalogue(), "folder": files.shown_name(str(self._library.folder))}

    async def saved(self, request: Listing) -> object:
        return self._library.listing(request.words, request.count)

    async def thumbnail(self, request: Saved) -> object:
        found = self._library.store.picture(request.id)
        if not found:
            raise InvalidInputError("", "There is no such game")
        name = json.loads(found[0])["game"]
        moment = read_position(name, registry.adapter_type(name).position_type.FromString(found[1]))
        drawing = draw(moment, narrow=True, apart=True, moves=())
        return {"svg": drawing.svg, "backdrop": drawing.backdrop}

    async def rename(self, request: Renaming) -> object:
        self._library.store.rename(request.id, printable(request.name).strip())
        return {}

    async def delete(self, request: Deleting) -> object:
        self._library.store.set_deleted(request.id, request.is_deleted)
        return {}

    async def export(self, request: Looking) -> object:
        """The game's own line, with no card that the page may not see."""
        cursor = self._cursor(request)
        record = cursor.own.record(cursor.match.session.journal.record)
        name = f"{cursor.match.name or cursor.match.game.name}.json"
        return {"name": name, "text": json.dumps(record_document(record), indent=1) + "\n"}

    async def guide(self, request: Saved | forms.Setup) -> object:
        game = (
            self._library.find(request.id).game if isinstance(request, Saved) else request.chosen()
        )
        return {"html": guide.page(game)}

    # ---- Starting

    async def form(self, request: forms.Setup) -> object:
        """Until a page gives components, they are the ones that the owner last saved."""
        return forms.form(request.chosen(forms.usual_components(self._library, request.game)))

    async def components(self, request: forms.Setup) -> object:
        return forms.save_components(self._library, request)

    async def start(self, request: Starting) -> object:
        if request.key in self._started:
            return {"id": self._started[request.key]}
        game = request.chosen(forms.usual_components(self._library, request.game))
        arrangement = request.arrangement(game, self._library.fresh_seed())
        match = self._library.add(Record(game.new_state()), arrangement)
        if request.start == "layout":
            match.deal_layout()
        elif request.start == "position":
            match.begin_draft(arrangement.seats[0], is_bare=True)
        return self._begun(match, request.key)

    async def branch(self, request: Branching) -> object:
        """Starts a game from a moment of another. The cards that were hidden are guessed."""
        if request.key in self._started:
            return {"id": self._started[request.key]}
        cursor = self._cursor(request)
        cursor.require_uncovered()
        start = cursor.viewpoint.world(cursor.moment, self._library.fresh_seed())
        arrangement = request.arrangement(start.game, self._library.fresh_seed())
        arrangement.parent, arrangement.parent_at = cursor.match.id, cursor.node.number
        return self._begun(self._library.add(Record(start), arrangement), request.key)

    def _begun(self, match: Match, key: str) -> object:
        match.settle()
        if key:
            self._started[key] = match.id
        return {"id": match.id}

    async def upload(self, name: str, contents: bytes) -> object:
        """A record is opened. A ladder's log has no `id`: its games are there to pick from."""
        if not name.lower().endswith(".jsonl"):
            record = await asyncio.to_thread(files.read_record, name, contents)
            return {"id": self._library.add_record(record, [], Path(name).stem).id}
        self._uploads.close()
        folder = self._uploads.enter_context(tempfile.TemporaryDirectory(prefix="frogai-"))
        path = Path(folder, "log.jsonl")
        write_atomically(path, contents)
        self._library.ladder = files.LadderLog(path, name)
        await self.ladder(Listing(count=1))  # which refuses a file that is no log
        return {}

    async def ladder(self, request: Listing) -> object:
        log = self._log()
        games = await asyncio.to_thread(log.games, request.count + 1)
        has_more = len(games) > request.count
        return {"name": log.name, "games": games[: request.count], "has_more": has_more}

    async def pick(self, request: Picking) -> object:
        log = self._log()
        names, record = await asyncio.to_thread(log.game, request.number)
        name = f"{log.name}, game {request.number}"
        return {"id": self._library.add_record(record, names, name).id}

    def _log(self) -> files.LadderLog:
        if not self._library.ladder:
            raise InvalidInputError("", "No ladder's log is open")
        return self._library.ladder

    # ---- A match

    async def scene(self, request: Looking) -> object:
        return scene(self._cursor(request))

    async def wait(self, request: Waiting) -> object:
        """Answers as soon as a match is not at the given version, and soon in any case."""
        await self._library.find(request.id).change_from(request.version, _LONGEST_WAIT)
        match = self._library.find(request.id)
        return {"version": match.version, "warning": match.warning}

    async def act(self, request: AnyAction) -> object:
        cursor = self._cursor(request)
        return scene(cursor.moved_to(request.perform(cursor)))

    async def preview(self, request: Previewing) -> object:
        """The picture with a line drawn on it, or none if the game has since left that line."""
        try:
            drawing = picture(self._cursor(request), line=request.line)
        except IllegalMoveError:
            return {}
        return {"svg": drawing.svg, "panels": drawing.panels}

    async def hint(self, request: Looking) -> object:
        return await self._analyst.hint(self._cursor(request))

    async def review(self, request: Looking) -> object:
        return await self._reviewer.review(self._cursor(request))

    async def verdict(self, request: Judging) -> object:
        cursor = self._cursor(request)
        return await self._reviewer.verdict(cursor, request.start, reveals=request.reveal)
