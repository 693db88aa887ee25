"""Sends each update to whoever deals with it."""

import re
import time
from collections.abc import Awaitable
from contextlib import suppress

from telegram import CallbackQuery, Chat, Message, MessageEntity, Update, User
from telegram.error import BadRequest

from matchreel.domain.errors import MatchreelError, RequestError
from matchreel.downloads.links import links_in
from matchreel.jobs.orders import StoredReel
from matchreel.sports import sport_in
from matchreel_bot import buttons, commands, intake, notes, ordering, sports, texts
from matchreel_bot.club import Club, Turn, conversation_key
from matchreel_bot.door import Door
from matchreel_bot.memory import Conversation, Place
from matchreel_bot.page_links import with_way_out
from matchreel_bot.sorting import same_match

COMMAND = re.compile(r"/(\w+)(?:@(\w+))?")
REQUEST_COMMANDS = ("reel", "summarize", "summarise")
ASKING_WORDS = re.compile(
    r"\b(?:longer|shorter|vertical|(?:drop|remove|keep|add|trim) \d"
    r"|only \w+s\b|\w+s (?:first|only))",
    re.IGNORECASE,
)
ABOUT_THE_REEL = {"seconds", "shape", "sound", "captions", "without"}


class Router:
    def __init__(self, club: Club) -> None:
        self._club, self._door = club, Door(club)

    async def handle(self, update: Update) -> None:
        message, query, edited = update.message, update.callback_query, update.edited_message
        if edited and edited.chat.type == Chat.PRIVATE and edited.text:  # a typo put right
            message = edited
        if update.my_chat_member:
            await self._door.moved(update.my_chat_member)
        elif message and message.migrate_to_chat_id:
            self._door.renumbered(message.chat_id, message.migrate_to_chat_id)
        elif message and message.from_user and self._is_for_us(message):
            await self._on_message(message, message.from_user)
        elif query and isinstance(query.message, Message):
            await self._on_button(query, query.message)

    def _is_for_us(self, message: Message) -> bool:
        if message.chat.type == Chat.PRIVATE:
            return True
        text, name = _text_of(message), self._club.bot.username.casefold()
        if command := COMMAND.match(text):
            known = command[1].casefold() in (*commands.COMMANDS, *REQUEST_COMMANDS, "start")
            return command[2].casefold() == name if command[2] else known
        replied = message.reply_to_message
        ours = replied and replied.from_user and replied.from_user.id == self._club.bot.id
        return bool(ours) or f"@{name}" in text.casefold()

    async def _on_message(self, message: Message, user: User) -> None:
        edit = f"_{message.edit_date.timestamp():.0f}" if message.edit_date else ""
        turn = self._turn(user, message, f"{message.chat_id}_{message.message_id}{edit}")
        if turn is None:
            await self._door.knock(user, _place_of(message), _text_of(message))
        else:
            await _taking(turn, self._answer(turn, message))

    async def _on_button(self, query: CallbackQuery, message: Message) -> None:
        turn = self._turn(query.from_user, message, f"tap{query.id}")
        with suppress(BadRequest):  # too late to stop the button's spinner
            await query.answer(None if turn else texts.STRANGER)
        if turn:
            await _taking(turn, commands.press(turn, query.data or ""))

    def _turn(self, user: User, message: Message, name: str) -> Turn | None:
        if not (member := self._door.member(user, message.chat)):
            return None
        place = _place_of(message)
        conversation = self._club.memory.conversations.get(conversation_key(place, user.id))
        return Turn(
            self._club,
            member,
            user.id,
            place,
            message.message_id,
            name,
            conversation or Conversation(),
        )

    async def _answer(self, turn: Turn, message: Message) -> None:
        typed, replied = _text_of(message), message.reply_to_message
        command = COMMAND.match(typed)
        if command and command[1].casefold() == "start":
            await commands.start(turn, typed[command.end() :].strip())
            return
        name = command[1].casefold() if command else None
        if await _took_notes(turn, message, typed[command.end() :] if command else typed, name):
            return
        if command and name == "sport" and (named := sport_in(typed)):
            sports.hear_sport(turn, named)
            await sports.confirm_sport(turn)
            return
        if command and command[1].casefold() not in REQUEST_COMMANDS:
            await commands.COMMANDS.get(command[1].casefold(), commands.COMMANDS["help"])[0](turn)
            return
        addressed = re.sub(
            f"@{self._club.bot.username}", " ", typed[command.end() if command else 0 :], flags=re.I
        )
        links, text = _links_of(message, addressed)
        carrier = message if intake.file_in(message) else None
        if replied and not (links or carrier or (replied.from_user and replied.from_user.is_bot)):
            links, _ = _links_of(replied, _text_of(replied))  # "/reel" under someone's video
            carrier = replied if intake.file_in(replied) else None

        sent = self._reel_of(replied) if replied else None
        if links or carrier:
            await intake.take(turn, links, carrier, text)
        elif turn.conversation.earlier_match and (answer := same_match(text)):
            await intake.settle(turn, *answer)
        elif (
            turn.place.is_group
            and addressed == typed
            and _is_chatter(turn, text, replied if sent else None)
        ):
            return
        elif not typed:
            await turn.say(texts.NOT_A_VIDEO)
        elif sent and not self._club.board.reel(sent):
            await turn.say(texts.GONE)
        else:
            request = f"summarize {text}" if command else text
            await _ask(turn, request, self._club.board.reel(sent) if sent else None)

    def _reel_of(self, message: Message) -> str | None:
        """A reel's own buttons name it too, which serves when its sending was never confirmed."""
        if sent := self._club.memory.sent.get(f"{message.chat_id}:{message.message_id}"):
            return sent.reel
        return buttons.reel_behind(message.reply_markup) if message.reply_markup else None


