"""What every handler works with: the chats, and one member's message or tap."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.error import BadRequest

from matchreel.club.service import Club
from matchreel.club.values import ClubMatch, Member, Reel
from matchreel.domain.errors import NotAllowedError
from matchreel.domain.match import Sport
from matchreel_bot import texts
from matchreel_bot.state import BotState, Conversation, Place

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?")
STALE_SECONDS = 12 * 3600
"""After this long, a request is more likely for a video still to come, and a video a new match."""
FOR_PAGE = "page"
"""What /start carries when someone comes from a group to ask for their link."""


class Chats:
    """The club as it speaks on Telegram."""

    def __init__(self, club: Club, bot: Bot) -> None:
        self.club, self.bot, self.state = club, bot, BotState(club)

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

    def page_link(self, member: Member, place: Place, reel_id: str | None = None) -> str | None:
        """A link that signs a member in to the page; None where no phone could open it."""
        if self.club.address.scope == "computer":
            return None
        if place.is_group:  # where everyone would be signed in as this member
            link = f"https://t.me/{self.bot.username}?start={FOR_PAGE}"
            return f"Tap here, and I will send you your own link:\n{link}"
        days, caveat = self.club.sign_ins.days["link"], self.club.address.caveat
        warning = f"It signs you in for the next {days} days, so do not forward it. {caveat}"
        return f"{self.club.sign_in_link(member, reel_id)}\n{warning}".strip()

    def with_way_out(self, member: Member, place: Place, refusal: str) -> str:
        """A refusal of a video that could come by the page goes on to say how to get there."""
        if self.club.videos.suggests_upload(refusal):
            return f"{refusal}\n{self.page_link(member, place) or ''}".strip()
        if refusal != texts.TOO_BIG:
            return refusal
        if not (link := self.page_link(member, place)):
            return f"{refusal} {texts.BY_LINK}"
        away = f"\n\nAway from there? {texts.BY_LINK}" if self.club.address.scope == "home" else ""
        return f"{refusal} {texts.BY_PAGE}\n{link}{away}"


@dataclass
class Turn:
    """One message or tap from a member."""

    chats: Chats
    club: Club
    """As this member may see it here."""
    member: Member
    user: int
    place: Place
    message: Message
    """The user's own, or the one whose button was tapped."""
    id: str
    """The same if Telegram delivers it twice, so the jobs that are named after it are too."""
    conversation: Conversation

    @property
    def text(self) -> str:
        return words_of(self.message)

    @property
    def match(self) -> ClubMatch | None:
        """The match that a request is for."""
        fresh = time.time() - self.conversation.chosen_at < STALE_SECONDS
        return self.club.matches.find(self.conversation.match) if fresh else None

    @property
    def sport(self) -> Sport:
        return match.sport if (match := self.match) else self.club.matches.usual_sport(self.member)

    @property
    def last_reel(self) -> Reel | None:
        return self.club.reels.find(self.conversation.last_reel)

    @property
    def for_team(self) -> str:
        """Words that say which, for someone who has several."""
        several = len(self.club.teams.all()) > 1
        return f" of {texts.team_name(self.club.teams.get().name)}" * several

    @property
    def may_picture(self) -> bool:
        """False in a group whose team has a child who is not to be shown."""
        return not (self.place.is_group and self.club.teams.get().needs_approval)

    def club_for(self, team_id: int) -> Club:
        """For a button that names its team, whichever the member has chosen since."""
        team = self.club.teams.get(team_id)
        return (
            self.club
            if self.place.is_group
            else self.club.seen_by(replace(self.member, team_id=team.id))
        )

    def check_private(self) -> None:
        if self.place.is_group:
            raise NotAllowedError("Please ask me that in private.")

    def choose_match(self, match_id: str | int) -> ClubMatch:
        match, conversation = self.club.matches.get(int(match_id)), self.conversation
        if match.id not in (conversation.match, conversation.earlier_match):  # a question is open
            conversation.match, conversation.earlier_match = match.id, None
            conversation.last_reel = None
        conversation.chosen_at = time.time()
        return match

    async def say(self, text: str, keyboard: InlineKeyboardMarkup | None = None) -> Message:
        self.save()  # before the answer, which the user may act on at once
        return await self.chats.say(self.place, text, keyboard, self.message.message_id)

    async def rewrite(self, text: str, keyboard: InlineKeyboardMarkup | None = None) -> None:
        self.save()
        await self.chats.rewrite(self.place, self.message.message_id, text, keyboard)

    def save(self) -> None:
        key = conversation_key(self.place, self.user)
        self.chats.state.conversations.put(key, self.conversation)


def conversation_key(place: Place, user: int) -> str:
    return f"{place.chat}:{user}"


def reply_in(place: Place, message: int | None) -> ReplyParameters | None:
    """In a group, an answer shows whom it is for."""
    if message is None or not place.is_group:
        return None
    return ReplyParameters(message, allow_sending_without_reply=True)


def command_in(message: Message) -> tuple[str | None, str | None]:
    """The command that a message begins with, and the bot that it names."""
    found = COMMAND.match((message.text or message.caption or "").casefold())
    return (found[1], found[2]) if found else (None, None)


def words_of(message: Message) -> str:
    """Its text or caption, without the command and our name."""
    text = message.text or message.caption or ""
    text = text[found.end() :] if (found := COMMAND.match(text)) else text
    return re.sub(f"@{message.get_bot().username}", " ", text, flags=re.IGNORECASE).strip()
