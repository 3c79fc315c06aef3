"""Players: a bot in one seat of one game. A user's own bot is not trusted to behave."""

import socket
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlsplit

from google.protobuf.message import Message

from frogai._analysis.hint import Report
from frogai._analysis.searcher import Searcher
from frogai._base.child import ChildDiedError
from frogai._base.errors import FrogaiError, InvalidInputError, quote, within
from frogai._bots.builtin import bounded, resolve_bot
from frogai._bots.spec import BotSpec, Kind
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.state import Move, View
from frogai._players.hosting import GuestError, Host, describe_exception
from frogai._search.budget import Limits

_LONGEST_CAUSE = 300  # characters
_AWAY = ("UNAVAILABLE", "CANCELLED", "RESOURCE_EXHAUSTED")  # a server is down, stopping or full
_TIME_TO_CONNECT = 2.0  # seconds


class ForfeitError(FrogaiError):
    """A bot failed to play. `reason` is crash, timeout or illegal."""

    def __init__(self, reason: str, cause: str) -> None:
        super().__init__(reason, cause)
        self.reason = reason
        self.cause = "".join(c if c.isprintable() else " " for c in cause[:_LONGEST_CAUSE])

    def __str__(self) -> str:
        return self.cause


class UnavailableError(ForfeitError):
    """A bot could not be started or reached. That says nothing of its play, so it is no loss."""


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
    nodes: int = 0
    turns: int = 0

    @classmethod
    def reported(cls, moves: list[Move], report: Report) -> Self:
        return cls(moves, report.depth, report.simulations, report.nodes, report.turns)


def read_bot(game: Game, text: str, limits: Limits) -> BotSpec:
    """Checks a bot string, and settles its options and limits. Runs none of a user's code."""
    with within("bot"):
        spec = BotSpec.parse(text)
    if spec.kind == Kind.BUILT_IN:
        return resolve_bot(game, spec, limits).spec
    return replace(spec, limits=bounded(spec.limits.tightened(limits)))


def fingerprint_of(game: Game, bot: str) -> str:
    """Changes whenever a built-in bot's play may. Empty for a baseline, and for a user's bot."""
    spec = BotSpec.parse(bot)
    return resolve_bot(game, spec, Limits()).fingerprint if spec.kind == Kind.BUILT_IN else ""


def notes_on(game: Game, bots: Iterable[str]) -> list[str]:
    """What a user should know about some bots, with each thing said once."""
    specs = (spec for spec in map(BotSpec.parse, bots) if spec.kind == Kind.BUILT_IN)
    notes = (resolve_bot(game, spec, Limits()).note for spec in specs)
    return [f"Note: {note}." for note in dict.fromkeys(notes) if note]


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

    def ponder(self, view: View) -> None:  # noqa: B027
        """May think in the background, from its own seat's view, until it is next asked."""

    def prepare(self) -> None:  # noqa: B027
        """Gets ready to play, off the clock. Raises UnavailableError if it cannot."""

    def check(self) -> None:
        """Raises ForfeitError if the bot could not play at all."""
        self.prepare()

    def close(self) -> None:  # noqa: B027
        """Gives back whatever the player holds."""

    def _late(self) -> ForfeitError:
        return ForfeitError("timeout", f"gave no answer within {self._allowance:g} s")


class _BuiltIn(Player):
    def __init__(self, game: Game, spec: BotSpec, patience: Patience) -> None:
        super().__init__(game, spec, patience)
        self._searcher = Searcher(str(spec))

    def ponder(self, view: View) -> None:
        self._searcher.ponder(view)

    def close(self) -> None:
        self._searcher.close()

    def turn(self, view: View, seed: int) -> Turn:
        started = time.monotonic()
        try:
            hint = self._searcher.suggest(view, seed=seed, candidates=1)
        except InvalidInputError as error:  # its weights are gone
            raise UnavailableError("crash", str(error)) from None
        except Exception as error:
            raise ForfeitError("crash", describe_exception(error)) from error
        if self._spec.limits.seconds and time.monotonic() - started > self._allowance:
            raise self._late()
        return Turn.reported(hint.turn, hint.report)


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
            try:
                with self._blamed(ForfeitError("timeout", "took too long to start")):
                    self._host.load()
                    self._host.build(self._spec.options, self._patience.timeout)
            except ForfeitError as error:
                self.close()
                raise UnavailableError(error.reason, error.cause) from None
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
        bot = str(BotSpec(self._spec.name, self._spec.options))
        try:
            hint = self._client.suggest(view, bot, seed=seed, **limits)
        except FrogaiError as error:
            code = getattr(error, "code", "")
            if code in _AWAY or (code == "DEADLINE_EXCEEDED" and not self._is_listening()):
                raise UnavailableError("crash", str(error)) from None
            if code == "DEADLINE_EXCEEDED":
                raise self._late() from None
            is_bad_answer = getattr(error, "field", "").startswith("response")
            raise ForfeitError("illegal" if is_bad_answer else "crash", str(error)) from None
        return Turn.reported(_legal(view, hint.turn), hint.report)

    def close(self) -> None:
        self._client.close()

    def _is_listening(self) -> bool:
        """A call to a machine that is down runs out of time, just as one to a slow bot does."""
        address = urlsplit(f"//{self._spec.target}")
        try:
            with socket.create_connection((address.hostname, address.port or 0), _TIME_TO_CONNECT):
                return True
        except OSError:
            return False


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


_PLAYERS: dict[Kind, type[Player]] = {
    Kind.BUILT_IN: _BuiltIn,
    Kind.PYTHON: _Hosted,
    Kind.GRPC: _Remote,
}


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
