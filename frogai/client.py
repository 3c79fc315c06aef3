"""Analysis from a frogai server: `Client("localhost:50051").suggest(view, seconds=0.1)`."""

import ipaddress
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self

import grpc
from google.rpc.error_details_pb2 import BadRequest
from grpc_status import rpc_status

from frogai._analysis.chances import chances_of
from frogai._analysis.evaluation import Evaluation, default_seat
from frogai._analysis.grading import Verdict, turn_limits
from frogai._analysis.hint import (
    DEFAULT_CANDIDATES,
    MOST_CANDIDATES,
    Hint,
    read_seed,
    require_decision,
)
from frogai._analysis.restrictions import Moves, Start, read_entries, read_start
from frogai._analysis.review import Review, ReviewedTurn, placed, turns_to_review
from frogai._analysis.turns import Turn
from frogai._base.errors import (
    Fault,
    FrogaiError,
    InvalidInputError,
    WrongMomentError,
    quote,
    require,
    within,
)
from frogai._base.messages import whole_number
from frogai._bots.spec import BotSpec
from frogai._model.internals import find_move, move_of
from frogai._model.records import Record
from frogai._model.state import CHANCE, Move, Snapshot, State, View
from frogai._rpc.analysis import read_evaluation, read_verdict
from frogai._rpc.responses import read_hint, to_duration
from frogai._rpc.services import Method, service_of
from frogai._search.budget import Limits
from frogai.v1.search_pb2 import Search

__all__ = ["Client", "ServerError"]

# Every call is safe to repeat. A server that is stopping or full refuses those it has not begun.
_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": [{}],
            "retryPolicy": {
                "maxAttempts": 4,
                "initialBackoff": "0.02s",
                "maxBackoff": "0.5s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED", "RESOURCE_EXHAUSTED"],
            },
        }
    ],
}
_OPTIONS: list[tuple[str, object]] = [
    ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
    # By default gRPC waits up to two minutes to try a server again, and 30 s to look up its name.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
]
_LONGEST_TIMEOUT = 10**8  # seconds, or three years. gRPC's clock overflows on a far longer one.


class ServerError(FrogaiError):
    """A call that failed through no fault of its position or search.

    `code` names the gRPC status, such as UNAVAILABLE or RESOURCE_EXHAUSTED.
    """

    def __init__(self, code: str, cause: str) -> None:
        super().__init__(code, cause)
        self.code = code
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.code}: {self.cause}"


