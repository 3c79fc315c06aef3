"""Addresses to listen on, and clear errors for those that cannot be had."""

import errno
import socket
from contextlib import ExitStack

from frogai._base.errors import InvalidInputError, listening_cause, quote


def resolve(host: str) -> list[str]:
    """The IP addresses that a host stands for."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        raise InvalidInputError(
            "--host", f"{quote(host)} is not an address or a known name"
        ) from None
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def cannot_listen(flag: str, host: str, port: int, cause: str | None) -> InvalidInputError:
    return InvalidInputError(flag, f"cannot listen on {join(host, port)}: {cause}")


def listen(flag: str, addresses: list[str], port: int) -> list[socket.socket]:
    """A socket for each address that this machine can use, all on one port."""
    listeners, unusable = [], []
    with ExitStack() as opened:
        for address in addresses:
            try:
                listeners.append(opened.enter_context(_listener(address, port)))
                port = listeners[0].getsockname()[1]
            except OSError as error:
                refusal = cannot_listen(flag, address, port, listening_cause(error))
                if error.errno == errno.EADDRINUSE:
                    raise refusal from None
                unusable.append(refusal)
        if not listeners:
            raise unusable[0]
        opened.pop_all()
    return listeners


def require_free(addresses: list[str], port: int) -> None:
    """gRPC gives no reason for a failure, and is content with just one of a name's addresses."""
    for listener in listen("--port", addresses, port):
        listener.close()


def _listener(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    both = address == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((address, port), family=family, dualstack_ipv6=both)
    # Connections inherit it. Without it a body waits until its headers are acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
