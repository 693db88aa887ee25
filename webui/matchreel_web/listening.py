"""Opens the page's port, and works out the address that links to it should have."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from matchreel.club.address import PageAddress
from matchreel.domain.errors import SetupError
from matchreel.settings import Settings

USUAL_PORT = 8501
BEYOND_THE_ROUTER = ("192.0.2.1", 9)
"""An address reserved for examples. Asking for the way there sends nothing."""


def listen(settings: Settings, port: int | None, *, lan: bool) -> tuple[socket.socket, PageAddress]:
    """A tunnel leads to one port. Without a tunnel or a chosen port, any free one will do."""
    host, wanted = "0.0.0.0" if lan else "127.0.0.1", USUAL_PORT if port is None else port
    spares = [] if port is not None or settings.public_url else [*range(wanted + 1, wanted + 20)]
    for candidate in (wanted, *spares):
        with suppress(OSError):
            listener = socket.create_server((host, candidate), backlog=1024)
            return listener, _page_address(settings, listener.getsockname()[1], lan)
    raise SetupError(f"Port {wanted} is taken or closed to me, so choose another with --port.")


def _page_address(settings: Settings, port: int, lan: bool) -> PageAddress:
    if settings.public_url:
        return PageAddress(
            settings.public_url, "home" if _is_indoors(settings.public_url) else "anywhere"
        )
    if lan and (host := _home_address()):
        return PageAddress(f"http://{host}:{port}", "home")
    return PageAddress(f"http://127.0.0.1:{port}", "computer")


def _is_indoors(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_private and not ip_address(host).is_loopback
    return host.endswith((".local", ".lan", ".home.arpa"))


def _home_address() -> str | None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as router:
        router.connect(BEYOND_THE_ROUTER)
        return str(router.getsockname()[0])
    return None