class Client:
    """A connection to a server, or to several in turn. Threads may share it.

    `address` is `host:port` or any gRPC target. `tls` is True to trust the usual authorities, or
    the path of a PEM file of the certificates to trust. `timeout` is each call's deadline, in
    seconds: a frogai server answers ahead of it with its best so far. A `token` goes to another
    machine only by TLS, unless `trusted_network` says that nobody else can read the traffic.
    """

    def __init__(
        self,
        address: str,
        *,
        tls: bool | str | PathLike[str] = False,
        token: str | None = None,
        trusted_network: bool = False,
        timeout: float | None = None,
    ) -> None:
        self._address = address.strip().removeprefix("grpc://")
        require(self._address, "address", "is empty")
        require(timeout is None or timeout > 0, "timeout", "must be above zero")
        self._timeout = timeout and min(timeout, _LONGEST_TIMEOUT)
        self._is_closed = False
        self._metadata = () if token is None else (("authorization", _bearer(token)),)
        is_local = _is_loopback(self._address)
        if token is not None and not (tls or is_local or trusted_network):
            cause = (
                f"would travel to {quote(self._address)} in plain text; use TLS, or say that the "
                "network is trusted (--trusted-network, or trusted_network=True)"
            )
            raise InvalidInputError("token", cause)
        options = [*_OPTIONS, ("grpc.enable_http_proxy", int(not is_local))]
        if tls:
            self._channel = grpc.secure_channel(self._address, _credentials(tls), options)
        else:
            self._channel = grpc.insecure_channel(self._address, options)

    def suggest(
        self,
        moment: View | State,
        bot: str = "best",
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        candidates: int = DEFAULT_CANDIDATES,
        only: Iterable[Moves] | None = None,
        avoid: Iterable[Moves] | None = None,
    ) -> Hint:
        """As `frogai.suggest`. Of a state, only the view of the seat to move is sent."""
        view = _mover_view(moment)
        search = _search(bot, Limits(seconds, simulations, depth, threads), seed, candidates)
        response = self._ask("SuggestMove", view, search=search, **_restriction(view, only, avoid))
        with within("response"):
            return read_hint(view, response)

    def analyze(
        self,
        moment: View | State,
        bot: str = "best",
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        candidates: int = DEFAULT_CANDIDATES,
        only: Iterable[Moves] | None = None,
        avoid: Iterable[Moves] | None = None,
    ) -> Iterator[Hint]:
        """Ever better hints from one search. Leaving the loop ends it."""
        view = _mover_view(moment)
        search = _search(bot, Limits(seconds, simulations, depth, threads), seed, candidates)
        restriction = _restriction(view, only, avoid)
        with self._stream("Analyze", view, search=search, **restriction) as responses:
            for response in responses:
                with within("response"):
                    hint = read_hint(view, response)
                yield hint

    def play_bots(
        self,
        state: State,
        seats: Iterable[int],
        bot: str = "best",
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> list[Move]:
        """The moves of chance and of the bot's `seats`, until another seat must decide.

        The state is sent whole, and is not changed. The limits are for each turn, and `seed` is
        for chance too.
        """
        if not isinstance(state, State):
            raise TypeError(f"expected a state, not a {type(state).__name__}")
        with within("seats"):
            seats = [whole_number(seat, 0, state.game.players - 1) for seat in seats]
        search = _search(bot, Limits(seconds, simulations, depth, threads), seed)
        moment, moves = state.copy(), []
        while moment.player in (CHANCE, *seats):
            response = self._ask("PlayBots", moment, search=search, seats=seats, seed=seed)
            require(response.events, "response.events", "is empty")
            for index, event in enumerate(response.events):
                with within(f"response.events[{index}]"):
                    moves.append(find_move(moment, event.move.text))
                moment.apply(moves[-1])
        return moves

    def evaluate(
        self,
        moment: View | State,
        bot: str = "best",
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> Evaluation:
        """As `frogai.evaluate`. Of a state, the view of the seat to move is sent, or of seat 0."""
        _require_moment(moment)
        view = moment if isinstance(moment, View) else moment.view(default_seat(moment))
        search = _search(bot, Limits(seconds, simulations, None, threads), seed)
        response = self._ask("Evaluate", view, search=search, seat=view.seat)
        with within("response"):
            return read_evaluation(view, response)

    def grade(
        self,
        moment: View | State,
        turn: Moves,
        bot: str | None = None,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = 0,
    ) -> Verdict:
        """As `frogai.grade`. Of a state, only the view of the seat to move is sent."""
        view = _mover_view(moment)
        search = _search(bot or "best", Limits(seconds, simulations, None, threads), seed)
        with within("turn"):
            moves = _texts(view, read_start(view, turn))
        response = self._ask("GradeTurn", view, search=search, turn=moves)
        with within("response"):
            return read_verdict(view, response)

    def review(
        self,
        record: Record,
        seats: Iterable[int | str] | None = None,
        bot: str | None = None,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = 0,
        on_turn: Callable[[ReviewedTurn, int], object] | None = None,
    ) -> Review:
        """As `frogai.review`. The whole record is sent, with any secrets that it holds.

        Raises ServerError if the server runs out of time, once `on_turn` has had what it graded.
        """
        turns, unknown = turns_to_review(record, seats)
        bot, limits = bot or "best", Limits(seconds, simulations, None, threads)
        search = _search(bot, limits, read_seed(seed))
        reviewed = []
        for turn in self._review_turns(record, turns, search):
            reviewed.append(turn)
            if on_turn:
                on_turn(turn, len(turns))
        if len(reviewed) < len(turns):
            cause = f"{self._address}: time ran out after {len(reviewed)} of {len(turns)} turns"
            raise ServerError("DEADLINE_EXCEEDED", cause)
        simulations = turn_limits(BotSpec.parse(bot), limits).simulations
        settings = {"bot": bot, "simulations": simulations, "seed": search.seed}
        return Review(record.end(), settings, reviewed, unknown, chances=chances_of(record))

    def picture(self, moment: View | State, turn: Iterable[Move | str] = ()) -> str:
        """As `frogai.picture`. A state is sent whole."""
        _require_moment(moment)
        moves = [turn] if isinstance(turn, Move | str) else turn
        texts = [{"text": str(move)} for move in moves]
        shown = {"seat": moment.seat} if isinstance(moment, View) else {"reveal_secrets": True}
        return str(self._ask("DrawPosition", moment, turn=texts, **shown).svg)

    def close(self) -> None:
        self._is_closed = True
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _review_turns(
        self, record: Record, turns: list[Turn], search: Search
    ) -> Iterator[ReviewedTurn]:
        """A call takes one position and its moves, so each correction needs another."""
        before = 0
        for part in (*record.earlier, record):
            places = range(before, before + len(part.moves))
            if by_place := {turn.after - before: turn for turn in turns if turn.after in places}:
                yield from self._review_part(part, by_place, search)
            before = places.stop

    def _review_part(
        self, part: Record, by_place: dict[int, Turn], search: Search
    ) -> Iterator[ReviewedTurn]:
        moves = [{"text": move.text} for move in part.moves]
        seats = sorted({turn.view.seat for turn in by_place.values()})
        with self._stream(
            "ReviewGame", part.start, search=search, moves=moves, seats=seats
        ) as stream:
            for response in (each for each in stream if not each.final):
                with within("response"):
                    require(response.after in by_place, "after", "is not the start of a turn")
                    turn = by_place.pop(response.after)
                    verdict = read_verdict(turn.view, response.verdict)
                yield placed(turn, verdict)

    def _ask(self, name: str, moment: Snapshot, **fields: Any) -> Any:
        with self._own_errors():
            return self._call(self._channel.unary_unary, name, moment, fields)

    @contextmanager
    def _stream(self, name: str, moment: Snapshot, **fields: Any) -> Iterator[Iterator[Any]]:
        with self._own_errors():
            stream = self._call(self._channel.unary_stream, name, moment, fields)
            try:
                yield stream
            finally:
                stream.cancel()

    def _call(self, kind: Any, name: str, moment: Snapshot, fields: dict[str, Any]) -> Any:
        method = _method(moment.game.name, name)
        stub = kind(
            method.path, method.request_type.SerializeToString, method.response_type.FromString
        )
        request = method.request_type(position=moment.to_position(), **fields)
        return stub(request, timeout=self._timeout, metadata=self._metadata)

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            raise _translate(error, self._address) from None
        except ValueError:
            if self._is_closed:
                raise ServerError("CANCELLED", f"{self._address}: the client is closed") from None
            raise


def _is_loopback(target: str) -> bool:
    """Whether a gRPC target names only this machine, which no proxy can reach for it."""
    if target.startswith(("unix:", "unix-abstract:")):
        return True
    addresses = re.sub(r"^(dns:(//[^/]*/)?|ipv[46]:)/*", "", target.lower()).split(",")
    hosts = (re.sub(r"^\[(.*)\](:\d+)?$|^([^:]*):\d+$", r"\1\3", each) for each in addresses)
    return all(map(_is_this_machine, hosts))


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _require_moment(moment: View | State) -> None:
    if not isinstance(moment, View | State):
        raise TypeError(f"expected a view or a state, not a {type(moment).__name__}")


def _mover_view(moment: View | State) -> View:
    _require_moment(moment)
    seat = require_decision(moment)
    if isinstance(moment, View) and moment.seat != seat:
        raise WrongMomentError(f"this is seat {moment.seat}'s view, but {moment.situation}")
    return moment.view(seat)


def _restriction(
    view: View, only: Iterable[Moves] | None, avoid: Iterable[Moves] | None
) -> dict[str, Any]:
    return {
        name: [{"moves": _texts(view, start)} for start in read_entries(view, entries, name)]
        for name, entries in (("only", only), ("avoid", avoid))
    }


def _texts(view: View, start: Start) -> list[dict[str, str]]:
    return [{"text": move_of(view.game, code).text} for code in start]


def _method(game: str, name: str) -> Method:
    if service := service_of(game):
        return service.methods[name]
    raise InvalidInputError("game", f"{game} has no gRPC service")


def _bearer(token: str) -> str:
    token = token.strip()
    require(re.fullmatch("[!-~]+", token), "token", "must be printable ASCII, without spaces")
    return f"Bearer {token}"


def _credentials(tls: bool | str | PathLike[str]) -> grpc.ChannelCredentials:
    if isinstance(tls, bool):
        return grpc.ssl_channel_credentials()
    try:
        roots = Path(tls).read_bytes()
    except OSError as error:
        raise InvalidInputError(str(tls), f"cannot be read: {error.strerror}") from None
    require(b"-----BEGIN CERTIFICATE-----" in roots, str(tls), "holds no PEM certificate")
    return grpc.ssl_channel_credentials(roots)


def _search(bot: str, limits: Limits, seed: int | None, candidates: int = 1) -> Search:
    require(isinstance(bot, str), "bot", f"expected a bot string, not {quote(bot)}")
    with within("seed"):
        seed = None if seed is None else whole_number(seed, 0, 2**64 - 1)
    with within("candidates"):
        candidates = whole_number(candidates, 1, MOST_CANDIDATES)
    return Search(
        bot=bot.encode(errors="replace").decode(),
        time_limit=to_duration(max(limits.seconds, 1e-9)) if limits.seconds else None,
        simulations=limits.simulations,
        depth=limits.depth,
        threads=limits.threads,
        seed=seed,
        candidates=candidates,
    )


def _translate(error: Any, address: str) -> FrogaiError:
    code, cause = error.code(), error.details() or ""
    if code == grpc.StatusCode.FAILED_PRECONDITION:
        return WrongMomentError(cause)
    if code != grpc.StatusCode.INVALID_ARGUMENT:
        return ServerError(code.name, f"{address}: {cause}")
    status = rpc_status.from_call(error)
    details = BadRequest()
    if status and any(each.Unpack(details) for each in status.details):
        faults = [Fault(each.field, each.description) for each in details.field_violations]
        if faults:
            return InvalidInputError(*faults[0], faults[1:])
    return InvalidInputError("", cause)
