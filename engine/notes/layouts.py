"""Tells which form the notes have, and takes them apart into entries."""

import html
import re
import unicodedata

from engine.notes.chats import chat_entries, telegram_lines
from engine.notes.entry import Entry
from engine.notes.pages import page_lines
from engine.notes.tables import table_entries
from engine.notes.times import UNIT, take_time

LINE_CHARACTERS = 1000
"""No event takes longer to tell, so the rest of a line is not read."""
LINES_A_TIME = 3
"""On a commentary page, a minute stands above a headline and a paragraph or two."""
STYLING = r"\x1b\[[\d;]*m|</?(?:[biu]|em|strong|span)>"
BULLET = r"^(?:[-*\u2022>]+ ?|\d{1,3}[.)] (?=.*\d ?(?:'|min|\+|:\d\d)))"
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
    """The parts of "23' goal Mia, 31' corner" or "Goals: Mia 23', Zoe 41'"."""
    parts: list[str] = []
    for piece in re.split(r"(?<=[,;|/]) ?|(?<=') and (?=\w)", text):
        timed = [re.search(rf"\d{UNIT}|\d\+\d", part) for part in (*parts[-1:], piece)]
        if parts and not all(timed):
            parts[-1] += f" {piece}"
        else:
            parts.append(piece)
    return parts if len(parts) > 1 and max(map(len, parts)) < 80 else [text]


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
