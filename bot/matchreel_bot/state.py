"""What the bot remembers. It lives in the library, so conversations survive a restart.

A request is kept with its reel, not here, so that a name in it is deleted with the match.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from matchreel.club.service import Club
from matchreel.domain.note import Note
from matchreel.notes.sheet import Sheet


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
    undecided: list[int] = field(default_factory=list)
    """The matches that came between that one and `match`, which the question is about too."""
    waiting_request: str | None = None
    """Typed before there was a video for it, or before it was clear which match it is for."""
    waiting_details: str | None = None
    """The teams and the score, typed before their video."""
    waiting_notes: list[Note] = field(default_factory=list)
    """Sent before it was clear which match they are for."""
    last_reel: str | None = None
    asked_at: float = 0
    """When that was asked for in a message of its own."""
    checksums: dict[int, int] = field(default_factory=dict)
    """Of the last few messages, to tell whether an edit has changed one."""


@dataclass
class ForwardedNotes:
    """Forwarded messages that one reply reports on."""

    sheet: Sheet
    reply: int | None = None
    at: float = 0


@dataclass(frozen=True)
class TelegramFile:
    job: str
    file_id: str


@dataclass
class PendingReply:
    """Jobs that one progress message follows, until their reel is in the chat."""

    place: Place
    user: int
    asked_in: int
    """The message that the reel will answer."""
    match: int | None = None
    videos: list[str] = field(default_factory=list)
    """The jobs that take them in."""
    uploads: list[TelegramFile] = field(default_factory=list)
    reported: list[str] = field(default_factory=list)
    """The problems that the user has been told of."""
    reel: str | None = None
    message: int | None = None
    shown: int = 0
    """A checksum of that message's text."""
    shown_at: float = 0
    delivery: Literal["due", "begun", "made"] = "due"
    """Once begun, the reel may have arrived whatever Telegram answers, so it is not sent again."""

    @property
    def job_ids(self) -> list[str]:
        return [*self.videos, *filter(None, [self.reel])]


@dataclass(frozen=True)
class Group:
    left_at: float | None = None
    leave_at: float | None = None
    team: int | None = 1
    """None until it is known. The groups of a club with one team have that one."""
    asked: int | None = None
    """Who has been asked which it is."""

    @property
    def is_vouched(self) -> bool:
        """By the owner or a coach."""
        return not (self.left_at or self.leave_at)


class BotState:
    def __init__(self, club: Club) -> None:
        self.conversations = club.memos("telegram conversation", Conversation)
        self.replies = club.memos("telegram errand", PendingReply)
        self.reel_messages = club.memos("telegram message", dict[str, str])
        """Which reel each of the bot's messages is about."""
        self.groups = club.memos("telegram group", Group)
        self.disk_warnings = club.memos("telegram disk warning", dict[str, float])
        self.inbox = club.memos("telegram update", dict[str, Any])
        self.forwarded: dict[int, ForwardedNotes] = {}
        """By member. A chat's own words are kept only here, for as long as the bot runs."""
        self.typed_notes: dict[int, tuple[int, tuple[Note, ...]]] = {}
        """Each member's last message of notes, so that editing it replaces them."""
        self.refused: dict[int, float] = {}
        """When each stranger was last answered."""
