"""`frogai serve`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from frogai._base.cores import usable_cores
from frogai._cli.options import JsonOption
from frogai._nn.choice import weights_under

_QUEUE_PER_CORE = 8


def _flag(name: str, metavar: str | None, help: str) -> Any:
    """An option that may also come from the environment: --max-seconds from FROGAI_MAX_SECONDS."""
    variable = f"FROGAI_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, help=help)


def command(
    host: Annotated[str, _flag("host", "HOST", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "PORT", "0 picks a free one.")] = 50051,
    http_port: Annotated[
        int | None, _flag("http-port", "PORT", "Serve Connect JSON and gRPC-Web here.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        _flag("allow-origin", "URL", "Let this site's pages call over HTTP. May be repeated."),
    ] = None,
    metrics_port: Annotated[
        int | None, _flag("metrics-port", "PORT", "Serve Prometheus metrics here.")
    ] = None,
    cores: Annotated[
        int | None, _flag("cores", "N", "Search threads at once. By default one for each core.")
    ] = None,
    queue: Annotated[
        int | None,
        _flag("queue", "N", f"Searches that may wait. By default {_QUEUE_PER_CORE} for each core."),
    ] = None,
    max_seconds: Annotated[float, _flag("max-seconds", "S", "Of one search.")] = 60,
    max_simulations: Annotated[int, _flag("max-simulations", "N", "Of one search.")] = 100_000_000,
    max_threads: Annotated[
        int | None, _flag("max-threads", "N", "Of one search. By default --cores.")
    ] = None,
    max_memory: Annotated[int, _flag("max-memory", "MIB", "Of one search.")] = 256,
    max_message: Annotated[int, _flag("max-message", "KIB", "Of one request.")] = 1024,
    weights: Annotated[
        list[Path] | None,
        _flag("weights", "PATH", "Your own weights: a file or a folder. May be repeated."),
    ] = None,
    grace: Annotated[float, _flag("grace", "S", "How long searches go on after SIGTERM.")] = 10,
    tls_cert: Annotated[Path | None, _flag("tls-cert", "FILE", "A PEM certificate chain.")] = None,
    tls_key: Annotated[Path | None, _flag("tls-key", "FILE", "Its PEM private key.")] = None,
    token: Annotated[str | None, _flag("token", "TOKEN", "Require this bearer token.")] = None,
    trusted_network: Annotated[
        bool, _flag("trusted-network", None, "Listen beyond loopback without TLS or a token.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Serve hints and rules for every game over gRPC, and over HTTP if asked."""
    from frogai_server.config import Config, read_origins
    from frogai_server.server import Listening, serve

    def announce(listening: Listening) -> None:
        if as_json:
            print(json.dumps(asdict(listening)), flush=True)
        else:
            http = f", and HTTP on {listening.http}" if listening.http else ""
            print(f"Serving on {listening.address}{http}. Ctrl-C stops it.", flush=True)

    cores = usable_cores() if cores is None else cores
    config = Config(
        host=host.strip().strip("[]"),
        port=port,
        http_port=http_port,
        origins=read_origins(allow_origin or []),
        metrics_port=metrics_port,
        cores=cores,
        queue=_QUEUE_PER_CORE * cores if queue is None else queue,
        max_seconds=max_seconds,
        max_simulations=max_simulations,
        max_threads=cores if max_threads is None else max_threads,
        max_memory=max_memory,
        max_message=max_message,
        grace=grace,
        tls_cert=tls_cert,
        tls_key=tls_key,
        token=token and token.strip(),
        trusted_network=trusted_network,
        weights=tuple(each for path in weights or [] for each in weights_under(path)),
    )
    serve(config, announce)
