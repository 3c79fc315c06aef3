"""The HTTP port: who may call, and a reason for each request that reaches no method."""

import asyncio
import math
import socket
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
        self._server = _Uvicorn(
            uvicorn.Config(
                _Site(config, dispatcher, draining),
                ssl_certfile=config.tls_cert,
                ssl_keyfile=config.tls_key,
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
        # Connect fails on a header that is not UTF-8, and browsers send Latin-1.
        scope["headers"] = [
            (name, value.decode("latin-1").encode()) for name, value in scope["headers"]
        ]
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
        if given.partition(";")[0].strip().lower() not in (taken := content_types(method)):
            cause = f"content-type: {method.name} takes {', '.join(taken)}, not {quote(given)}"
            return _refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "invalid_argument", cause)
        return None


def _refusal(status: HTTPStatus, code: str, cause: str, **headers: str) -> Response:
    """In the form of a Connect error."""
    log_event("refused", "warning", status=status.value, error=cause)
    return JSONResponse({"code": code, "message": cause}, status, headers)
