"""Players: what sits in a seat for one game, made from any bot string.

Besides the built-in bots, a string may name a user's own, which is not trusted to behave:

    python:module.Class[:OPTIONS]
    grpc://host:port[/BOT][:OPTIONS]
"""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

from google.protobuf.message import Message

from frogai._bot_options import LONGEST_BOT
from frogai._bots import DEFAULT_SECONDS, resolve_bot
from frogai._child import ChildDiedError
from frogai._dealer import Dealer
from frogai._errors import FrogaiError, InvalidInputError, quote, require, require_range, within
from frogai._game import Game
from frogai._hint import suggest
from frogai._hosting import GuestError, Host, describe_exception
from frogai._messages import number, whole_number
from frogai._search.budget import CEILINGS, Limits
from frogai._state import Move, View

_LONGEST_CAUSE = 300  # characters
_ALIASES = {"openspiel": "python:frogai.openspiel.IsmctsBot"}
_FORMS = {
    "python": ("python:module.Class", r"(\w+(?:\.\w+)+)()"),
    "grpc": ("grpc://host:port", r"//((?:[\w.-]+|\[[\w:.%]+\]):\d{1,5})(?:/([\w-]*))?"),
}


class ForfeitError(FrogaiError):
    """A bot failed to play. `reason` is crash, timeout or illegal."""

    def __init__(self, reason: str, cause: str) -> None:
        super().__init__(reason, cause)
        self.reason = reason
        self.cause = "".join(c if c.isprintable() else " " for c in cause[:_LONGEST_CAUSE])

    def __str__(self) -> str:
        return self.cause


@dataclass(frozen=True)
class Patience:
    """How long one call to a bot may take, in seconds."""

    grace: float = 1.0  # beyond its time limit
    timeout: float = 60.0  # for a user's bot that has no time limit

    def allowance(self, limits: Limits) -> float:
        return limits.seconds + self.grace if limits.seconds else self.timeout


@dataclass(frozen=True)
class Turn:
    """One or more legal moves, with the search behind them if the bot told of it."""

    moves: list[Move]
    depth: int = 0
    simulations: int = 0


@dataclass(frozen=True)
class BotSpec:
    """A bot string taken apart. `str` puts it together again."""

    kind: str  # python, grpc, or empty for a built-in bot
    target: str  # a class's path or a server's address
    name: str  # of the built-in bot, or the one to ask a server for
    options: dict[str, str]
    limits: Limits
    note: str = ""  # why it is not all that was asked for

    @property
    def bot(self) -> str:
        """The name with the options, without the limits."""
        return _with_options(self.name, self.options)

    def __str__(self) -> str:
        head = {
            "": self.name,
            "python": f"python:{self.target}",
            "grpc": f"grpc://{self.target}/{self.name}".rstrip("/"),
        }[self.kind]
        return _with_options(head, {**self.options, **self.limits.given()})


def _with_options(head: str, options: dict[str, Any]) -> str:
    listed = ",".join(f"{key}={value}" for key, value in options.items())
    return f"{head}:{listed}" if listed else head


def read_bot(game: Game, text: str, limits: Limits) -> BotSpec:
    """Checks a bot string, and settles its options and limits. Runs none of a user's code."""
    require(isinstance(text, str), "bot", f"expected a bot string, not {quote(text)}")
    require(len(text) <= LONGEST_BOT, "bot", f"is over {LONGEST_BOT} characters")
    kind, colon, rest = (part.strip() for part in text.partition(":"))
    kind = kind.lower()
    if kind in _ALIASES:
        return read_bot(game, _ALIASES[kind] + colon + rest, limits)
    if kind not in _FORMS:
        bot = resolve_bot(game, text, limits)
        options = {key: str(value) for key, value in bot.options.items()}
        return BotSpec("", "", bot.name, options, bot.limits, bot.note)
    form, pattern = _FORMS[kind]
    found = re.fullmatch(pattern + r"(?::(.*))?", rest)
    if not found:
        raise InvalidInputError("bot", f"expected {form}, not {quote(text)}")
    with within("bot"):
        if kind == "grpc":
            require_range(int(found[1].rpartition(":")[2]), 1, 65_535, "port")
        options, own = _read_options(found[3] or "")
    limits = own.tightened(limits)
    if not limits.given().keys() - {"threads"}:
        limits = replace(limits, seconds=DEFAULT_SECONDS)
    return BotSpec(kind, found[1], found[2] or "", options, limits)


def notes_on(game: Game, bots: Iterable[str]) -> list[str]:
    """What a user should know about some bots, with each thing said once."""
    notes = (read_bot(game, bot, Limits()).note for bot in bots)
    return [f"Note: {note}." for note in dict.fromkeys(notes) if note]


def _read_options(text: str) -> tuple[dict[str, str], Limits]:
    options: dict[str, str] = {}
    for option in filter(str.strip, text.split(",")):
        key, _, value = (part.strip() for part in option.partition("="))
        require(key.isidentifier() and value, "", f"expected KEY=VALUE, not {quote(option)}")
        require(key not in options, "", f"{quote(key)} is given twice")
        options[key] = value
    limits: dict[str, Any] = {}
    for key in CEILINGS.keys() & options.keys():
        with within(key):
            value = options.pop(key)
            limits[key] = number(value) if key == "seconds" else whole_number(value, 1, 2**63)
    return options, Limits(**limits)


