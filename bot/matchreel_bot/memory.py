"""What the bot remembers. It lives in the library, so conversations survive a restart."""

from dataclasses import dataclass, field
from typing import Any, Literal

from matchreel.domain.note import Note
from matchreel.library.database import Library
from matchreel.library.memos import Memos
from matchreel.notes.sheet import Line


@dataclass(frozen=True)
class Place:
    """Where to answer."""

    chat: int
    topic: int | None = None
    """In a group with topics."""

    @property
    def is_group(self) -> bool:
        return self.chat < 0


@dataclass
class Conversation:
    """With one person in one chat."""

    match: int | None = None
    chosen_at: float = 0
    """When that match was last sent, picked or asked about."""
    last_video_at: float = 0
    album: str | None = None
    earlier_match: int | None = None
    """Set while "same match or a new one?" is open."""
    waiting_request: str | None = None
    """Typed before there was a video for it, or before it was clear which match it is for."""
    last_request: str | None = None
    asked_at: float = 0
    """When that was typed in a message of its own."""
    last_reel: str | None = None
    waiting_notes: list[Note] = field(default_factory=list)
    """Sent before it was clear which match they are for."""


@dataclass
class Batch:
    """Forwarded messages that one reply reports on."""

    lines: list[Line] = field(default_factory=list)
    reply: int | None = None
    at: float = 0


@dataclass(frozen=True)
class Upload:
    job: str
    file_id: str
    name: str


@dataclass
class Errand:
    """Jobs that one progress message follows, until the reel is in the chat."""

    place: Place
    user: int
    asked_in: int
    """The message that the reel will answer."""
    match: int | None = None
    videos: list[str] = field(default_factory=list)
    """The jobs that take them in."""
    uploads: list[Upload] = field(default_factory=list)
    reported: list[str] = field(default_factory=list)
    """The jobs whose failure the user has been told of."""
    reel: str | None = None
    heading: str = ""
    message: int | None = None
    shown: str = ""
    shown_at: float = 0
    delivery: Literal["due", "begun", "made"] = "due"
    """Once begun, the reel may have arrived whatever Telegram answers, so it is not sent again."""


@dataclass(frozen=True)
class Sent:
    """The reel that one of the bot's messages is about."""

    reel: str


@dataclass(frozen=True)
class Group:
    """A group that the owner has vouched for."""


class Memory:
    def __init__(self, library: Library) -> None:
        self.conversations = Memos(library, "telegram conversation", Conversation)
        self.errands = Memos(library, "telegram errand", Errand)
        self.sent = Memos(library, "telegram message", Sent)
        self.groups = Memos(library, "telegram group", Group)
        self.inbox: Memos[dict[str, Any]] = Memos(library, "telegram update", dict)
        self.batches: dict[int, Batch] = {}
        """By member. A chat's own words are kept only here, for as long as the bot runs."""
        self.typed: dict[int, tuple[int, tuple[Note, ...]]] = {}
        """Each member's last message of notes, so that editing it replaces them."""
