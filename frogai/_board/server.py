"""Listens, and serves the board until it is interrupted."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import uvicorn

from frogai._base.errors import InvalidInputError, listening_cause
from frogai._board.app import build_app
from frogai._board.calls import Calls
from frogai._board.guard import Guard
from frogai._board.library import Library

LOOPBACK = "127.0.0.1"
USUAL_PORT = 3764  # FROG on a telephone. It is fixed so that a page finds a restarted server
_KEEP_ALIVE = 620  # seconds: longer than a browser's, so that no call meets a closing connection


@dataclass(frozen=True)
class Site:
    """A socket that listens, and the addresses at which a browser reaches it."""

    listener: socket.socket
    hosts: list[str]
    token: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(12))

    def urls(self, token: str) -> list[str]:
        port = self.listener.getsockname()[1]
        return [f"http://{host}:{port}/?token={token}" for host in self.hosts]


def listen(address: str | None, port: int | None) -> Site:
    """Without an address, on loopback."""
    try:
        listener = _bind(address or LOOPBACK, USUAL_PORT if port is None else port)
    except InvalidInputError:
        if port is not None:
            raise
        listener = _bind(address or LOOPBACK, 0)
    return Site(listener, hosts_of(address or LOOPBACK))


def hosts_of(address: str) -> list[str]:
    """What a URL calls an address, or for a wildcard each of this machine's, loopback last."""
    parsed = ipaddress.ip_address(address)
    if not parsed.is_unspecified:
        return [f"[{parsed}]" if parsed.version == 6 else str(parsed)]
    entries = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    found = [ipaddress.ip_address(e.address) for e in entries if e.family == socket.AF_INET]
    return [str(each) for each in sorted(found, key=lambda each: each.is_loopback)]


def _bind(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server(
            (address, port), family=family, dualstack_ipv6=address == "::"
        )
    except OSError as error:
        cause = listening_cause(error)
        raise InvalidInputError("", f"cannot listen on {address}, port {port}: {cause}") from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, site: Site, library: Library) -> None:
        self._site = site
        self._calls = Calls(library)
        self.rescued: list[Path] = []  # games that could not be saved in their folder
        app = build_app(self._calls, site.token)
        settings = uvicorn.Config(
            Guard(app, {*site.hosts, "localhost"}, site.token, site.ticket),
            log_level="error",
            lifespan="off",
            http="h11",  # httptools drops the body of a request that offers an upgrade
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE,
        )
        super().__init__(settings)

    def serve_until_interrupted(self) -> None:
        with suppress(KeyboardInterrupt):
            self.run([self._site.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Pages that wait for a change, and requests that are half sent, would hold it up."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self.rescued = self._calls.close()
        await super().shutdown(sockets)
