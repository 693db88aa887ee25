"""Decides who gets in. A stranger costs one look-up and, now and then, one polite answer."""

import time

from telegram import Chat, ChatMember, ChatMemberUpdated, User

from matchreel.library.tables import Member
from matchreel_bot import texts
from matchreel_bot.club import Club
from matchreel_bot.memory import Group, Place

REFUSAL_SECONDS = 30
"""A stranger is answered no more often than this."""
PRESENT = (ChatMember.MEMBER, ChatMember.ADMINISTRATOR, ChatMember.RESTRICTED)


class Door:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._refused: dict[int, float] = {}

    def member(self, user: User, chat: Chat) -> Member | None:
        """In a group, only the owner's word counts: a reel there is seen by everyone in it."""
        members, groups = self._club.members, self._club.memory.groups
        member = members.find(user.id)
        if chat.type == Chat.PRIVATE:
            return member
        if member and member.owner:
            groups.put(str(chat.id), Group())
        return members.admit(user.id, user.full_name) if groups.get(str(chat.id)) else None

    async def knock(self, user: User, place: Place, text: str) -> None:
        """Someone who is no member has written, perhaps with a code."""
        code = text.removeprefix("/start").strip()
        member = (
            None if place.is_group else self._club.members.redeem(code, user.id, user.full_name)
        )
        now = time.monotonic()
        self._refused = {who: at for who, at in self._refused.items() if now - at < REFUSAL_SECONDS}
        if member:
            await self._club.say(
                place, f"{texts.CLAIMED if member.owner else texts.WELCOME}\n\n{texts.HELP}"
            )
        elif user.id not in self._refused:
            self._refused[user.id] = now
            await self._club.say(place, texts.STRANGER)

    async def moved(self, change: ChatMemberUpdated) -> None:
        """The bot has been added to a group, or taken out of one."""
        club, chat = self._club, change.chat
        if chat.type == Chat.PRIVATE:
            return
        if change.new_chat_member.status not in PRESENT:
            club.memory.groups.drop(str(chat.id))
        elif change.old_chat_member.status not in PRESENT and not club.memory.groups.get(
            str(chat.id)
        ):
            if (adder := club.members.find(change.from_user.id)) and adder.owner:
                club.memory.groups.put(str(chat.id), Group())
                await club.say(Place(chat.id), texts.GROUP_HELP)
            else:
                await club.say(Place(chat.id), texts.NOT_BY_THE_OWNER)
                await club.bot.leave_chat(chat.id)

    def renumbered(self, old_chat: int, new_chat: int) -> None:
        """Telegram gives a group a new id when it grows into a supergroup."""
        if group := self._club.memory.groups.get(str(old_chat)):
            self._club.memory.groups.put(str(new_chat), group)
