"""Games that come from files: records, ladders' logs, and the folders of earlier releases."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from frogai._base.documents import LARGEST_FILE, parse_document, read_document
from frogai._base.errors import InvalidInputError, require
from frogai._board.arrangement import PERSON, Arrangement, Edits, Mode
from frogai._model.records import Record, parse_record
from frogai._session.journal import default_seat, known_seats, on_screen

_NOTES_FOLDER = ".board"  # of version 1, with a file beside each record


def shown_name(name: str) -> str:
    """A file's name as text that can be stored and sent, whatever its bytes are."""
    return os.fsencode(name).decode(errors="replace")


def digest_of(path: Path) -> str:
    """Tells files apart by name and contents, so that a folder can be moved or copied."""
    digest = hashlib.sha256(os.fsencode(path.name))
    for part in (path, path.parent / _NOTES_FOLDER / path.name):
        with suppress(OSError), part.open("rb") as file:
            digest.update(file.read(LARGEST_FILE))
    return digest.hexdigest()


def read_record(name: str, contents: bytes) -> Record:
    """Says what is wrong with a file in a player's words, and then in the parser's."""
    with _explaining(name, "it is empty, or it is not text in JSON or TOML"):
        limit = f"is over the limit of {LARGEST_FILE >> 20} MiB"
        require(len(contents) <= LARGEST_FILE, "", limit)
        document = parse_document(contents, is_json=name.lower().endswith(".json"))
    is_like_one = {"game", "position"} <= {key.lower() for key in document}
    cause = "something in it breaks the rules" if is_like_one else "it has no game and position"
    with _explaining(name, cause):
        return parse_record(document)


@contextmanager
def _explaining(name: str, cause: str, path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        detail = str(error).removeprefix(str(path)).lstrip(":, ")
        raise InvalidInputError(
            "", f"This is not a saved game: {cause}.\n{name}: {detail}"
        ) from None


def for_reading(record: Record, names: list[str], seed: int) -> tuple[Record, Arrangement]:
    """A game to step through. If it lacks the secrets of every seat, they are dealt."""
    if not (known := known_seats(record)):
        record, known = on_screen(record, seed).record, list(range(record.game.players))
    first = default_seat(record)
    seats = sorted(known, key=lambda seat: seat != first)
    levels = [PERSON] * record.game.players
    return record, Arrangement(mode=Mode.RECORD, levels=levels, seats=seats, seed=seed, names=names)


def read_saved(path: Path, seed: int) -> tuple[Record, Arrangement, Edits | None]:
    """A record in the games' folder: one that was copied there, or a game of version 1."""
    name, notes_path = shown_name(path.name), path.parent / _NOTES_FOLDER / path.name
    try:
        with path.open("rb") as file:
            record = read_record(name, file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InvalidInputError(name, f"cannot be read: {error.strerror}") from None
    with suppress(InvalidInputError, ValidationError):  # then the moves at least can be seen
        notes = read_document(notes_path)
        if notes.get("mode") == "retry":  # a turn that was tried again, with every seat in view
            notes |= {"mode": Mode.ANALYSIS, "seats": list(range(record.game.players))}
        draft = Edits.model_validate(notes["draft"]) if notes.get("draft") else None
        return record, Arrangement.model_validate(notes), draft
    return *for_reading(record, [], seed), None


class LadderLog:
    """`name` is only ever shown."""

    def __init__(self, path: Path, name: str) -> None:
        self._path = path / "log.jsonl" if path.is_dir() else path
        self.name = shown_name(name)

    def games(self, count: int) -> list[dict[str, Any]]:
        """The first so many."""
        from frogai.ladder._log import read_log  # ladders are slow to import

        with self._explaining(), read_log(self._path) as (plan, outcomes):
            return [
                {
                    "bots": [plan.names[bot] for bot in plan.seating(outcome.key)],
                    "scores": outcome.scores,
                    "payoffs": outcome.payoffs,
                    "moves": len(outcome.moves),
                }
                for outcome in islice(outcomes, count)
            ]

    def game(self, number: int) -> tuple[list[str], Record]:
        """The bots by seat, and the record. `number` counts from 1."""
        from frogai.ladder._records import load_numbered_record

        with self._explaining():
            return load_numbered_record(self._path, number)

    def _explaining(self) -> AbstractContextManager[None]:
        return _explaining(self.name, "it cannot be read as a ladder's log", self._path)
