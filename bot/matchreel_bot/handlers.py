"""Which handler deals with which update. The first that fits takes it."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from telegram import Message, Update
from telegram.error import Forbidden, TelegramError
from telegram.ext import (
    Application,
    CallbackQueryHandler,
    ChatMemberHandler,
    ContextTypes,
    MessageHandler,
    filters,
)

from matchreel.domain.errors import AmbiguousError, MatchreelError
from matchreel_bot import (
    access,
    commands,
    consent,
    doubts,
    keyboards,
    live,
    members,
    music,
    notes,
    ordering,
    teams,
    texts,
    videos,
)
from matchreel_bot.state import Place
from matchreel_bot.turn import Chats, Turn, command_in

Handler = Callable[..., Awaitable[None]]
"""Takes a `Turn`, and for a button the groups of its pattern."""
Callback = Callable[[Update, ContextTypes.DEFAULT_TYPE], Coroutine[Any, Any, None]]

COMMANDS: dict[str, tuple[Handler, str]] = {
    "matches": (commands.list_matches, "The team's matches"),
    "live": (live.start, "Buttons to tap at the pitch"),
    "roster": (teams.roster_command, "The children, and which is yours"),
    "team": (teams.team_command, "Choose the team"),
    "notes": (notes.notes_command, "The match's notes"),
    "sport": (ordering.sport_command, "Choose the sport"),
    "page": (commands.open_page, "The club's page, for big videos"),
    "status": (commands.show_status, "What I am doing for you"),
    "cancel": (commands.cancel, "Stop that"),
    "delete": (commands.offer_deletion, "Delete a match or a video"),
    "links": (members.list_links, "Turn a link off"),
    "invite": (members.invite, "Invite parents (coaches)"),
    "members": (members.list_members, "The team's members (coaches)"),
    "help": (commands.show_help, "How this works"),
}
REEL_COMMANDS = ("reel", "summarize", "summarise")
MENU = [("reel", "Make a reel of a link or a video")]
MENU += [(name, description) for name, (_, description) in COMMANDS.items()]
# A button's data comes from the user's app, so the club checks who may do each thing.
BUTTONS: dict[str, Handler] = {
    r"match:(\d+)": ordering.pick_match,
    r"length:(\d+):(\d+)": ordering.pick_length,
    r"ask:(\d+):(.*)": ordering.pick_ranking,
    r"sports:(\d+)": ordering.offer_sports,
    r"sport:(\d+):(.+)": ordering.pick_sport,
    r"team:([^:]+):(.+)": ordering.pick_team,
    r"change:([^:]+):(.+)": ordering.change_reel,
    r"say:(.+)": ordering.take_request,
    r"switch:([^:]+):(.+)": ordering.switch_sport,
    r"doubts:([^:]+)": doubts.ask_next,
    r"scored:([^:]+):(\d+\.\d):(yes|no)": doubts.take_answer,
    r"sort:(\d+):(\d+):(\d+):(same|new)": videos.pick_same_or_new,
    r"retry:(.+)": commands.retry,
    r"resend:(.+)": commands.resend,
    r"unnote1:(\d+):(\d+)": notes.remove_one,
    r"unnote:(\d+)": notes.confirm_removal,
    r"unnote!:(\d+)": notes.remove_all,
    r"deletable:(\d+)": commands.offer_videos,
    r"delete:(\d+)(?::(\d+))?": commands.confirm_deletion,
    r"delete!:(\d+)(?::(\d+))?": commands.delete,
    r"member:(\d+)": members.show_member,
    r"signin:(\d+)": members.give_sign_in,
    r"coach:(\d+):([01])": members.appoint,
    r"remove:(\d+)": members.confirm_removal,
    r"remove!:(\d+)": members.remove,
    r"uninvite:(\w+)": members.revoke_invitation,
    r"unshare:(.+)": members.revoke_share,
    r"squad:(\d+)": teams.pick_team,
    r"group:(-\d+):(\d+)": teams.bind_group,
    r"child:(\d+)": teams.show_child,
    r"mine:(\d+)": teams.claim,
    r"hide:(\d+):([01])": teams.hide,
    r"unenrol:(\d+)": teams.confirm_removal,
    r"unenrol!:(\d+)": teams.remove_child,
    r"live:(\d+):(\d)": live.tap,
    r"scorer:(\d+):(\d+):(\d+)": live.name_scorer,
    r"unlive:(\d+)": live.take_back,
    r"down:(.+)": consent.offer,
    r"down!:(.+)": consent.take_down,
    r"decide:(\d+):(\w+)": consent.decide,
    r"approve:([^:]+):(yes|no)": consent.approve,
    r"dismiss": commands.dismiss,
}

log = logging.getLogger(__name__)


class When(filters.MessageFilter):
    def __init__(self, test: Callable[[Message], object]) -> None:
        super().__init__()
        self._test = test

    def filter(self, message: Message) -> bool:
        return bool(self._test(message))


def command(*names: str | None) -> When:
    """Unlike a `CommandHandler`, it also reads a video's caption. None stands for no command."""
    return When(lambda message: command_in(message)[0] in names)


