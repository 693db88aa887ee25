"""A saved web page as lines: a live commentary, or Telegram's HTML export of a chat."""

import re
from html.parser import HTMLParser

INLINE = {"a", "b", "i", "u", "em", "strong", "span", "small", "sup", "td", "th", "time"}
UNSEEN = {"script", "style", "title", "nav", "svg"}
CHAT_TRIMMINGS = {"from_name", "initials", "reply_to", "service", "reactions"}


def page_lines(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hiding: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        classes = set((named.get("class") or "").split())
        self.pieces.append(" " if tag in INLINE else "\n")
        stamp = re.match(r"[\d.]+ [\d:]+", named.get("title") or "")
        if stamp and "date" in classes and not self._hiding:
            self.pieces.append(f"\n[{stamp[0]}] someone:\n")
        unseen = tag in UNSEEN or stamp or classes & CHAT_TRIMMINGS
        if tag in self._hiding or (unseen and not self._hiding):
            self._hiding.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append(" " if tag in INLINE else "\n")
        if tag in self._hiding:
            self._hiding.pop()

    def handle_data(self, data: str) -> None:
        if not self._hiding:
            self.pieces.append(re.sub(r"\s+", " ", data))
