"""Let in the page's owner, and nobody else. Whoever gets in can run programs on this computer."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridsiege.base.language import _
from gridsiege.web.uploads import MOST_MEGABYTES, too_large

LOOPBACK = "127.0.0.1"
_DEFAULT_PORT = ":80"
"""Which a browser leaves out of the Host."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # or a link to a judge could carry the token
    "X-Content-Type-Options": "nosniff",
}


class Door:
    """The address of one run of the server, and the test of each request that comes to it."""

    def __init__(self, port: int) -> None:
        self._token, self._ticket = secrets.token_urlsafe(), ""
        self._hosts = [
            f"{name}:{port}".removesuffix(_DEFAULT_PORT) for name in (LOOPBACK, "localhost")
        ]
        self.address = f"http://{self._hosts[0]}/?token={self._token}"

    def invitation(self) -> str:
        """An address that leads to the page once. A browser is started with this one, since
        other users and programs can read its command line."""
        self._ticket = secrets.token_urlsafe()
        return f"http://{self._hosts[0]}/?ticket={self._ticket}"

    def turned_away(self, request: Request) -> Response | None:
        """The answer to a request that does not get in."""
        headers, query = request.headers, request.query_params
        host = headers.get("host")
        # Another site can point its own name at this computer, or send a form here.
        if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse(_("Only gridsiege's own page may use this server."), 403)
        if self._ticket and _is_same(query.get("ticket", ""), self._ticket):
            self._ticket = ""
            return RedirectResponse(self.address, 303)
        if not _is_same(query.get("token", ""), self._token):
            text = _(
                "This address is incomplete, or is from an earlier run. Open the whole address"
                " that “gridsiege serve” has printed in its window."
            )
            return PlainTextResponse(text, 403)
        # The server reads no more than a stated length, so a body must state one.
        stated_bytes = int(headers.get("content-length", 0))
        if "transfer-encoding" in headers or stated_bytes > MOST_MEGABYTES << 20:
            return PlainTextResponse(too_large(), 413)
        return None


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


class Guarded:
    """An application behind the door. Every answer tells the browser to keep it to the page."""

    def __init__(self, application: ASGIApp, door: Door) -> None:
        self._application, self._door = application, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer = self._door.turned_away(Request(scope)) or self._application
        await answer(scope, receive, send_with_headers)
