"""A user's Python bot, kept in a process of its own so that it can harm nothing and see nothing."""

import atexit
import importlib
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from frogai._analysis.hint import Candidate, Hint
from frogai._base.child import Child
from frogai._base.errors import quote
from frogai._model.state import Move, View
from frogai._search.budget import Limits

_TIME_TO_IMPORT = 120.0  # seconds
_MOST_MOVES = 1000  # in one answer

# Starting Python takes longer than many a game, so a process goes on to host its class again.
_idle: defaultdict[str, list[Child]] = defaultdict(list)

_guest: Any = None  # in a hosting process, the bot of the present game


class GuestError(Exception):
    """The user's code raised an exception. The message describes it."""


class Host:
    """Hosts one instance of a class. Calls raise GuestError, TimeoutError or ChildDiedError."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._busy = False
        self._child = _take_idle(path) or Child()

    def load(self) -> None:
        self._call(_TIME_TO_IMPORT, _load, self._path)

    def build(self, options: Mapping[str, str], timeout: float) -> None:
        self._call(timeout, _build, self._path, options)

    def suggest(self, view: View, limits: Limits, seed: int, timeout: float) -> list[str | Message]:
        moves: list[str | Message] = self._call(timeout, _suggest, view, limits, seed)
        return moves

    def release(self) -> None:
        if self._busy:
            self._child.kill()
        else:
            _idle[self._path].append(self._child)

    def _call(self, timeout: float, function: Callable[..., Any], *arguments: Any) -> Any:
        self._busy = True
        self._child.send(_guarded, function, *arguments)
        answer = self._child.receive(timeout)
        self._busy = False
        if isinstance(answer, GuestError):
            raise answer
        return answer


def _take_idle(path: str) -> Child | None:
    with suppress(IndexError):
        while not (child := _idle[path].pop()).is_alive:
            child.kill()
        return child
    return None


@atexit.register
def dismiss_hosts() -> None:
    """Ends the processes that wait for another game."""
    for path in list(_idle):
        while child := _take_idle(path):
            child.kill()


def describe_exception(error: BaseException) -> str:
    """An exception and where it was raised, on one line."""
    text = traceback.format_exception_only(error)[-1].strip()
    place = traceback.extract_tb(error.__traceback__)[-1]
    if place.filename == __file__ or place.filename.startswith("<"):
        return text
    return f"{text} ({Path(place.filename).name}, line {place.lineno})"


# The rest runs in the hosting process.


def _guarded(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        return GuestError(describe_exception(error))


def _class_at(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def _load(path: str) -> None:
    if not callable(getattr(_class_at(path), "suggest", None)):
        raise TypeError(f"{path} has no method suggest(view, limits, seed)")


def _build(path: str, options: Mapping[str, str]) -> None:
    global _guest
    _guest = None
    _guest = _class_at(path)(**options)


def _suggest(view: View, limits: Limits, seed: int) -> list[str | Message]:
    answer = _guest.suggest(view, limits, seed)
    if isinstance(answer, Hint | Candidate):
        answer = answer.turn
    is_several = isinstance(answer, Iterable) and not isinstance(answer, str)
    moves = list(islice(answer, _MOST_MOVES)) if is_several else [answer]
    if not all(isinstance(move, Move | str | Message) for move in moves):
        raise TypeError(f"suggest must return one or more moves, not {quote(answer)}")
    return [move if isinstance(move, Message) else str(move) for move in moves]
