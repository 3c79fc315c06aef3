"""The container of weights, checkpoints and games: a ZIP of `header.json` and plain arrays."""

import io
import zipfile
import zlib
from os import PathLike
from typing import Any, NamedTuple

from frogai._base.documents import parse_document, write_atomically
from frogai._base.errors import InvalidInputError, require

LARGEST_ARCHIVE = 128 << 20  # bytes, once unpacked: room for the widest checkpoint
_HEADER = "header.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class Archive(NamedTuple):
    header: dict[str, Any]
    arrays: dict[str, bytes]


def write_archive(
    path: str | PathLike[str], header: str, arrays: dict[str, bytes], *, packed: bool = True
) -> None:
    """The same contents always make the same file."""
    buffer, method = io.BytesIO(), zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in {_HEADER: header.encode(), **arrays}.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    write_atomically(path, buffer.getvalue())


def read_archive(path: str | PathLike[str], kind: str) -> Archive:
    """`kind` says what the file should be, for the errors."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            too_large = sum(member.file_size for member in members) > LARGEST_ARCHIVE
            require(not too_large, "", f"is over the limit of {LARGEST_ARCHIVE >> 20} MiB")
            arrays = {member.filename: _unpack(archive, member) for member in members}
    except InvalidInputError:
        raise
    except OSError as error:
        raise InvalidInputError("", f"cannot be read: {error.strerror or error}") from None
    except _DAMAGE:
        raise InvalidInputError("", f"is not {kind}, or is damaged") from None
    require(_HEADER in arrays, "", f"is not {kind}: it has no {_HEADER}")
    return Archive(parse_document(arrays.pop(_HEADER), is_json=True), arrays)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # the other methods unpack without a bound
    with archive.open(member) as file:
        return file.read(member.file_size)
