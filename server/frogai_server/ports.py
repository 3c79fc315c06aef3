"""Addresses to listen on, and clear errors for those that cannot be had."""

import errno
import os
import socket

from frogai._base.errors import InvalidInputError, quote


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


def require_free(addresses: list[str], port: int) -> None:
    """gRPC gives no reason for a failure, and is content with just one of a name's addresses."""
    unusable = []
    for address in addresses:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            refusal = cannot_listen("--port", address, port, os.strerror(error.errno or 0).lower())
            if error.errno == errno.EADDRINUSE:
                raise refusal from None
            unusable.append(refusal)
    if len(unusable) == len(addresses):
        raise unusable[0]
