"""A site with videos on it."""

import re
import time


class Website:
    """`pages` maps a path to bytes, or to a function that takes the exchange."""

    def __init__(self):
        self.pages, self.requests, self.url = {}, [], ""

    def link(self, path, page):
        self.pages[f"/{path}"] = page
        return f"{self.url}/{path}"

    def answer(self, exchange):
        self.requests.append((exchange.path, exchange.headers.get("Range")))
        page = self.pages.get(exchange.path.partition("?")[0])
        if page is None:
            exchange.reply(404)
        elif callable(page):
            page(exchange)
        else:
            send_video(exchange, page)


class SlowFile:
    """A video on a line of some speed, or one that waits at a byte until it is let go."""

    def __init__(self, path, bytes_a_second=float("inf"), ranges=True):
        self.path, self.ended_at, self.allowance = path, None, float("inf")
        self._bytes_a_second, self._ranges = bytes_a_second, ranges

    def send(self, exchange):
        size, began = self.path.stat().st_size, time.monotonic()
        start = at = _range_start(exchange) if self._ranges else 0
        _reply(exchange, start, size)
        with self.path.open("rb") as file:
            file.seek(start)
            while chunk := file.read(2**18):
                while at - start >= self.allowance:
                    time.sleep(0.05)
                exchange.wfile.write(chunk)
                at += len(chunk)
                time.sleep(max(0, began + (at - start) / self._bytes_a_second - time.monotonic()))
        self.ended_at = time.time()


def send_video(exchange, content, until=None):
    """Honours a range. With `until`, the connection drops at that byte."""
    start = _range_start(exchange)
    _reply(exchange, start, len(content), content[start:until])


def _range_start(exchange):
    return int(re.search(r"\d+", exchange.headers.get("Range", "0"))[0])


def _reply(exchange, start, size, body=b""):
    exchange.reply(
        206 if start else 200,
        body,
        Content_Type="video/mp4",
        Content_Length=size - start,
        Content_Range=f"bytes {start}-{size - 1}/{size}" if start else None,
    )
