"""The routes: the page's files, and `POST /api/NAME` for each call."""

import inspect
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from frogai._base.errors import FrogaiError, InvalidInputError, require
from frogai._board.calls import Calls

_LARGEST_REQUEST = 1 << 16  # bytes
_LARGEST_UPLOAD = 64 << 20

Endpoint = Callable[[Request], Awaitable[object]]


def build_app(calls: Calls, token: str) -> Starlette:
    async def upload(request: Request) -> object:
        name = request.query_params.get("name", "")
        return await calls.upload(name, await _body(request, _LARGEST_UPLOAD))

    async def admit(request: Request) -> object:
        return {"token": token}

    endpoints: dict[str, Endpoint] = {"upload": upload, "admit": admit}
    for name, call in inspect.getmembers(calls, inspect.iscoroutinefunction):
        if name not in endpoints:
            endpoints[name] = _validating(call)
    routes = [
        Route(f"/api/{name}", _answering(endpoint), methods=["POST"])
        for name, endpoint in endpoints.items()
    ]
    files = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return Starlette(routes=[*routes, Mount("/", files)])


def _validating(call: Callable[[Any], Awaitable[object]]) -> Endpoint:
    (parameter,) = inspect.signature(call).parameters.values()
    schema: TypeAdapter[Any] = TypeAdapter(parameter.annotation)

    async def endpoint(request: Request) -> object:
        try:
            fields = schema.validate_json(await _body(request, _LARGEST_REQUEST))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InvalidInputError(".".join(map(str, fault["loc"])), fault["msg"]) from None
        return await call(fields)

    return endpoint


def _answering(endpoint: Endpoint) -> Callable[[Request], Awaitable[Response]]:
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
