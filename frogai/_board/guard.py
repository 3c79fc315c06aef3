"""Keeps other sites and other people out of the board."""

import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """`hosts` are the names that the server answers to.

    Any other name is refused because a site can point its own at this machine, and would then
    count as the page's origin. Every call needs the token, on loopback too, since other accounts
    share that. It is never a cookie, which a browser would send to their ports as well.

    `ticket` does for the token once. It goes on a browser's command line, which others can read.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str, ticket: str) -> None:
        self._app = app
        self._hosts = hosts
        self._token = token
        self._ticket = ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        app = self._app
        if refusal := self._refusal(request):
            app = PlainTextResponse(refusal, 403)
        elif request.method not in ("GET", "HEAD") and not self._admits(request):
            app = PlainTextResponse("Open the whole address that frogai board printed.", 401)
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

    def _admits(self, request: Request) -> bool:
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        given = (bearer or request.query_params.get("token", "")).encode()
        if self._ticket and secrets.compare_digest(given, self._ticket.encode()):
            self._ticket = ""
            return True
        return secrets.compare_digest(given, self._token.encode())
