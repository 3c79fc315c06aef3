"""The database of saved games. Each change is one transaction.

A game has one writer at a time: whoever holds its latest version. A change that was made to any
other is refused, so boards can share a folder.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from frogai._base.errors import FrogaiError, InvalidInputError, in_file
from frogai._board.tree import Row
from frogai._model.formats import Format

FORMAT = Format(2)  # version 1 was a folder of files, which `files.py` reads
FILE_NAME = "games.sqlite"

_PATIENCE = 2  # seconds to wait for another board's transaction
_GRACE = 30 * 24 * 3600  # seconds
_TABLES = (
    """games (id TEXT PRIMARY KEY, version TEXT, notes TEXT, summary TEXT, position BLOB,
        changed REAL, name TEXT DEFAULT '', deleted REAL)""",
    """nodes (game TEXT, number INTEGER, parent INTEGER, move TEXT, placing TEXT,
        PRIMARY KEY (game, number)) WITHOUT ROWID""",
    "files (digest TEXT PRIMARY KEY, game TEXT)",  # those that have been taken in
)


class StoreError(FrogaiError):
    """The database cannot be read or written just now."""


class OvertakenError(FrogaiError):
    """Another board has changed the game."""


class Change(NamedTuple):
    id: str
    version: str
    notes: str
    summary: str  # what the list of games shows
    position: bytes  # for its picture there: a position message with no secrets


class Listed(NamedTuple):
    id: str
    name: str
    summary: str
    changed: float


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.path.open("ab").close()
        except OSError as error:
            raise InvalidInputError(str(folder), f"cannot be written: {error.strerror}") from None
        with self._transaction() as database, in_file(self.path):
            (version,) = database.execute("PRAGMA user_version").fetchone()
            FORMAT.read_version(version or FORMAT.version)
            for table in _TABLES:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            database.execute(f"PRAGMA user_version = {FORMAT.version}")

    def save(self, change: Change, since: str, rows: dict[int, Row]) -> None:
        """`since` is the version that was changed, and is empty for a new game."""
        with self._transaction() as database:
            _write(database, change, since, rows, time.time())

    def take_in(self, digest: str, change: Change, rows: dict[int, Row], changed: float) -> None:
        """Adds the game of a file, unless another board just has."""
        with self._transaction() as database:
            insert = "INSERT OR IGNORE INTO files VALUES (?, ?)"
            if database.execute(insert, (digest, change.id)).rowcount:
                _write(database, change, "", rows, changed)

    def load(self, id: str) -> tuple[str, str, list[Row]]:
        """The version, the notes and the nodes of a game that exists."""
        with self._transaction("DEFERRED") as database:
            head = database.execute("SELECT version, notes FROM games WHERE id = ?", [id])
            version, notes = head.fetchone()
            select = "SELECT parent, move, placing FROM nodes WHERE game = ? ORDER BY number"
            return version, notes, [Row(*row) for row in database.execute(select, [id])]

    def head(self, id: str) -> tuple[str, str] | None:
        """A game's version and name."""
        return next(iter(self._ask("SELECT version, name FROM games WHERE id = ?", id)), None)

    def picture(self, id: str) -> tuple[str, bytes] | None:
        """A game's summary and position."""
        return next(iter(self._ask("SELECT summary, position FROM games WHERE id = ?", id)), None)

    def listing(self, words: str, count: int) -> list[Listed]:
        """The latest games whose name or summary has these words."""
        select = """SELECT id, name, summary, changed FROM games
            WHERE deleted IS NULL AND instr(lower(name || summary), lower(?))
            ORDER BY changed DESC LIMIT ?"""
        return [Listed(*row) for row in self._ask(select, words, count)]

    def digests(self) -> dict[str, str]:
        """The game that each file became."""
        return dict(self._ask("SELECT digest, game FROM files"))

    def rename(self, id: str, name: str) -> None:
        self._ask("UPDATE games SET name = ? WHERE id = ?", name, id)

    def set_deleted(self, id: str, is_deleted: bool) -> None:
        """A deleted game only leaves the list, so that it can come back. A month later it goes."""
        now = time.time()
        with self._transaction() as database:
            database.execute(
                "UPDATE games SET deleted = ? WHERE id = ?", (now if is_deleted else None, id)
            )
            old = "FROM games WHERE deleted < ?"
            database.execute(f"DELETE FROM nodes WHERE game IN (SELECT id {old})", [now - _GRACE])
            database.execute(f"DELETE {old}", [now - _GRACE])

    def _ask(self, statement: str, *values: object) -> list[Any]:
        with self._transaction("DEFERRED") as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self, kind: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        """Each has a connection of its own, so that none outlives a fault of the disk."""
        uri = f"{self.path.as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, _PATIENCE, uri=True)) as database, database:
                database.execute(f"BEGIN {kind}")
                yield database
        except sqlite3.Error as error:
            raise StoreError(f"{self.path}: {error}") from None


def _write(
    database: sqlite3.Connection, change: Change, since: str, rows: dict[int, Row], changed: float
) -> None:
    database.execute("INSERT OR IGNORE INTO games (id, version) VALUES (?, '')", [change.id])
    update = """UPDATE games SET version = :version, notes = :notes, summary = :summary,
        position = :position, changed = :changed WHERE id = :id AND version = :since"""
    values = change._asdict() | {"since": since, "changed": changed}
    if not database.execute(update, values).rowcount:
        raise OvertakenError("The game has moved on, at another board")
    nodes = [(change.id, number, *row) for number, row in rows.items()]
    database.executemany("INSERT INTO nodes VALUES (?, ?, ?, ?, ?)", nodes)
