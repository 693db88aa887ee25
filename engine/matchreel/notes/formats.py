"""Tells which format some notes have, and takes them apart into entries."""

import html
import re
import unicodedata
from html.parser import HTMLParser

from matchreel.domain.match import Sport
from matchreel.notes.chats import DIRECTION_MARKS, chat_entries, telegram_lines
from matchreel.notes.sheet import LINE_CHARACTERS, Entry, check_count
from matchreel.notes.tables import table_entries
from matchreel.notes.times import take_time

LIST_CHARACTERS = 110
LINES_A_TIME = 3
"""On a commentary page, a minute stands above a headline and a paragraph or two."""
STYLING = r"\x1b\[[\d;]*m|</?(?:[biu]|em|strong|span)>"
INVISIBLE = r"[\0-\x08\x0e-\x1f\u00ad\u061c\u200b-\u200d\u202a-\u202e\u2060-\u2069\ufeff]"
BULLET = r"^(?:[-*\u2022>]+ ?|\d{1,3}[.)] (?=.*\d ?(?:'|min|\+|:\d\d)|\D* \d+$))"
"""A number is a list's only where the line has a time of its own."""
INLINE = {"a", "b", "i", "u", "em", "strong", "span", "small", "sup", "td", "th", "time"}
UNSEEN = {"script", "style", "title", "nav", "svg"}
CHAT_TRIMMINGS = {"from_name", "initials", "reply_to", "service", "reactions", "media_wrap"}


def entries_in(text: str, sport: Sport) -> list[Entry]:
    if re.match(r'\W*\{\s*"', text):
        text = telegram_lines(text.lstrip("\ufeff"))
    elif re.search(r"<(?:html|body|div|table|li|p)[\s>]", text[:5000], re.IGNORECASE):
        text = _page_text(text)
    marked = _plain(text)
    text = DIRECTION_MARKS.sub("", marked)
    entries = table_entries(text, sport)
    if entries is None:
        entries = chat_entries(_lines(marked))
    return _loose_entries(_lines(text), sport) if entries is None else entries


def _lines(text: str) -> list[str]:
    return [
        " ".join(words) for line in text.split("\n") if (words := line[:LINE_CHARACTERS].split())
    ]


def split_list(text: str, sport: Sport) -> list[str]:
    """The parts of "23' goal Mia, 31' corner", or of a report, that each have their own time."""
    brief = len(text) < LIST_CHARACTERS
    pieces = re.split(r"(?<=[,;|/]) ?|(?<=\D[.!]) | (?=and |then |before )", text)
    if len(pieces) == 1 or (not brief and re.match(r"\W*\d", text)):
        return [text]  # after a commentary's minute, any other is only recalled
    bare = brief and take_time(text, bare=False)[0] is None
    parts, waiting = list[str](), ""
    for piece in pieces:
        short = bare and len(piece.split()) <= 4
        if take_time(piece.strip(",;|/"), bare=short, counted=sport.jargon.counted)[0]:
            parts.append(f"{waiting} {piece}".strip())
            waiting = ""
        elif parts and not waiting and not parts[-1].endswith((".", "!")):
            parts[-1] += f" {piece}"
        else:
            waiting += f" {piece}"
    return [*parts[:-1], parts[-1] + waiting] if len(parts) > 1 else [text]


def _plain(text: str) -> str:
    """With one kind of line end, apostrophe, dash, space and digit. Of the invisible signs, only
    the direction marks stay, which a chat needs."""
    text = html.unescape(re.sub(STYLING, "", text))
    text = re.sub(r"[\u2018\u2019\u02bc`\u00b4\u2032]", "'", "\n".join(text.splitlines()))
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)
    return re.sub(INVISIBLE, "", text)


def _loose_entries(lines: list[str], sport: Sport) -> list[Entry]:
    """A time that stands alone belongs to the lines below it, up to the next that has one."""
    check_count(len(lines))
    texts: list[str] = []
    room = 0
    for line in (re.sub(BULLET, "", line) for line in lines):
        when, rest = take_time(line, counted=sport.jargon.counted)
        if when and not any(map(str.isalnum, rest)):
            texts.append(line if when.form != "minute" or line[-1] == "'" else f"{line}'")
            room = LINES_A_TIME
        elif room and (when is None or len(line) > 60 or room == LINES_A_TIME):
            runs_on = room == LINES_A_TIME or texts[-1][-1] in ".!"
            texts[-1] += f" {line}" if runs_on else f". {line}"
            room -= 1
        else:
            texts.append(line)
            room = 0
    return list(map(Entry, texts))


def _page_text(page: str) -> str:
    """What a saved page shows: a live commentary, or Telegram's HTML export of a chat."""
    parser = _PageParser()
    parser.feed(page)
    parser.close()
    return "".join(parser.pieces)


class _PageParser(HTMLParser):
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
