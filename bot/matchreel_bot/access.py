"""Decides who gets in. A stranger costs one look-up and, now and then, one polite answer."""

import time
import zlib
from contextlib import suppress
from dataclasses import replace

from telegram import Chat, ChatMember, Message, Update, User
from telegram.error import BadRequest, Forbidden

from matchreel.club.values import Member
from matchreel_bot import keyboards, texts
from matchreel_bot.state import Conversation, Group, Place
from matchreel_bot.turn import Chats, Turn, conversation_key

REFUSAL_SECONDS = 30
"""A stranger is answered no more often than this."""
UPGRADE_SECONDS = 30
"""A group that becomes a supergroup has a new id. Word of that may come this much later than the
bot's leaving the old one and joining the new."""
EDITABLE_MESSAGES = 20
PRESENT = (ChatMember.MEMBER, ChatMember.ADMINISTRATOR, ChatMember.RESTRICTED)


async def admit(chats: Chats, update: Update) -> Turn | None:
    """A member's turn. Anyone else is answered here."""
    message, query, user = update.effective_message, update.callback_query, update.effective_user
    if not (message and user):
        return None
    place = Place(message.chat_id, message.message_thread_id if message.is_topic_message else None)
    if message.sender_chat and not query:  # `user` is then one stand-in for all who write so
        await chats.say(place, texts.ANONYMOUS, answering=message.message_id)
        return None
    member = await _member(chats, user, message.chat)
    if query:
        with suppress(BadRequest):  # too late to stop the button's spinner
            await query.answer(None if member else texts.STRANGER)
    elif not member and chats.state.groups.get(str(place.chat)) != Group(team=None, asked=user.id):
        await _greet_stranger(chats, user, place, message.text or "")
    if not member:
        return None
    conversation = chats.state.conversations.get(conversation_key(place, user.id)) or Conversation()
    if not query and not _is_news(conversation, message):
        return None
    edit = f"_{message.edit_date.timestamp():.0f}" if message.edit_date else ""
    name = f"tap{query.id}" if query else f"{message.chat_id}_{message.message_id}{edit}"
    chats.club.members.note_presence(member)
    group = chats.state.groups.get(str(place.chat)) if place.is_group else None
    club = chats.club.seen_by(member, group.team if group else None)
    return Turn(chats, club, member, user.id, place, message, name, conversation)


async def _member(chats: Chats, user: User, chat: Chat) -> Member | None:
    """In a group, only a coach's word counts: a reel there is seen by everyone in it."""
    members, groups = chats.club.members, chats.state.groups
    member = members.find(user.id)
    if chat.type == Chat.PRIVATE:
        return member
    group = groups.get(str(chat.id))
    if group and group.team and not chats.club.teams.exists(group.team):
        groups.put(str(chat.id), group := replace(group, team=None))
    if member and member.owner and not (group and group.is_vouched and group.team):
        group = await _vouch(chats, member, chat)
    if not (group and group.is_vouched and group.team):
        return None
    return members.admit(user.id, user.full_name, group.team)


async def _vouch(chats: Chats, leader: Member, chat: Chat) -> Group:
    """A wrong guess at the team would show its children to another's parents, so it is asked."""
    teams = [t.id for t in chats.club.seen_by(leader).teams.all() if leader.leads(t.id)]
    group = Group(team=teams[0]) if len(teams) == 1 else Group(team=None, asked=leader.telegram_id)
    chats.state.groups.put(str(chat.id), group)
    if not group.team:
        await ask_whose_group(chats, leader, chat)
    return group


async def ask_whose_group(chats: Chats, leader: Member, chat: Chat) -> None:
    teams = [team for team in chats.club.seen_by(leader).teams.all() if leader.leads(team.id)]
    keyboard = keyboards.choices(f"group:{chat.id}", {t.id: texts.team_name(t.name) for t in teams})
    question = f"Which team is the group {chat.title or ''} for?".replace("  ", " ")
    try:
        await chats.say(Place(leader.telegram_id or 0), question, keyboard)
    except (BadRequest, Forbidden):
        await chats.say(Place(chat.id), texts.START_IN_PRIVATE)
    else:
        await chats.say(Place(chat.id), texts.ASKED_IN_PRIVATE)


def _is_news(conversation: Conversation, message: Message) -> bool:
    """An edit counts if it changes a recent message's words. A reaction, too, comes as an edit."""
    checksum, earlier = zlib.crc32((message.text or "").encode()), conversation.checksums
    if message.edit_date and earlier.get(message.message_id, checksum) == checksum:
        return False
    recent = sorted({**earlier, message.message_id: checksum}.items())[-EDITABLE_MESSAGES:]
    conversation.checksums = dict(recent)
    return True


async def _greet_stranger(chats: Chats, user: User, place: Place, text: str) -> None:
    """They may have come with a code."""
    code, now, state = text.removeprefix("/start").strip(), time.monotonic(), chats.state
    member = None if place.is_group else chats.club.members.redeem(code, user.id, user.full_name)
    state.refused = {who: at for who, at in state.refused.items() if now - at < REFUSAL_SECONDS}
    if member:
        welcome = texts.CLAIMED if member.owner else texts.WELCOME
        await chats.say(
            place, f"{welcome}\n\n{texts.help_for(chats.club.matches.usual_sport(member))}"
        )
    elif user.id not in state.refused:
        state.refused[user.id] = now
        await chats.say(place, texts.STRANGER)


async def added_or_removed(chats: Chats, update: Update) -> None:
    change, groups = update.my_chat_member, chats.state.groups
    if not change or change.chat.type == Chat.PRIVATE:
        return
    chat, group = change.chat, groups.get(str(change.chat.id))
    if change.new_chat_member.status not in PRESENT:
        if group and group.is_vouched:
            groups.put(str(chat.id), replace(group, left_at=time.time()))
    elif change.old_chat_member.status not in PRESENT and not (group and group.is_vouched):
        if (adder := chats.club.members.find(change.from_user.id)) and (
            adder.owner or adder.coached
        ):
            if (await _vouch(chats, adder, chat)).team:
                await chats.say(Place(chat.id), texts.group_help(chats.bot.username))
        else:
            upgrade = chat.type == Chat.SUPERGROUP and any(
                map(_may_be_upgraded, groups.all().values())
            )
            groups.put(str(chat.id), Group(leave_at=time.time() + UPGRADE_SECONDS * upgrade))


async def upgraded(chats: Chats, update: Update) -> None:
    """Both the old group and the new one are told of it."""
    message, state = update.effective_message, chats.state
    assert message
    old = message.migrate_from_chat_id or message.chat_id
    new = message.migrate_to_chat_id or message.chat_id
    if (group := state.groups.get(str(old))) and _may_be_upgraded(group):
        state.groups.put(str(new), replace(group, left_at=None))
        for key, conversation in state.conversations.all().items():
            if key.startswith(f"{old}:"):
                state.conversations.put(key.replace(str(old), str(new), 1), conversation)
                state.conversations.drop(key)


async def leave_unwanted_groups(chats: Chats) -> None:
    for chat, group in chats.state.groups.all().items():
        if group.leave_at and group.leave_at < time.time():
            chats.state.groups.drop(chat)
            await chats.say(Place(int(chat)), texts.NOT_BY_THE_OWNER)
            await chats.bot.leave_chat(int(chat))


def _may_be_upgraded(group: Group) -> bool:
    return group.is_vouched or time.time() - (group.left_at or 0) < UPGRADE_SECONDS
