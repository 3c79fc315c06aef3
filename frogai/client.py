"""Hints from a frogai server: `Client("localhost:50051").suggest(view, seconds=0.1)`."""

import ipaddress
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self

import grpc
from google.rpc.error_details_pb2 import BadRequest
from grpc_status import rpc_status

from frogai._analysis.hint import DEFAULT_CANDIDATES, MOST_CANDIDATES, Hint, require_decision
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
from frogai._model.state import State, View
from frogai._rpc.responses import read_hint, to_duration
from frogai._rpc.services import Method, service_of
from frogai._search.budget import Limits
from frogai.v1.search_pb2 import Search

__all__ = ["Client", "ServerError"]

# Every call is safe to repeat. A server that is stopping cancels those that it has not yet begun.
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
                "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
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
    seconds: a frogai server answers ahead of it with its best so far.
    """

    def __init__(
        self,
        address: str,
        *,
        tls: bool | str | PathLike[str] = False,
        token: str | None = None,
        timeout: float | None = None,
    ) -> None:
        self._address = address.strip().removeprefix("grpc://")
        require(self._address, "address", "is empty")
        require(timeout is None or timeout > 0, "timeout", "must be above zero")
        self._timeout = timeout and min(timeout, _LONGEST_TIMEOUT)
        self._is_closed = False
        self._metadata = () if token is None else (("authorization", _bearer(token)),)
        options = [*_OPTIONS, ("grpc.enable_http_proxy", int(not _is_loopback(self._address)))]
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
    ) -> Hint:
        """As `frogai.suggest`. Of a state, only the view of the seat to move is sent."""
        view = _mover_view(moment)
        search = _search(bot, Limits(seconds, simulations, depth, threads), seed, candidates)
        with self._own_errors():
            response = self._call(self._channel.unary_unary, "SuggestMove", view, search)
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
    ) -> Iterator[Hint]:
        """Ever better hints, within the same limits in all. Leaving the loop ends the search."""
        view = _mover_view(moment)
        search = _search(bot, Limits(seconds, simulations, depth, threads), seed, candidates)
        with self._own_errors():
            stream = self._call(self._channel.unary_stream, "Analyze", view, search)
            try:
                for response in stream:
                    with within("response"):
                        hint = read_hint(view, response)
                    yield hint
            finally:
                stream.cancel()

    def close(self) -> None:
        self._is_closed = True
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _call(self, kind: Any, name: str, view: View, search: Search) -> Any:
        method = _method(view.game.name, name)
        stub = kind(
            method.path, method.request_type.SerializeToString, method.response_type.FromString
        )
        request = method.request_type(position=view.to_position(), search=search)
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
    addresses = re.sub(r"^(dns:(//[^/]*/)?|ipv[46]:)/*", "", target.lower()).split(",")
    hosts = (re.sub(r"^\[(.*)\](:\d+)?$|^([^:]*):\d+$", r"\1\3", each) for each in addresses)
    return all(map(_is_this_machine, hosts))


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _mover_view(moment: View | State) -> View:
    if not isinstance(moment, View | State):
        raise TypeError(f"expected a view or a state, not a {type(moment).__name__}")
    seat = require_decision(moment)
    if isinstance(moment, View) and moment.seat != seat:
        raise WrongMomentError(f"this is seat {moment.seat}'s view, but {moment.situation}")
    return moment.view(seat)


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


def _search(bot: str, limits: Limits, seed: int | None, candidates: int) -> Search:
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