async def _took_notes(turn: Turn, message: Message, text: str, command: str | None) -> bool:
    """In a group, "/notes" may also answer a message or a file that holds them."""
    replied = message.reply_to_message if command == "notes" else None
    text = re.sub(f"@{turn.club.bot.username}", " ", text, flags=re.IGNORECASE).strip()
    if file := notes.notes_file_in(message) or (replied and notes.notes_file_in(replied)):
        await notes.take_file(turn, file)
    elif command == "notes" and (text := text or (_text_of(replied) if replied else "")):
        await notes.take_text(turn, text)
    elif command or not text or intake.file_in(message) or _links_of(message, text)[0]:
        return False
    elif message.forward_origin:
        await notes.take_forwarded(turn, message, text)
    elif notes.are_notes(text, turn.sport):
        await notes.take_text(turn, text)
    else:
        return False
    return True


async def _ask(turn: Turn, text: str, answering: StoredReel | None) -> None:
    """Naming the sport under a reel says that its match is of that sport."""
    if named := sport_in(text):
        if answering and answering.order.sport != named.name and len(answering.match_ids) == 1:
            turn.conversation.match, turn.conversation.chosen_at = (
                answering.match_ids[0],
                time.time(),
            )
            sports.choose_sport(turn, named, answering.match_ids[0])
            answering = None
        elif not answering:
            sports.hear_sport(turn, named)
        if not ordering.request_in(turn, text, named):
            await sports.confirm_sport(turn)
            return
    await ordering.ask(turn, text, answering)


async def _taking(turn: Turn, answering: Awaitable[None]) -> None:
    try:
        await answering
    except MatchreelError as refusal:
        await turn.say(with_way_out(turn.club, turn.member, turn.place, str(refusal)))
    turn.remember()


def _is_chatter(turn: Turn, text: str, reel: Message | None) -> bool:
    """In a group, "Great goal!" and "We won 3-1!" under a reel are for the other parents."""
    if ASKING_WORDS.search(text):
        return False
    try:
        message = ordering.request_in(turn, text)
    except RequestError:
        return reel is not None or len(text.split()) > 8
    if message is None:
        return True
    return bool(reel and reel.video) and not (
        message.corrections or message.fields & ABOUT_THE_REEL
    )


def _text_of(message: Message) -> str:
    return (message.text or message.caption or "").strip()


def _links_of(message: Message, text: str) -> tuple[list[str], str]:
    """A link may also hide behind words."""
    hidden: list[str | None] = [MessageEntity.TEXT_LINK]
    worded = (
        message.parse_entities(hidden) if message.text else message.parse_caption_entities(hidden)
    )
    for entity, words in worded.items():
        text = text.replace(words, f" {entity.url} ", 1)
    return links_in(text)


def _place_of(message: Message) -> Place:
    return Place(message.chat_id, message.message_thread_id if message.is_topic_message else None)
