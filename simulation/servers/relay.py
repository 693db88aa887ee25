"""Stands between a browser and the page as a tunnel does: with TLS, or with a line that fails."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress

import trustme


class Relay:
    def __init__(self, upstream_port):
        self.upstream_port, self.sent, self.port = upstream_port, 0, None
        self.allowance = float("inf")
        """Once this many bytes have gone up, every connection is cut and new ones are dropped."""
        self.authority, self.delay = trustme.CA(), 0
        """Seconds that everything takes, each way."""

    @property
    def down(self):
        return self.sent >= self.allowance

    async def serve(self, reader, writer):
        with suppress(OSError):
            back, forth = await asyncio.open_connection("127.0.0.1", self.upstream_port)
            pumps = [self._pump(reader, forth, 1), self._pump(back, writer, 0)]
            await asyncio.wait(map(asyncio.create_task, pumps), return_when="FIRST_COMPLETED")
            forth.close()
        writer.close()

    async def _pump(self, reader, writer, counted):
        with suppress(OSError):
            while (chunk := await reader.read(2**16)) and not self.down:
                self.sent += counted * len(chunk)
                await asyncio.sleep(self.delay)
                writer.write(chunk)
                await writer.drain()


@contextmanager
def relaying(upstream_port, *, tls=False):
    relay, loop, context = Relay(upstream_port), asyncio.new_event_loop(), None
    if tls:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        relay.authority.issue_cert("127.0.0.1").configure_cert(context)
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(relay.serve, "127.0.0.1", 0, ssl=context)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    relay.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        loop.call_soon_threadsafe(server.close)
