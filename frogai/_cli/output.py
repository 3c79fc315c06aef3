"""What commands share in how they print."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from frogai._base.errors import FrogaiError, InvalidInputError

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


def tolerate_any_encoding() -> None:
    """From now on stdout escapes what it cannot encode, as stderr does."""
    codecs.register_error(_HANDLER, _stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_HANDLER)


@contextmanager
def resumable(out: Path | None) -> Iterator[None]:
    """Says how to go on with a ladder that is interrupted, or has to stop."""
    advice = "the same command resumes" if out else "with --out DIR it could have resumed"
    try:
        yield
    except KeyboardInterrupt:
        print(f"frogai: interrupted; {advice}", file=sys.stderr)
        raise typer.Abort from None
    except InvalidInputError:
        raise
    except FrogaiError as error:
        raise FrogaiError(f"{error}; {advice}") from None
