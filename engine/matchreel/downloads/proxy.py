"""A proxy on loopback that every request of a download passes through.

yt-dlp follows redirects and fetches whatever a page names. The proxy resolves each host once,
checks the addresses, and connects to those same addresses, so no answer can change in between.
"""

import ipaddress
import select
import socket
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

QUIET_SECONDS = 60
LONGEST_LINE = 65536
BLOCK_BYTES = 256 * 1024
NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    """False for loopback, private, link-local and all other special ranges, however disguised."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        if ip in NAT64:
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if ip.ipv4_mapped:
            return is_public(str(ip.ipv4_mapped))
        if ip.sixtofour or ip.teredo or ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, allowed_hosts: Collection[str], allowance: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.allowed_hosts = allowed_hosts
        self.allowance = allowance
        """The bytes that may still come in."""
        self.refused: str | None = None
        """A host that was turned away for its address."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}"

    def connect(self, host: str, port: int) -> socket.socket:
        addresses = [
            str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        ]
        if host not in self.allowed_hosts and not all(map(is_public, addresses)):
            self.refused = host
            raise PermissionError(host)
        for address in addresses[:-1]:
            with suppress(OSError):
                return socket.create_connection((address, port), QUIET_SECONDS / 6)
        return socket.create_connection((addresses[-1], port), QUIET_SECONDS)


@contextmanager
def open_proxy(allowed_hosts: Collection[str], allowance: int) -> Iterator[Proxy]:
    with Proxy(allowed_hosts, allowance) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


class _Handler(StreamRequestHandler):
    server: Proxy
    timeout = QUIET_SECONDS
    rbufsize = 0  # whatever follows the headers is relayed from the socket itself

    def handle(self) -> None:
        with suppress(OSError, ValueError):
            method, target, _ = self.rfile.readline(LONGEST_LINE).decode("latin-1").split()
            headers = list(iter(lambda: self.rfile.readline(LONGEST_LINE).rstrip(), b""))
            url = urlsplit(f"https://{target}" if method == "CONNECT" else target)
            if url.hostname and (method == "CONNECT" or url.scheme == "http"):
                with self.server.connect(url.hostname, url.port or 80) as upstream:
                    if method == "CONNECT":
                        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                    else:
                        path = url._replace(scheme="", netloc="").geturl() or "/"
                        upstream.sendall(_request(f"{method} {path} HTTP/1.1", headers))
                    self._relay(upstream)

    def _relay(self, upstream: socket.socket) -> None:
        client = self.connection
        while self.server.allowance > 0:
            ready, _, _ = select.select([client, upstream], [], [], QUIET_SECONDS)
            if not ready or not (block := ready[0].recv(BLOCK_BYTES)):
                return
            if ready[0] is upstream:
                self.server.allowance -= len(block)
            (client if ready[0] is upstream else upstream).sendall(block)


def _request(line: str, headers: list[bytes]) -> bytes:
    """One request a connection, since the next may be for another host."""
    passed = [h for h in headers if not h.lower().startswith((b"proxy-", b"connection:"))]
    return b"\r\n".join([line.encode("latin-1"), *passed, b"Connection: close", b"", b""])
