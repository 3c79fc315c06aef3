"""The folder of games that the board keeps."""

import json
import random
from pathlib import Path
from typing import Any

from frogai._base.documents import read_document, write_atomically
from frogai._base.errors import FrogaiError, InvalidInputError, in_file, quote
from frogai._board.arrangement import PERSON, Arrangement, Mode
from frogai._board.fields import Fields
from frogai._board.match import NOTES_FOLDER, Match, notes_path, stamp_of
from frogai._model import formats, registry
from frogai._model.records import Record, load_record
from frogai._session.journal import default_seat, known_seats, on_screen
from frogai._session.saving import fresh_path

_COMPONENTS_FOLDER = "components"
_MOST_LISTED = 200


class Library:
    """A page names a game by an id, which is looked up among the files and never made a path."""

    def __init__(self, folder: Path, seed: int | None = None) -> None:
        self.folder = folder.resolve()
        self.boxes: dict[str, Path] = {}  # components files that the command named, by game
        self._matches: dict[str, Match] = {}
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        try:
            for inner in (NOTES_FOLDER, _COMPONENTS_FOLDER):
                (self.folder / inner).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidInputError(str(folder), f"cannot be written: {error.strerror}") from None

    def fresh_seed(self) -> int:
        return self._seeds.getrandbits(64)

    def add(self, record: Record, arrangement: Arrangement) -> Match:
        """A new match. It is saved once it has been settled."""
        match = Match(fresh_path(self.folder, record.game.name), record, arrangement)
        self._matches[match.id] = match
        return match

    def add_record(self, record: Record, names: list[str]) -> Match:
        """A copy of a game from elsewhere, to step through."""
        if not known_seats(record):
            record = on_screen(record, self.fresh_seed()).record
        match = self.add(record, self._for_reading(record, names))
        match.settle()
        return match

    def find(self, id: str) -> Match:
        """Read afresh if another program has saved the game since this one did."""
        match = self._matches.get(id)
        if match and stamp_of(match.path) in (match.stamp, None):
            return match
        path = self._files().get(id)
        if not path:
            raise InvalidInputError("", f"There is no game called {quote(id)} in {self.folder}")
        if match:
            match.release()
        match = self._matches[id] = self._load(path)
        return match

    def listing(self) -> list[dict[str, Any]]:
        """The games, last played first."""
        stamped = ((stamp_of(path), path) for path in self._files().values())
        latest = sorted(((stamp[1], path) for stamp, path in stamped if stamp), reverse=True)
        entries = (_entry(path, nanoseconds) for nanoseconds, path in latest[:_MOST_LISTED])
        return [entry for entry in entries if entry["mode"] != Mode.RETRY]

    def close(self) -> None:
        for match in self._matches.values():
            match.release()

    def components_path(self, game: str) -> Path:
        """Where an owner's corrections are kept. `game` is canonical."""
        return self.folder / _COMPONENTS_FOLDER / f"{game}.json"

    def usual_components(self, game: str) -> Path | None:
        saved = self.components_path(game)
        return self.boxes.get(game, saved if saved.exists() else None)

    def save_components(self, game: str, components: dict[str, Any]) -> str:
        """Returns the file's text."""
        document = {"version": formats.COMPONENTS.version, "game": game, "components": components}
        text = json.dumps(document, indent=1) + "\n"
        write_atomically(self.components_path(game), text)
        self.boxes.pop(game, None)
        return text

    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob("*.json")}

    def _load(self, path: Path) -> Match:
        record = load_record(path)
        if not notes_path(path).exists():
            match = Match(path, record, self._for_reading(record, []))
            match.resume(Fields({}))
            return match
        notes = Fields(read_document(notes_path(path)))
        with in_file(notes_path(path)):
            match = Match(path, record, Arrangement.read(notes))
            match.resume(notes)
        return match

    def _for_reading(self, record: Record, names: list[str]) -> Arrangement:
        first = default_seat(record)
        seats = sorted(known_seats(record), key=lambda seat: seat != first)
        levels = [PERSON] * record.game.players
        return Arrangement(Mode.RECORD, levels, seats, self.fresh_seed(), names=names)


def _entry(path: Path, nanoseconds: int) -> dict[str, Any]:
    entry = {"id": path.stem, "time": nanoseconds // 10**6}
    try:
        notes = Fields(read_document(notes_path(path)))
        title = registry.adapter_type(notes.one_of("game", registry.NAMES)).title
        mode, result = notes.one_of("mode", list(Mode)), notes.get("result", str)
    except FrogaiError:
        title, mode, result = path.name, Mode.RECORD, ""
    return entry | {"title": title, "mode": mode, "result": result}
