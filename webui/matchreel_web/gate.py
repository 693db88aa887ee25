"""Stands before every route, Streamlit's own included. Whatever is not listed needs a member."""

import re
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from matchreel.library.tables import Member
from matchreel_web.routes.pages import notice
from matchreel_web.site import COOKIE, Site

OPEN_PATHS = re.compile(
    r"/_stcore/health|/source\.zip|/(?:in|join|r)/[^/]+|/r/[^/]+/[^/]+|/assets/[\w/.-]+"
)
CODE_PATHS = ("/static/",)
"""Streamlit's scripts and fonts, which hold nothing of the club's and may be kept for long."""
HEADERS = {
    "Content-Security-Policy": "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'none'; base-uri 'self'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
}


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection, path = HTTPConnection(scope), scope["path"]
        connection.state.site = self._site
        is_open = path.startswith(CODE_PATHS) or OPEN_PATHS.fullmatch(path)
        connection.state.member = None if is_open else await self._member(connection)
        allowed = (is_open or connection.state.member) and self._is_ours(connection)
        # Shown an origin that it does not know, Streamlit asks Amazon for this computer's address.
        del MutableHeaders(scope=scope)["origin"]

        async def receive_from_a_member() -> Message:
            """A page that is open when its member is removed stops at the next tap."""
            message = await receive()
            if message["type"] == "websocket.receive" and not await self._member(connection):
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if not path.startswith(CODE_PATHS):  # no tunnel may keep it, and phones must ask
                    headers["Cache-Control"] = "private, no-cache"
            await send(message)

        if allowed:
            await self._app(scope, receive_from_a_member, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await notice("signed-out", 401)(scope, receive, send_with_headers)

    async def _member(self, connection: HTTPConnection) -> Member | None:
        return await run_in_threadpool(self._site.member, connection.cookies.get(COOKIE))

    def _is_ours(self, connection: HTTPConnection) -> bool:
        """Another site's page may not act with a member's cookie."""
        origin = connection.headers.get("origin")
        if origin is None or connection.scope.get("method") in ("GET", "HEAD"):
            return True
        ours = connection.headers.get("host"), urlsplit(self._site.reach.root).netloc
        return origin.partition("://")[2] in ours
