"""Files that people write: JSON or TOML, in Unicode."""

import json
import os
import re
import tempfile
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from frogai._base.errors import InvalidInputError, in_file, quote, require

LARGEST_FILE = 8 << 20  # bytes

# There is room for the longest record, with the most corrections to the largest position.
MOST_TABLES = 100_000  # and lists
MOST_VALUES = {"JSON": 400_000, "TOML": 50_000}  # TOML is slow to parse
DEEPEST = 32
_LONGEST_NUMBER = 1024  # bits
_TOO_DEEP = f"is nested over {DEEPEST} deep"
_STRING_OR_COMMENT = re.compile(
    r'''""".*?(?:(?<!\\)"{3,5}|\Z)|".*?(?:(?<!\\)"|\Z)|'''
    r"""'''.*?(?:'{3,5}|\Z)|'[^']*'?|#[^\n]*""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*){{{DEEPEST}}}")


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
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        cause = f"is not {error.encoding.upper()} text at line {line}: save it as UTF-8"
        raise InvalidInputError("", cause) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.rstrip("\x1a\0 \t\n")


def parse_document(raw: bytes, *, is_json: bool) -> dict[str, Any]:
    text = _decode(raw)
    require(text.strip(), "", "is empty")
    language = "JSON" if is_json or text.lstrip().startswith("{") else "TOML"
    _check_counts(text, language)
    try:
        if language == "TOML":
            document = tomllib.loads(text)
        else:
            document = json.loads(text, object_pairs_hook=_without_repeats)
    except InvalidInputError:
        raise
    except RecursionError:
        raise InvalidInputError("", _TOO_DEEP) from None
    except ValueError as error:
        raise InvalidInputError("", f"is not valid {language}: {error}") from None
    require(isinstance(document, dict), "", "must hold one JSON object")
    _check_values(document)
    return document


def _check_counts(text: str, language: str) -> None:
    """Refuses what would cost the parser seconds or gigabytes, from its punctuation alone."""
    bare = _STRING_OR_COMMENT.sub("", text.replace("\\\\", "_"))
    tables = sum(map(bare.count, "[{"))
    require(tables <= MOST_TABLES, "", f"has over {MOST_TABLES:,} lists and tables")
    values, most = bare.count(","), MOST_VALUES[language]
    require(values <= most, "", f"has over {most:,} values")
    if language == "TOML":
        values += bare.count(".") + bare.count("\n") + text.count("\\")
        require(values <= most, "", f"has over {most:,} values, lines and escapes")
        require(not _DEEP_KEY.search(bare), "", f"has a key that {_TOO_DEEP}")


def _check_values(document: dict[str, Any]) -> None:
    """Python can show neither a very deep value nor a very long number in a message."""
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        values = [v for each in level for v in (each.values() if type(each) is dict else each)]
        bits = max((value.bit_length() for value in values if type(value) is int), default=0)
        require(bits <= _LONGEST_NUMBER, "", f"has a number of over {_LONGEST_NUMBER} bits")
        level = [value for value in values if isinstance(value, dict | list)]
    require(not level, "", _TOO_DEEP)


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
