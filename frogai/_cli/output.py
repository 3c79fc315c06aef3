"""What commands share in how they print."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer

from frogai._base.errors import FrogaiError, InvalidInputError

_STREAM_SETTINGS = ("encoding", "errors", "line_buffering", "write_through")
_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second
_HANDLER = "frogai-stand-ins"
# Drawings keep their shape, since each of their characters gives way to one other.
_STAND_INS = {
    **dict(zip("─│═║·▁▂▃▄▅▆▇█", "-|=#._.,:-=*#", strict=True)),
    **dict.fromkeys("╭╮╰╯╔╗╚╝", "+"),
    "±": "+/-",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans(_STAND_INS))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


class _Outlet(io.TextIOWrapper):
    """A stream that discards its text once its reader has gone, as after `| head`."""

    def write(self, text: str) -> int:
        with self._outliving_its_reader():
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with self._outliving_its_reader():
            super().flush()

    @contextmanager
    def _outliving_its_reader(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())


def prepare_streams() -> None:
    """From now on, printing cannot stop a command before it has saved its work.

    A closed pipe is ignored, and stdout escapes what it cannot encode, as stderr does.
    """
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream and stream is getattr(sys, f"__{name}__") and not stream.isatty():
            settings = {key: getattr(stream, key) for key in _STREAM_SETTINGS}
            setattr(sys, name, _Outlet(stream.buffer, **settings))
    codecs.register_error(_HANDLER, _stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_HANDLER)


def optional(metavar: str, text: str) -> Any:
    """An option whose help says what its absence means."""
    return typer.Option(metavar=metavar, help=text, show_default=False)


@contextmanager
def resumable(out: Path | None) -> Iterator[None]:
    """Says how to go on with a run that has to stop. Without `out`, the run says so itself."""
    advice = "; the same command resumes" if out else ""
    try:
        yield
    except KeyboardInterrupt:
        print(f"frogai: interrupted{advice}", file=sys.stderr)
        raise typer.Abort from None
    except InvalidInputError:
        raise
    except FrogaiError as error:
        raise FrogaiError(f"{error}{advice}") from None
