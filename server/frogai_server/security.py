"""TLS, the bearer token, and the refusal to listen beyond loopback without them."""

import hmac
import ipaddress
import ssl
from collections.abc import Iterable

import grpc

from frogai._base.errors import InvalidInputError
from frogai_server.config import Config
from frogai_server.statuses import UnauthenticatedError


def credentials_of(config: Config) -> grpc.ServerCredentials | None:
    if not (config.tls_cert and config.tls_key):
        return None
    try:
        pair = config.tls_key.read_bytes(), config.tls_cert.read_bytes()
    except OSError as error:
        raise InvalidInputError(str(error.filename), f"cannot be read: {error.strerror}") from None
    try:
        # gRPC would say only that it cannot bind the port.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(config.tls_cert, config.tls_key, password="")
    except OSError:
        cause = "must be a PEM certificate, and --tls-key its private key without a password"
        raise InvalidInputError("--tls-cert", cause) from None
    return grpc.ssl_server_credentials([pair])


def check_token(token: str | None, authorization: str) -> None:
    if token is None:
        return
    scheme, _, given = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise UnauthenticatedError("this server needs the header `authorization: Bearer TOKEN`")
    if not hmac.compare_digest(given.strip().encode(errors="replace"), token.encode()):
        raise UnauthenticatedError("the token is wrong")


def require_guards(config: Config, addresses: Iterable[str]) -> None:
    """Refuses a host that stands for these IP addresses, if strangers could call or listen in."""
    if config.trusted_network or all(ipaddress.ip_address(each).is_loopback for each in addresses):
        return
    guards = {"TLS (--tls-cert, --tls-key)": config.tls_cert, "a token (--token)": config.token}
    if missing := " and ".join(name for name, value in guards.items() if not value):
        cause = (
            f"other machines can reach {config.host}, so it needs {missing}; "
            "or --trusted-network, if you trust all who can reach it or read its traffic"
        )
        raise InvalidInputError("--host", cause)
