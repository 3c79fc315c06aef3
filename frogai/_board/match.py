"""A session that pages share. Its bots think in the background, and every change is saved."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from frogai._base.documents import write_atomically
from frogai._base.errors import FrogaiError, InvalidInputError, require
from frogai._board.arrangement import Arrangement, Mode
from frogai._board.fields import Fields
from frogai._model.records import Record
from frogai._model.state import CHANCE
from frogai._players.player import ForfeitError, Turn
from frogai._session.draft import Draft
from frogai._session.saving import SaveFile
from frogai._session.session import Session

NOTES_FOLDER = ".board"


def notes_path(path: Path) -> Path:
    """Beside each record are notes on its arrangement, its result and any unfinished edits."""
    return path.parent / NOTES_FOLDER / path.name


def stamp_of(path: Path) -> tuple[int, int] | None:
    """A value that changes when a file does."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None


class Match:
    """Only the event loop's thread touches it. A search gets a view of its own."""

    def __init__(self, path: Path, record: Record, arrangement: Arrangement) -> None:
        game = record.game
        arrangement.check(game)
        self.path = path
        self.arrangement = arrangement
        file = SaveFile(game.name, path, holds_this_game=True)
        self.session = Session(arrangement.journal(record), arrangement.seating(game), file)
        self.draft: Draft | None = None  # while there is one, nobody moves
        self.warning = ""
        self.version = ""  # new with every change, and never used again after a restart
        self.stamp = stamp_of(path)
        self._changed = asyncio.Event()
        self._thought: asyncio.Task[None] | None = None
        self._notes = ""

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def is_thinking(self) -> bool:
        return self._thought is not None

    @property
    def is_playable(self) -> bool:
        return self.arrangement.mode != Mode.RECORD

    @property
    def is_retried(self) -> bool:
        """Whether this is a retry whose one turn has been played."""
        journal = self.session.journal
        return self.arrangement.mode == Mode.RETRY and journal.now.player != journal.at(0).player

    def resume(self, notes: Fields) -> None:
        if "draft" in notes:
            kept = Fields(notes.get("draft", dict))
            draft = self.begin_draft(kept.get("seat", int), is_bare=kept.flag("is_bare"))
            for edit in kept.items("edits", str):
                draft.add(edit)
        self.settle(is_saved=True)

    def begin_draft(self, seat: int, *, is_bare: bool) -> Draft:
        self.draft = Draft(self.session.journal.now.view(seat), is_bare=is_bare)
        return self.draft

    def deal_layout(self) -> None:
        """Rolls the chance that everybody sees, for people to copy on to their table."""
        journal = self.session.journal
        seats = range(journal.now.game.players)
        while journal.now.player == CHANCE:
            outcome = journal.next_outcome()
            if any(journal.now.observe(outcome, seat) != outcome for seat in seats):
                return
            journal.play(outcome)

    @contextmanager
    def changing(self) -> Iterator[Session]:
        require(self.is_playable, "", "A game from a file stays as it is: try moves in a copy")
        yield self.session
        self.settle()

    def settle(self, *, is_saved: bool = False) -> None:
        """Makes the moves that need nobody, saves, and sets a bot thinking if one must."""
        self.release()
        session, search = self.session, None
        while self._may_go_on() and not (search := session.bot_search()):
            session.play(session.unasked_move())
            is_saved = False
        if not is_saved:
            self._save()
        self.version = secrets.token_hex(8)
        if search:
            self._thought = asyncio.create_task(self._think(search))

    def release(self) -> None:
        """Drops any bot's thought, and wakes the pages that wait for a change."""
        if self._thought:
            self._thought.cancel()
        self._thought = None
        self._changed.set()
        self._changed = asyncio.Event()

    async def change_from(self, version: str, seconds: float) -> None:
        if version == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def _may_go_on(self) -> bool:
        is_held = self.draft or not self.is_playable or self.is_retried
        return not (is_held or self.session.is_over or self.session.waits)

    async def _think(self, search: Callable[[], Turn]) -> None:
        try:
            turn = await asyncio.to_thread(search)
        except ForfeitError as error:
            self.warning = f"The bot failed: {error}. Undo to go on."
            self.version = secrets.token_hex(8)
            self.release()
            return
        for move in turn.moves:
            self.session.play(move)
        self.settle()

    def _save(self) -> None:
        session, draft = self.session, self.draft
        result = session.ending or (session.journal.now.situation if session.is_over else "")
        edits = draft and {"seat": draft.seat, "is_bare": draft.is_bare, "edits": draft.edits}
        game = session.journal.now.game.name
        notes = json.dumps(
            asdict(self.arrangement) | {"game": game, "result": result, "draft": edits}
        )
        try:
            if notes != self._notes:
                with suppress(InvalidInputError):  # the record fails alike, and says so
                    write_atomically(notes_path(self.path), notes)
                    self._notes = notes
            self.warning = session.keep() or self.warning
        except FrogaiError as error:
            self.warning = f"The game could not be saved. {error}."
        self.stamp = stamp_of(self.path)
