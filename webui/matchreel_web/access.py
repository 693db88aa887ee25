"""Checks who asks, before every route, Streamlit's own included.

Whatever is not listed needs a member.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose, WebSocketDisconnected

from matchreel.club.service import Club
from matchreel.club.values import Member
from matchreel_web.routes.pages import notice

COOKIE = "matchreel"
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


def member_of(club: Club, cookies: Mapping[str, str]) -> Member | None:
    return club.sign_ins.holder(cookies[COOKIE], "browser") if COOKIE in cookies else None


class AccessCheck:
    def __init__(self, app: ASGIApp, club: Club) -> None:
        self._app, self._club = app, club

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection, path = HTTPConnection(scope), scope["path"]
        is_open = path.startswith(CODE_PATHS) or OPEN_PATHS.fullmatch(path)
        connection.state.member = None if is_open else await self._member(connection)
        member = connection.state.member
        connection.state.club = self._club.seen_by(member) if member else self._club
        allowed = (is_open or member) and self._is_ours(connection)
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
                    stored = headers.get("Cache-Control") != "no-store"
                    headers["Cache-Control"] = "private, no-cache" if stored else "no-store"
            await send(message)

        if allowed:
            with suppress(WebSocketDisconnected):  # Streamlit closes a line that was cut already
                await self._app(scope, receive_from_a_member, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await notice("signed-out", 401)(scope, receive, send_with_headers)

    async def _member(self, connection: HTTPConnection) -> Member | None:
        return await run_in_threadpool(member_of, self._club, connection.cookies)

    def _is_ours(self, connection: HTTPConnection) -> bool:
        """Another site's page may not act with a member's cookie."""
        origin = connection.headers.get("origin")
        if origin is None or connection.scope.get("method") in ("GET", "HEAD"):
            return True
        ours = connection.headers.get("host"), urlsplit(self._club.address.root).netloc
        return origin.partition("://")[2] in ours
