"""WhatsApp and Telegram chats, as they are exported or copied. Who wrote a message is dropped."""

import json
import re
from typing import Any

from matchreel.domain.errors import NotesError
from matchreel.notes.entry import Entry
from matchreel.notes.times import time_of_day

DATE = (
    r"(?P<day>\d{1,4}[./-] ?\d\d?(?:[./-] ?\d{1,4})?\.?"
    r"|[^\W\d]{3,9}\.? \d\d?,? \d{4}|\d\d? [^\W\d]{3,9}\.?,? \d{4})"
)
TIME = r"(?P<time>\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)"
SENDER = r"[^:]{1,60}:(?: |$)"
STAMPS = (
    rf"\[{DATE},? (?:at )?{TIME}\] ?(?:{SENDER})?",  # WhatsApp on an iPhone, and Telegram
    rf"{DATE},? {TIME} [-\u2013] (?:{SENDER})?",  # WhatsApp on Android
    rf"\[{TIME}, {DATE}\] ?(?:{SENDER})?",  # WhatsApp in a browser
    rf"[^\[\]]{{1,60}}, \[{DATE},? (?:at )?{TIME}\]:?",  # Telegram, with the text below
    rf"\[{TIME}(?P<day>)\] ?{SENDER}",
)
STAMPED = [re.compile(stamp) for stamp in STAMPS]
NOT_SAID = re.compile(
    r"<?\w+ omitted>?$|<attached: .*|\S+ \(file attached\)|<this message was edited>"
    r"|^(?:this message was deleted|you deleted this|.*end-to-end encrypted).*",
    re.IGNORECASE,
)


def chat_entries(lines: list[str]) -> list[Entry] | None:
    """None if the lines are not a chat. Each line of a message has the message's time."""
    entries: list[Entry] = []
    stamp, stamps = Entry(""), 0
    for line in lines:
        if found := next(filter(None, (pattern.match(line) for pattern in STAMPED)), None):
            stamp, stamps = Entry("", time_of_day(found["time"]), found["day"]), stamps + 1
            line = line[found.end() :]
        if said := NOT_SAID.sub("", line).strip():
            entries.append(Entry(said, stamp.when, stamp.day))
    return entries if stamps else None


def telegram_lines(export: str) -> str:
    """Telegram's JSON export, as the lines of a chat."""
    try:
        content = json.loads(export)
        return "\n".join(
            f"[{message['date'].replace('T', ' ')}] someone: {_text_of(message['text'])}"
            for message in content["messages"]
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NotesError(
            "That JSON is not one Telegram chat, so export the team's chat alone, or use CSV."
        ) from None


def _text_of(text: Any) -> str:
    return "".join(part if isinstance(part, str) else part["text"] for part in text)