def wire(application: Application[Any, Any, Any, Any, Any, Any], chats: Chats) -> None:
    def for_members(handler: Handler) -> Callback:
        async def callback(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
            if turn := await access.admit(chats, update):
                try:
                    await handler(turn, *(context.match.groups() if context.match else ()))
                except AmbiguousError as question:
                    await turn.say(str(question), keyboards.answers(question.answers))
                except MatchreelError as refusal:
                    await turn.say(chats.with_way_out(turn.member, turn.place, str(refusal)))
                turn.save()

        return callback

    async def apologise(update: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        if not isinstance(context.error, Forbidden):  # or they have blocked the bot
            log.error("An update could not be dealt with.", exc_info=context.error)
            with suppress(TelegramError):
                if isinstance(update, Update) and update.effective_chat:
                    await chats.say(Place(update.effective_chat.id), texts.SORRY)

    typed = filters.UpdateType.MESSAGE | (filters.ChatType.PRIVATE & filters.TEXT)
    ours = typed & When(_is_for_us)
    messages: list[tuple[filters.BaseFilter, Handler]] = [
        (command("start"), commands.start),
        (When(notes.notes_file_in), notes.take_file),
        (filters.VOICE, videos.refuse_voice),
        (When(music.music_in), music.take),
        *((command(name), handler) for name, (handler, _) in COMMANDS.items()),
        (~command(None, *REEL_COMMANDS), commands.show_help),
        (When(videos.message_with_video), videos.take),
        (When(lambda message: not (message.text or message.caption)), videos.refuse),
        (filters.FORWARDED & command(None), notes.take_forwarded),
        (filters.ALL, _words),
    ]
    application.add_handlers(
        [
            ChatMemberHandler(lambda update, _: access.added_or_removed(chats, update)),
            MessageHandler(filters.StatusUpdate.MIGRATE, lambda u, _: access.upgraded(chats, u)),
            *(MessageHandler(ours & test, for_members(handler)) for test, handler in messages),
            *(CallbackQueryHandler(for_members(h), f"{data}$") for data, h in BUTTONS.items()),
        ]
    )
    application.add_error_handler(apologise)


def _is_for_us(message: Message) -> bool:
    """In a group: our commands, mentions of us, and replies to us."""
    bot, (name, addressee) = message.get_bot(), command_in(message)
    if message.chat.type == message.chat.PRIVATE:
        return True
    if name:
        known = name in (*COMMANDS, *REEL_COMMANDS, "start")
        return addressee == bot.username.casefold() if addressee else known
    replied = message.reply_to_message and message.reply_to_message.from_user
    mentioned = f"@{bot.username}".casefold() in (message.text or message.caption or "").casefold()
    return mentioned or bool(replied and replied.id == bot.id)


async def _words(turn: Turn) -> None:
    """Plain words are notes, an answer about the last video, or a request."""
    if not (await notes.take_if_notes(turn) or await videos.take_if_answer(turn)):
        await ordering.take_request(turn)
