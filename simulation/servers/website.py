"""A site with videos on it."""

import re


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


def send_video(exchange, content, until=None):
    """Honours a range. With `until`, the connection drops at that byte."""
    start = int(re.search(r"\d+", exchange.headers.get("Range", "0"))[0])
    exchange.reply(
        206 if start else 200,
        content[start:until],
        Content_Type="video/mp4",
        Content_Length=len(content) - start,
        Content_Range=f"bytes {start}-{len(content) - 1}/{len(content)}" if start else None,
    )
