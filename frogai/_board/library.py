"""The games that a board keeps, and those of them that are open."""

import json
import random
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from frogai._base.errors import FrogaiError, InvalidInputError, in_file, quote
from frogai._board import files
from frogai._board.arrangement import Arrangement, Mode, Notes
from frogai._board.match import Match, fresh_token
from frogai._board.store import OvertakenError, Store, StoreError
from frogai._board.tree import Tree
from frogai._model.records import Record
from frogai._session.saving import SaveFile

_MOST_OPEN = 16  # games in memory, apart from those with a bot thinking or changes to save
_LONGEST_INTAKE = 1  # seconds that one listing spends on new files


class Library:
    """A page names a game by an id, which is looked up and never made a path."""

    def __init__(self, folder: Path, seed: int | None = None) -> None:
        self.folder = folder.resolve()
        self.store = Store(self.folder)
        self.boxes: dict[str, Path | None] = {}  # components files that the command named, by game
        self.ladder: files.LadderLog | None = None  # the one that was last opened
        self._matches: dict[str, Match] = {}  # the last to be used is last
        self._faults: dict[str, str] = {}  # of files that are not games, by digest
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)

    def fresh_seed(self) -> int:
        return self._seeds.getrandbits(64)

    def add(self, record: Record, arrangement: Arrangement) -> Match:
        """A new match. It is saved once it has been settled."""
        return self._hold(Match.begin(self.store, fresh_token(), record, arrangement))

    def add_record(self, record: Record, names: list[str], name: str) -> Match:
        """A copy of a game from elsewhere, to step through."""
        match = self.add(*files.for_reading(record, names, self.fresh_seed()))
        match.settle()
        self.store.rename(match.id, files.shown_name(name))
        return match

    def find(self, id: str) -> Match:
        """Read afresh if another board has changed it. A save that failed is tried again."""
        match = self._matches.get(id)
        try:
            head = self.store.head(id)
        except StoreError:
            if match:
                return match
            raise
        version, name = head or ("", "")
        if match and version == match.saved_version:
            if match.is_unsaved:
                match.save()
        elif head:
            if match:
                self._give_up(match)
            match = self._load(id)
        elif match:  # the database has been replaced by one that lacks it
            match.save_apart(id)
        elif self._take_in_files(id):
            return self.find(id)
        else:
            raise InvalidInputError("", f"There is no game called {quote(id)} in {self.folder}")
        match.name = name
        return self._hold(match)

    def listing(self, words: str, count: int) -> dict[str, Any]:
        """The latest games that fit some words, after taking in some of the folder's new files."""
        is_behind = self._take_in_files()
        found = self.store.listing(words, count + 1)
        saved = [
            json.loads(summary) | {"id": id, "name": name, "time": round(changed * 1000)}
            for id, name, summary, changed in found[:count]
        ]
        strays = list(self._faults.values())
        return {
            "saved": saved,
            "has_more": count < len(found),
            "is_behind": is_behind,
            "strays": strays,
        }

    def close(self) -> list[Path]:
        """Returns where the games went that still cannot be saved here."""
        rescued = []
        for match in list(self._matches.values()):
            match.release()
            if match.is_unsaved:
                with suppress(FrogaiError):
                    self.find(match.id)
            if match.is_unsaved:
                rescued.append(SaveFile(match.game.name, None).rescue(match.session.journal.record))
        return rescued

    def _hold(self, match: Match) -> Match:
        self._matches.pop(match.id, None)
        for old in list(self._matches.values())[: 1 - _MOST_OPEN]:
            if not (old.is_thinking or old.is_unsaved):
                self._matches.pop(old.id).release()
        self._matches[match.id] = match
        return match

    def _give_up(self, match: Match) -> None:
        self._matches.pop(match.id).release()
        if match.is_unsaved:
            match.save_apart(fresh_token())
            self._hold(match)

    def _load(self, id: str) -> Match:
        version, text, rows = self.store.load(id)
        with in_file(f"{self.store.path}, game {id}"):
            try:
                notes = Notes.model_validate_json(text)
                match = Match(
                    self.store, id, Tree.read(rows, notes.arrangement.seed), notes, version
                )
            except (ValidationError, IndexError):
                raise InvalidInputError("", "is damaged") from None
        match.settle(is_changed=False)
        return match

    def _take_in_files(self, only: str | None = None) -> bool:
        """Copies the folder's records into the database, and leaves the files as they are.

        Returns whether to look again: there was no time for all, or the one that was wanted came.
        """
        until, known = time.monotonic() + _LONGEST_INTAKE, self.store.digests()
        paths = {files.digest_of(path): path for path in sorted(self.folder.glob("*.json"))}
        self._faults = {digest: self._faults[digest] for digest in self._faults if digest in paths}
        for digest, path in paths.items():
            id = files.shown_name(path.stem)
            if digest in known or digest in self._faults or only not in (None, id):
                continue
            if time.monotonic() > until and only is None:
                return True
            try:
                self._take_in(digest, path, fresh_token() if self.store.head(id) else id)
            except InvalidInputError as error:
                self._faults[digest] = str(error)
        return only is not None and self.store.head(only) is not None

    def _take_in(self, digest: str, path: Path, id: str) -> None:
        record, arrangement, draft = files.read_saved(path, self.fresh_seed())
        match = Match.begin(self.store, id, record, arrangement)
        match.notes.draft, match.version = draft, fresh_token()
        with suppress(OvertakenError):
            self.store.take_in(digest, match.change(), match.unsaved_rows(), path.stat().st_mtime)
        if arrangement.mode == Mode.RECORD:
            self.store.rename(id, files.shown_name(path.stem))
