"""Files that a page sends: their contents, and a name that is only ever shown."""

import tempfile
from pathlib import Path
from typing import Any

from frogai._base.documents import LARGEST_FILE, parse_document
from frogai._base.errors import InvalidInputError, require
from frogai._model.records import Record, parse_record


def is_log(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def read_upload(name: str, contents: bytes) -> dict[str, Any]:
    require(len(contents) <= LARGEST_FILE, "", f"is over the limit of {LARGEST_FILE >> 20} MiB")
    return parse_document(contents, is_json=name.lower().endswith(".json"))


def uploaded_game(name: str, contents: bytes, number: int) -> tuple[list[str], Record]:
    """The bots by seat, if a ladder played it, and the record. `number` counts a log's from 1."""
    if not is_log(name):
        return [], parse_record(read_upload(name, contents))
    from frogai.ladder._records import load_numbered_record  # ladders are slow to import

    with tempfile.NamedTemporaryFile() as file:
        file.write(contents)
        file.flush()
        try:
            return load_numbered_record(Path(file.name), number)
        except InvalidInputError as error:
            place = error.field.removeprefix(file.name).lstrip(", ")
            raise InvalidInputError(place, error.cause) from None
