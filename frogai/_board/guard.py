"""Keeps other sites and other people out of the board."""

import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_COOKIE_LIFE = 30 * 24 * 3600  # seconds; the token itself dies with the server


class Guard:
    """`hosts` are the names that the server answers to. `token` may be empty.

    Any other name is refused because a site can point its own at this machine, and would then
    count as the page's origin.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str) -> None:
        self._app = app
        self._hosts = hosts
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        # A browser sends a cookie to every port of a host, so each board names its own.
        cookie = f"frogai-{scope['server'][1]}"
        is_invited = self._is_token(request.query_params.get("token", ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if is_invited:
                    attributes = f"Max-Age={_COOKIE_LIFE}; Path=/; HttpOnly; SameSite=Lax"
                    headers["Set-Cookie"] = f"{cookie}={self._token}; {attributes}"
            await send(message)

        refusal = self._refusal(request)
        if not refusal and self._token and not is_invited:
            is_known = self._is_token(request.cookies.get(cookie, ""))
            refusal = "" if is_known else "Open the whole address that frogai board printed."
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> str:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self._hosts:
            return "This board answers only at the address that frogai board printed."
        origin = f"http://{host}"
        is_own = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        is_link = request.method == "GET" and request.headers.get("sec-fetch-mode") == "navigate"
        if request.headers.get("origin", origin) != origin or not (is_own or is_link):
            return "This board takes no requests from other sites."
        return ""

    def _is_token(self, given: str) -> bool:
        return bool(self._token) and secrets.compare_digest(given.encode(), self._token.encode())
