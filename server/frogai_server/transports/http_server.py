"""The HTTP port: who may call, and a reason for each request that reaches no method."""

import asyncio
import logging
import math
import socket
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from http import HTTPStatus
from typing import Any

import uvicorn
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from frogai._base.errors import quote, unknown
from frogai._rpc.services import services
from frogai_server import ports
from frogai_server.config import Config
from frogai_server.dispatcher import Dispatcher
from frogai_server.log import log_event
from frogai_server.transports.connect import ConnectApplication, content_types

_STATUS_HEADERS = ["grpc-status", "grpc-message", "grpc-status-details-bin"]
_PREFLIGHT_LIFE = 7200  # seconds, which is the most that Chromium honours
# Seconds. A balancer must be the one to close an idle connection, or a call that it sends at that
# moment is lost. Most wait for 60 s, and Google Cloud's for 600.
_IDLE_LIFE = 620


class HttpServer:
    def __init__(
        self,
        config: Config,
        listeners: list[socket.socket],
        dispatcher: Dispatcher,
        draining: asyncio.Event,
    ) -> None:
        self.address = ports.join(config.host, listeners[0].getsockname()[1])
        self._listeners = listeners
        logging.getLogger("uvicorn.error").addFilter(_is_news)
        self._server = _Uvicorn(
            uvicorn.Config(
                _Site(config, dispatcher, draining),
                ssl_certfile=config.tls_cert,
                ssl_keyfile=config.tls_key,
                # Not httptools, which drops the body of a request that offers an upgrade.
                http="h11",
                timeout_keep_alive=_IDLE_LIFE,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                proxy_headers=False,
            )
        )

    async def start(self) -> None:
        self._serving = asyncio.create_task(self._server.serve(self._listeners))

    async def stop(self, patience: float) -> None:
        self._server.config.timeout_graceful_shutdown = math.ceil(patience)
        self._server.should_exit = True
        await self._serving


def _is_news(record: logging.LogRecord) -> bool:
    """Java offers an upgrade with every call, and declining it is nothing to warn of."""
    return record.funcName != "_unsupported_upgrade_warning"


class _Uvicorn(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Signals are for the whole server to handle."""
        return nullcontext()


class _Site:
    def __init__(self, config: Config, dispatcher: Dispatcher, draining: asyncio.Event) -> None:
        self._draining = draining
        self._methods = {each.path: each for one in services() for each in one.methods.values()}
        self._connect: Any = ConnectApplication(dispatcher, config.max_message << 10)
        self._cors = CORSMiddleware(
            self._route,
            allow_origins=config.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=_STATUS_HEADERS,
            max_age=_PREFLIGHT_LIFE,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """CORS alone would only keep a stranger's page from reading the answer."""
        origin = Headers(scope=scope).get("origin")
        if origin is None or self._cors.is_allowed_origin(origin):
            await self._cors(scope, receive, send)
        else:
            cause = f"the origin {quote(origin)} is not listed in this server's --allow-origin"
            await _refusal(HTTPStatus.FORBIDDEN, "permission_denied", cause)(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["headers"] = list(_as_connect_reads(scope["headers"]))
        application = self._health() if scope["path"] == "/health" else self._fault_of(scope)
        await (application or self._connect)(scope, receive, send)

    def _health(self) -> Response:
        if self._draining.is_set():
            return JSONResponse({"status": "NOT_SERVING"}, HTTPStatus.SERVICE_UNAVAILABLE)
        return JSONResponse({"status": "SERVING"})

    def _fault_of(self, scope: Scope) -> Response | None:
        method = self._methods.get(scope["path"])
        if method is None:
            cause = unknown("method", scope["path"], self._methods)
            return _refusal(HTTPStatus.NOT_FOUND, "unimplemented", cause)
        if scope["method"] != "POST":
            cause = f"{method.name} takes a POST"
            return _refusal(HTTPStatus.METHOD_NOT_ALLOWED, "unimplemented", cause, allow="POST")
        given = Headers(scope=scope).get("content-type", "")
        if given not in (taken := content_types(method)):
            cause = f"content-type: {method.name} takes {', '.join(taken)}, not {quote(given)}"
            return _refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "invalid_argument", cause)
        return None


def _as_connect_reads(headers: Iterable[tuple[bytes, bytes]]) -> Iterator[tuple[bytes, bytes]]:
    """It wants UTF-8, where browsers send Latin-1, and a content type without parameters."""
    for name, value in headers:
        bare = value.partition(b";")[0].strip().lower() if name == b"content-type" else value
        yield name, bare.decode("latin-1").encode()


def _refusal(status: HTTPStatus, code: str, cause: str, **headers: str) -> Response:
    """In the form of a Connect error."""
    log_event("refused", "warning", status=status.value, error=cause)
    return JSONResponse({"code": code, "message": cause}, status, headers)
