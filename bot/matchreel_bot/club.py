"""What every handler works with."""

import time
from contextlib import suppress
from dataclasses import dataclass

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.error import BadRequest

from matchreel.club.address import PageAddress
from matchreel.domain.match import Sport
from matchreel.jobs.board import Board
from matchreel.library.chosen_sports import ChosenSports
from matchreel.library.database import Library
from matchreel.library.matches import Matches
from matchreel.library.members import Members
from matchreel.library.tables import ClubMatch, Member
from matchreel.sports import sport_named
from matchreel_bot.memory import Conversation, Memory, Place

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
STALE_SECONDS = 12 * 3600


class Club:
    def __init__(self, library: Library, bot: Bot, reach: PageAddress) -> None:
        self.reach = reach
        self.library, self.bot, self.sports = library, bot, ChosenSports(library)
        self.members, self.matches = Members(library), Matches(library)
        self.board, self.memory = Board(library), Memory(library)

    async def say(
        self,
        place: Place,
        text: str,
        keyboard: InlineKeyboardMarkup | None = None,
        answering: int | None = None,
    ) -> Message:
        return await self.bot.send_message(
            place.chat,
            text,
            reply_markup=keyboard,
            message_thread_id=place.topic,
            reply_parameters=reply_in(place, answering),
            link_preview_options=NO_PREVIEW,
        )

    async def rewrite(
        self, place: Place, message: int, text: str, keyboard: InlineKeyboardMarkup | None = None
    ) -> None:
        with suppress(BadRequest):  # it says that already, or someone has deleted it
            await self.bot.edit_message_text(
                text, place.chat, message, reply_markup=keyboard, link_preview_options=NO_PREVIEW
            )


def reply_in(place: Place, message: int | None) -> ReplyParameters | None:
    """In a group, an answer shows whom it is for."""
    if message is None or not place.is_group:
        return None
    return ReplyParameters(message, allow_sending_without_reply=True)


@dataclass
class Turn:
    """One message or button press from a member."""

    club: Club
    member: Member
    user: int
    place: Place
    message: int
    """The user's message, or the one whose button was pressed."""
    id: str
    """The same if Telegram delivers it twice, so the jobs that are named after it are too."""
    conversation: Conversation

    @property
    def match(self) -> ClubMatch | None:
        """The match that a request is for, unless it is more likely for a video still to come."""
        fresh = time.time() - self.conversation.chosen_at < STALE_SECONDS
        return self.club.matches.find(self.conversation.match) if fresh else None

    @property
    def sport(self) -> Sport:
        match = self.match
        return sport_named(match.sport) if match else self.club.sports.of(self.member.id)

    async def say(self, text: str, keyboard: InlineKeyboardMarkup | None = None) -> Message:
        self.remember()  # before the answer, which the user may act on at once
        return await self.club.say(self.place, text, keyboard, self.message)

    async def rewrite(self, text: str, keyboard: InlineKeyboardMarkup | None = None) -> None:
        self.remember()
        await self.club.rewrite(self.place, self.message, text, keyboard)

    def remember(self) -> None:
        self.club.memory.conversations.put(
            conversation_key(self.place, self.user), self.conversation
        )


def conversation_key(place: Place, user: int) -> str:
    return f"{place.chat}:{user}"