def with_option(text: str, key: str, value: str) -> str:
    """A bot string with one more option."""
    return f"{text}{',' if '=' in text else ':'}{key}={value}"


class Player(ABC):
    """A bot in one seat of one game. Use it in a `with` block."""

    def __init__(self, game: Game, spec: BotSpec, patience: Patience) -> None:
        self._game = game
        self._spec = spec
        self._patience = patience
        self._allowance = patience.allowance(spec.limits)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def turn(self, view: View, seed: int) -> Turn:
        """The bot's next moves. Raises ForfeitError if it crashes, is late or breaks the rules."""

    def prepare(self) -> None:  # noqa: B027
        """Gets ready to play, off the clock. Raises ForfeitError if it cannot."""

    def check(self) -> None:
        """Raises ForfeitError if the bot could not play at all."""
        self.prepare()

    def close(self) -> None:  # noqa: B027
        """Gives back whatever the player holds."""

    def _late(self) -> ForfeitError:
        return ForfeitError("timeout", f"gave no answer within {self._allowance:g} s")


class _BuiltIn(Player):
    def turn(self, view: View, seed: int) -> Turn:
        started = time.monotonic()
        try:
            hint = suggest(view, str(self._spec), seed=seed)
        except Exception as error:
            raise ForfeitError("crash", describe_exception(error)) from error
        if self._spec.limits.seconds and time.monotonic() - started > self._allowance:
            raise self._late()
        return Turn(hint.turn, hint.report.depth, hint.report.simulations)


class _Hosted(Player):
    _host: Host | None = None

    def prepare(self) -> None:
        self._ready_host()

    def turn(self, view: View, seed: int) -> Turn:
        host = self._ready_host()
        with self._blamed(self._late()):
            moves = host.suggest(view, self._spec.limits, seed, self._allowance)
        return Turn(_legal(view, moves))

    def close(self) -> None:
        if self._host:
            self._host.release()
            self._host = None

    def _ready_host(self) -> Host:
        if not self._host:
            self._host = Host(self._spec.target)
            with self._blamed(ForfeitError("timeout", "took too long to start")):
                self._host.load()
                self._host.build(self._spec.options, self._patience.timeout)
        return self._host

    @contextmanager
    def _blamed(self, late: ForfeitError) -> Iterator[None]:
        try:
            yield
        except GuestError as error:
            raise ForfeitError("crash", str(error)) from None
        except ChildDiedError as error:
            raise ForfeitError("crash", f"its process ended with {error}") from None
        except TimeoutError:
            raise late from None


class _Remote(Player):
    def __init__(self, game: Game, spec: BotSpec, patience: Patience) -> None:
        from frogai.client import Client  # gRPC is slow to import

        super().__init__(game, spec, patience)
        self._client = Client(spec.target, timeout=self._allowance)

    def check(self) -> None:
        state = self._game.new_state()
        Dealer(0).settle(state)
        try:
            self.turn(state.view(state.player), 0)
        except ForfeitError as error:
            if error.reason == "crash":
                raise

    def turn(self, view: View, seed: int) -> Turn:
        limits: dict[str, Any] = self._spec.limits.given()
        try:
            hint = self._client.suggest(view, self._spec.bot, seed=seed, **limits)
        except FrogaiError as error:
            if getattr(error, "code", "") == "DEADLINE_EXCEEDED":
                raise self._late() from None
            is_bad_answer = getattr(error, "field", "").startswith("response")
            raise ForfeitError("illegal" if is_bad_answer else "crash", str(error)) from None
        return Turn(_legal(view, hint.turn), hint.report.depth, hint.report.simulations)

    def close(self) -> None:
        self._client.close()


def _legal(view: View, moves: Sequence[Move | str | Message]) -> list[Move]:
    if not moves:
        raise ForfeitError("illegal", "answered with no move")
    view = view.copy()
    checked = []
    for move in moves:
        if view.player != view.seat:
            raise ForfeitError("illegal", f"played {quote(str(move))} after the end of its turn")
        try:
            checked.append(view.observe(move, view.seat))
        except (InvalidInputError, TypeError) as error:
            raise ForfeitError("illegal", str(error)) from None
        view.apply(checked[-1])
    return checked


_PLAYERS: dict[str, type[Player]] = {"": _BuiltIn, "python": _Hosted, "grpc": _Remote}


def make_player(
    game: Game, bot: str, limits: Limits | None = None, patience: Patience | None = None
) -> Player:
    """A fresh player for one seat of one game."""
    spec = read_bot(game, bot, limits or Limits())
    return _PLAYERS[spec.kind](game, spec, patience or Patience())


def check_bot(game: Game, bot: str, patience: Patience | None = None) -> None:
    """Raises InvalidInputError if a bot cannot even start: a missing class, or no server."""
    with make_player(game, bot, patience=patience) as player:
        try:
            player.check()
        except ForfeitError as error:
            raise InvalidInputError("bot", f"{quote(bot)} cannot start: {error}") from None
