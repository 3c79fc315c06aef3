"""What an operator decides. Errors name the flag of `frogai serve`."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from frogai._base.errors import InvalidInputError, quote, require, require_range
from frogai._nn.weights import Weights
from frogai._search.budget import CEILINGS

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?/?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str
    port: int  # 0 picks a free one
    http_port: int | None
    origins: tuple[str, ...]  # whose pages may call over HTTP
    metrics_port: int | None
    cores: int
    queue: int
    max_seconds: float
    max_simulations: int
    max_threads: int
    max_memory: int  # MiB for each search
    max_message: int  # KiB
    grace: float  # seconds
    tls_cert: Path | None
    tls_key: Path | None
    token: str | None = field(repr=False)
    trusted_network: bool = False
    weights: tuple[Weights, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        require(self.host, "--host", "is empty")
        require_range(self.port, 0, 65_535, "--port")
        require_range(self.http_port or 0, 0, 65_535, "--http-port")
        has_http = self.http_port is not None
        require(has_http or not self.origins, "--allow-origin", "needs --http-port")
        require_range(self.metrics_port or 0, 0, 65_535, "--metrics-port")
        require_range(self.cores, 1, 4096, "--cores")
        require_range(self.queue, 0, 100_000, "--queue")
        require_range(self.max_seconds, 0.001, CEILINGS["seconds"], "--max-seconds")
        require_range(self.max_simulations, 1, CEILINGS["simulations"], "--max-simulations")
        require_range(self.max_threads, 1, self.cores, "--max-threads")
        require_range(self.max_memory, 1, 65_536, "--max-memory")
        require_range(self.max_message, 1, 65_536, "--max-message")
        require_range(self.grace, 0, 3600, "--grace")
        require(self.tls_cert or not self.tls_key, "--tls-key", "needs --tls-cert")
        require(self.tls_key or not self.tls_cert, "--tls-cert", "needs --tls-key")
        is_sendable = self.token is None or re.fullmatch("[!-~]{1,1024}", self.token)
        require(is_sendable, "--token", "must be 1 to 1024 printable ASCII characters, no spaces")


def read_origins(values: list[str]) -> tuple[str, ...]:
    """Each origin as a browser sends it. A value may list several."""
    return tuple(map(_read_origin, " ".join(values).replace(",", " ").split()))


def _read_origin(text: str) -> str:
    if text == "*":
        return text
    if not (found := _ORIGIN.fullmatch(text.lower())):
        cause = f"expected a scheme and a host, as in https://app.example, or *, not {quote(text)}"
        raise InvalidInputError("--allow-origin", cause)
    scheme, host, port = found.groups("")
    return f"{scheme}://{host}{'' if port == _DEFAULT_PORTS.get(scheme) else port}"
