"""WhatsApp and Telegram chats, as they are exported or copied. Who wrote a message is dropped."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from matchreel.domain.errors import NotesError
from matchreel.notes.sheet import UNCLEAR_STAMP, Entry
from matchreel.notes.stamps import Stamp, is_prose, read_stamp

DIRECTION_MARKS = re.compile(r"[\u200e\u200f]")
SENDER = r"(?P<sender>.{1,80}?:(?!\d\d\b|//))"
HEADERS = tuple(
    re.compile(header)
    for header in (
        rf"\[(?P<stamp>[^][]{{4,60}})\] ?{SENDER}?",  # WhatsApp on an iPhone or in a browser
        rf"(?P<stamp>[^][]{{8,60}}?) - {SENDER}?",  # WhatsApp on Android
        r"(?P<sender>.{1,80}[,\u060c]) ?\[(?P<stamp>[^][]{8,60})\]:?",  # Telegram
        rf"(?P<stamp>[^][]{{12,40}}?): {SENDER}",  # WhatsApp on an older iPhone
    )
)
STAMP_NUMBERS = 5
"""So many numbers before a sender are a time stamp, even if it cannot be read."""
SENDER_SHARE = 1 / 3
"""With a sender on this share of the messages, those that have none are the app's notices."""
APP_TEXT = re.compile(
    r"\u200e.*|\u200f[^A-Za-z]*(?:<.*)?$"  # an iPhone puts a direction mark before its own words
    r"|<(?!3\b)[^<>]+>"  # edited, attached or omitted
    r"|^.*\.[a-z3][a-z\d]{2,3} ?\([^()]+\)$"  # an attached file on Android
    r"|^\[[^][\d]+\]$"  # Telegram's "[In reply to Sam]"
    r"|(?i:\w+ omitted$|^(?:this message was deleted|you deleted this|.*end-to-end encrypted).*)"
)
"""What an app adds to a message. It is known by its shape, since it is in the phone's language."""


@dataclass(frozen=True)
class _Message:
    stamp: Stamp | None
    """None if it cannot be read."""
    has_sender: bool
    lines: list[str] = field(default_factory=list)


def chat_entries(lines: list[str]) -> list[Entry] | None:
    """An entry for each line of each message; None if the lines are not a chat."""
    title: list[str] = []
    messages: list[_Message] = []
    for line in lines:
        if message := _message_begun_by(line):
            messages.append(message)
        else:
            (messages[-1].lines if messages else title).append(line)
    if not messages:
        return None
    if len(sent := [m for m in messages if m.has_sender]) >= SENDER_SHARE * len(messages):
        messages = sent
    return [*(Entry(DIRECTION_MARKS.sub("", line)) for line in title), *_entries(messages)]


def _entries(messages: list[_Message]) -> Iterator[Entry]:
    # A word that stands beside 14:30 does not mean "pm".
    harmless = {
        "",
        *(m.stamp.unknown_word for m in messages if m.stamp and not m.stamp.fits_12_hours),
    }
    # A mark before every message says only which way the writing runs.
    marked = all(DIRECTION_MARKS.match(message.lines[0]) for message in messages)
    for message in messages:
        stamp = message.stamp
        for line in message.lines:
            said = APP_TEXT.sub("", line.lstrip("\u200e\u200f") if marked else line)
            if not (said := DIRECTION_MARKS.sub("", said).strip()):
                continue
            if stamp and stamp.unknown_word in harmless:
                yield Entry(said, stamp.when, stamp.day)
            else:
                yield Entry(said, day=stamp.day if stamp else "", why_not=UNCLEAR_STAMP)


def _message_begun_by(line: str) -> _Message | None:
    plain, unread = DIRECTION_MARKS.sub("", line), None
    for found in filter(None, (header.match(plain) for header in HEADERS)):
        stamp, has_sender = read_stamp(found["stamp"]), bool(found["sender"])
        text = [_after(line, found.end())]
        numbers = len(re.findall(r"\d+", found["stamp"]))
        dated = stamp and stamp.day and (has_sender or not stamp.unknown_word)
        if dated or (stamp and has_sender and not stamp.unknown_word and plain.startswith("[")):
            return _Message(stamp, has_sender, text)
        if has_sender and numbers >= STAMP_NUMBERS and not is_prose(found["stamp"]):
            unread = unread or _Message(None, has_sender, text)
    return unread


def _after(line: str, count: int) -> str:
    """The line without so many signs at its start, where direction marks do not count."""
    return re.sub(rf"^(?:[\u200e\u200f]*.){{{count}}}(?:[\u200e\u200f]* )?", "", line)


def telegram_lines(export: str) -> str:
    """Telegram's JSON export, as the lines of a chat."""
    try:
        return "\n".join(
            f"[{message['date'].replace('T', ' ')}] someone: {_text_of(message['text'])}"
            for message in json.loads(export)["messages"]
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NotesError(
            "That JSON is not one Telegram chat, so export the team's chat alone, or use CSV."
        ) from None


def _text_of(text: Any) -> str:
    return "".join(part if isinstance(part, str) else part["text"] for part in text)
