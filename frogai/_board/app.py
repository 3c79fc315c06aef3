"""The routes: the page's files, and `POST /api/NAME` for each call."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from frogai._base.errors import FrogaiError, require
from frogai._board.calls import Call, Calls
from frogai._board.fields import Fields

_LARGEST_REQUEST = 1 << 16  # bytes
_LARGEST_UPLOAD = 64 << 20

Endpoint = Callable[[Request], Awaitable[Response]]


def build_app(calls: Calls) -> Starlette:
    async def upload(request: Request) -> object:
        return await calls.open_file(
            Fields(request.query_params), await _body(request, _LARGEST_UPLOAD)
        )

    endpoints = {name: _with_fields(call) for name, call in calls.by_name.items()} | {
        "open": upload
    }
    routes = [
        Route(f"/api/{name}", _answering(endpoint), methods=["POST"])
        for name, endpoint in endpoints.items()
    ]
    files = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return Starlette(routes=[*routes, Mount("/", files)])


def _with_fields(call: Call) -> Callable[[Request], Awaitable[object]]:
    async def endpoint(request: Request) -> object:
        return await call(Fields.parse(await _body(request, _LARGEST_REQUEST)))

    return endpoint


def _answering(endpoint: Callable[[Request], Awaitable[object]]) -> Endpoint:
    """A refusal, such as of a bad file, is an ordinary answer: `{"refusal": CAUSE}`."""

    async def answer(request: Request) -> Response:
        try:
            result = await endpoint(request)
        except FrogaiError as error:
            result = {"refusal": str(error)}
        except ClientDisconnect:
            result = None
        return Response(json.dumps(result), media_type="application/json")

    return answer


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        require(len(body) <= limit, "", f"The request is over the limit of {limit >> 10} KiB")
    return bytes(body)
