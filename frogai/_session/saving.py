"""Keeps a game in a file at all times."""

import tempfile
import time
from itertools import count
from pathlib import Path

from frogai._base.errors import InvalidInputError, require
from frogai._model.records import Record


class SaveFile:
    """Where a game is kept. It never takes over a file that holds something else."""

    def __init__(self, game: str, path: Path | None, *, holds_this_game: bool = False) -> None:
        self._game = game
        self.path = path
        if path and not holds_this_game:
            _require_free(path)

    def write(self, record: Record) -> Path:
        path = self.path or fresh_path(Path(), self._game)
        record.save(path)
        self.path = path
        return path

    def move_to(self, path: Path, record: Record) -> Path:
        """Saves under another name from now on. The old file stays as it is."""
        if not self.path or path.resolve() != self.path.resolve():
            _require_free(path)
        record.save(path)
        self.path = path
        return path

    def rescue(self, record: Record) -> Path:
        """Saves to the temporary folder, when the usual place has failed."""
        return self.move_to(fresh_path(Path(tempfile.gettempdir()), self._game), record)


def fresh_path(folder: Path, game: str) -> Path:
    stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (folder / f"{stem}{f'-{copy}' * (copy > 1)}.json" for copy in count(1))
    return next(name for name in names if not name.exists())


def _require_free(path: Path) -> None:
    try:
        require(not path.exists(), str(path), "exists already: choose another name")
        require(path.parent.is_dir(), str(path), "cannot be written: there is no such folder")
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None
