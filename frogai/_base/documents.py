"""Files that people write: JSON or TOML, in whatever encoding their editor chose."""

import json
import math
import os
import tempfile
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

import charset_normalizer

from frogai._base.errors import InvalidInputError, in_file, quote, require

LARGEST_FILE = 4 << 20  # bytes
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the last can read any bytes


def typed_path(text: str) -> Path:
    """A path that no shell has seen, and so may still begin with `~`."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise InvalidInputError(text, "names an unknown home folder") from None


def read_document(path: str | PathLike[str]) -> dict[str, Any]:
    """The top-level table of a JSON or TOML file, told apart by its name or its content."""
    with in_file(path):
        try:
            with Path(path).open("rb") as file:
                raw = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise InvalidInputError("", f"cannot be read: {error.strerror}") from None
        require(len(raw) <= LARGEST_FILE, "", f"is over the limit of {LARGEST_FILE >> 20} MiB")
        return parse_document(raw, is_json=Path(path).suffix.lower() == ".json")


def _decode(raw: bytes) -> str:
    text = str(
        charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.rstrip("\x1a\0 \t\n")


def parse_document(raw: bytes, *, is_json: bool) -> dict[str, Any]:
    text = _decode(raw)
    require(text.strip(), "", "is empty")
    language = "JSON" if is_json or text.lstrip().startswith("{") else "TOML"
    try:
        if language == "TOML":
            return tomllib.loads(text)
        document: dict[str, Any] = json.loads(text, object_pairs_hook=_without_repeats)
    except InvalidInputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InvalidInputError("", f"is not valid {language}: {error}") from None
    require(isinstance(document, dict), "", "must hold one JSON object")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        require(key not in table, "", f"the field {quote(key)} is given twice")
        table[key] = value
    return table


def write_atomically(path: str | PathLike[str], contents: str | bytes) -> None:
    """Replaces a file whole, or leaves it as it was."""
    target = Path(path).resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".frogai-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(contents.encode() if isinstance(contents, str) else contents)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None
