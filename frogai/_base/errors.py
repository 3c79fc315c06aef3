"""The errors that frogai raises for what its callers give it."""

import difflib
import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

_LONGEST_QUOTE = 60


class FrogaiError(Exception):
    """The base of every error that frogai raises on purpose."""


class Fault(NamedTuple):
    field: str  # the path of the value at fault, such as `pads[2].cell`, or empty
    cause: str

    def under(self, field: str) -> "Fault":
        return Fault(".".join(part for part in (field, self.field) if part), self.cause)

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


class InvalidInputError(FrogaiError, ValueError):
    """A position, setup, move, bot, limit or file that cannot be used.

    `faults` has the `field` and `cause` of each fault that was found, and the text has a line for
    each. The error's own `field` and `cause` are those of the first.
    """

    def __init__(self, field: str, cause: str, others: Iterable[Fault] = ()) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause
        self.faults = (Fault(field, cause), *others)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class IllegalMoveError(InvalidInputError):
    """A move that the rules do not allow in the position."""


class WrongMomentError(FrogaiError, ValueError):
    """A sound position in which the request makes no sense, such as a hint in a finished game."""


def require(condition: object, field: str, cause: str) -> None:
    if not condition:
        raise InvalidInputError(field, cause)


def require_range(value: float, low: float, high: float, field: str) -> None:
    if not low <= value <= high:
        raise InvalidInputError(field, range_cause(value, low, high))


def range_cause(value: float, low: float, high: float) -> str:
    allowed = f"{low}" if low == high else f"from {low} to {high}"
    return f"must be {allowed}, not {value}"


class within:  # noqa: N801
    """Puts `field` in front of the path of any InvalidInputError raised inside.

    Every request enters several, and a class is cheaper to enter than a generator.
    """

    def __init__(self, field: str) -> None:
        self._field = field

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, InvalidInputError):
            first, *others = (fault.under(self._field) for fault in error.faults)
            raise type(error)(*first, others) from None


@contextmanager
def in_file(path: object) -> Iterator[None]:
    """Puts a file's name in front of any InvalidInputError raised inside."""
    try:
        yield
    except InvalidInputError as error:
        first, *others = (Fault(str(path), str(fault)) for fault in error.faults)
        raise type(error)(*first, others) from None


def quote(value: object) -> str:
    """A user's value as it may stand in a message or a log: short, on one line, escaped."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """A cause for a name that is not among the valid ones, with the nearest of them."""
    names = list(valid)
    nearest = difflib.get_close_matches(name[:_LONGEST_QUOTE].lower(), names, n=1)
    if nearest:
        return f"unknown {kind} {quote(name)}; did you mean {nearest[0]!r}?"
    return f"unknown {kind} {quote(name)}; expected {', '.join(names) or 'none'}"


def listening_cause(error: OSError) -> str:
    """Why a socket could not listen. `os.strerror` knows none of Windows' codes for that."""
    if error.errno == errno.EADDRINUSE:
        return "address already in use"
    return str(error.strerror).partition(" (while attempting")[0].lower()
