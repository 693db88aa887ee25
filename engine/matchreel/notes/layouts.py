"""Tells which form the notes have, and takes them apart into entries."""

import html
import re
import unicodedata

from matchreel.notes.chats import chat_entries, telegram_lines
from matchreel.notes.entry import LINE_CHARACTERS, Entry, check_count
from matchreel.notes.pages import page_lines
from matchreel.notes.tables import table_entries
from matchreel.notes.times import take_time

LIST_CHARACTERS = 110
LINES_A_TIME = 3
"""On a commentary page, a minute stands above a headline and a paragraph or two."""
STYLING = r"\x1b\[[\d;]*m|</?(?:[biu]|em|strong|span)>"
BULLET = r"^(?:[-*\u2022>]+ ?|\d{1,3}[.)] (?=.*\d ?(?:'|min|\+|:\d\d)|\D* \d+$))"
"""A number is a list's only where the line has a time of its own."""


def entries_in(text: str) -> list[Entry]:
    if re.match(r'\W*\{\s*"', text):
        text = telegram_lines(text.lstrip("\ufeff"))
    elif re.search(r"<(?:html|body|div|table|li|p)[\s>]", text[:5000], re.IGNORECASE):
        text = page_lines(text)
    text = _plain(text)
    lines = [" ".join(line[:LINE_CHARACTERS].split()) for line in text.split("\n")]
    lines = [line for line in lines if line]
    entries = table_entries(text)
    if entries is None:
        entries = chat_entries(lines)
    return _loose_entries(lines) if entries is None else entries


def split_list(text: str) -> list[str]:
    """The parts of "23' goal Mia, 31' corner", or of a report, that each have their own time."""
    brief = len(text) < LIST_CHARACTERS
    pieces = re.split(r"(?<=[,;|/]) ?|(?<=\D[.!]) | (?=and |then |before )", text)
    if len(pieces) == 1 or (not brief and re.match(r"\W*\d", text)):
        return [text]  # after a commentary's minute, any other is only recalled
    bare = brief and take_time(text, bare=False)[0] is None
    parts, waiting = list[str](), ""
    for piece in pieces:
        if take_time(piece.strip(",;|/"), bare=bare and len(piece.split()) <= 4)[0]:
            parts.append(f"{waiting} {piece}".strip())
            waiting = ""
        elif parts and not waiting and not parts[-1].endswith((".", "!")):
            parts[-1] += f" {piece}"
        else:
            waiting += f" {piece}"
    return [*parts[:-1], parts[-1] + waiting] if len(parts) > 1 else [text]


def _plain(text: str) -> str:
    """With one kind of line end, apostrophe, dash and space, and nothing that cannot be seen."""
    text = html.unescape(re.sub(STYLING, "", text))
    text = re.sub(r"[\u2018\u2019\u02bc`\u00b4\u2032]", "'", "\n".join(text.splitlines()))
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return re.sub(
        r"[\0-\x08\x0e-\x1f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]", "", text
    )


def _loose_entries(lines: list[str]) -> list[Entry]:
    """A time that stands alone belongs to the lines below it, up to the next that has one."""
    check_count(len(lines))
    texts: list[str] = []
    room = 0
    for line in (re.sub(BULLET, "", line) for line in lines):
        when, rest = take_time(line)
        if when and not any(map(str.isalnum, rest)):
            texts.append(line if when.form != "minute" or line[-1] == "'" else f"{line}'")
            room = LINES_A_TIME
        elif room and (when is None or len(line) > 60 or room == LINES_A_TIME):
            texts[-1] += (
                f" {line}" if room == LINES_A_TIME or texts[-1][-1] in ".!" else f". {line}"
            )
            room -= 1
        else:
            texts.append(line)
            room = 0
    return list(map(Entry, texts))
