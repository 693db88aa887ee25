"""Takes in links and files, and works out which match they belong to."""

import time
from contextlib import suppress

from telegram import Animation, Document, Message, MessageEntity, Video, VideoNote

from matchreel.club.values import ClubMatch
from matchreel.club.videos import NewVideo
from matchreel.domain import limits
from matchreel.domain.errors import LimitError, NotAllowedError, RequestError, VideoError
from matchreel.domain.match import Sport
from matchreel.downloads.links import links_in
from matchreel.requests.intent import same_match_answer
from matchreel.sports import sport_in
from matchreel_bot import keyboards, same_match, texts
from matchreel_bot.notes import file_waiting_notes
from matchreel_bot.ordering import ask, is_request, read
from matchreel_bot.state import TelegramFile
from matchreel_bot.tracking import follow_videos
from matchreel_bot.turn import STALE_SECONDS, Turn, words_of

JUST_ASKED_SECONDS = 180
"""A request this shortly before a video is meant for it."""
IN_A_ROW_SECONDS = 20
"""Videos that come this close together get one question."""
NO_VIDEO_TYPES = ("image/", "audio/", "text/", "application/pdf", "application/zip")


def message_with_video(message: Message) -> Message | None:
    """This one if it has a link or a file, or else the one that it answers: "/reel" may stand
    under someone's video."""
    replied = message.reply_to_message
    by_person = replied and not (replied.from_user and replied.from_user.id == message.get_bot().id)
    candidates = [message, *([replied] if replied and by_person else [])]
    return next((m for m in candidates if _file_in(m) or _links_in(m)[0]), None)


async def refuse(turn: Turn) -> None:
    if not turn.place.is_group:  # where a sticker under a reel is for the other parents
        await turn.say(texts.NOT_A_VIDEO)


async def refuse_voice(turn: Turn) -> None:
    if not turn.place.is_group:
        await turn.say(texts.NO_VOICE)


async def take(turn: Turn) -> None:
    """Starts work on a message's links and file, before anything is asked."""
    club, conversation, now = turn.club, turn.conversation, time.time()
    carrier, text = message_with_video(turn.message) or turn.message, _links_in(turn.message)[1]
    if named := _sport_meant(turn, text):
        club.matches.choose_sport(turn.member, named)
    sport = club.matches.usual_sport(turn.member)
    with suppress(RequestError):  # kept now, so that it outlasts a link that is refused
        if is_request(turn, text, sport):
            conversation.waiting_request = text
    videos, file = _videos_in(turn, carrier)

    recent = club.matches.find(conversation.match)
    alike = recent and (recent.sport, recent.team_id) == (sport, club.teams.get().id)
    if not (alike and now - conversation.last_video_at < STALE_SECONDS):
        recent = None
    same_album = bool(
        recent and carrier.media_group_id and carrier.media_group_id == conversation.album
    )
    in_vain = recent and not recent.has_video  # so this is a new try at the same thing
    if in_vain or now - conversation.asked_at < JUST_ASKED_SECONDS:
        earlier_request = _last_request(turn)
    else:
        earlier_request = None
    empty = recent and in_vain and not any(video.size for video in recent.videos)
    joins = recent if same_album or empty else None
    asked = recent and club.matches.find(conversation.earlier_match)
    # After a crash this message is dealt with again, and then finds its own videos.
    known = None if club.videos.of_job(videos[0].job_id) else club.videos.match_with(videos)
    known = known if not joins or known == joins.id else None
    counted = not asked or len(conversation.undecided) >= limits.VIDEOS_A_MATCH
    added = club.videos.add(
        turn.member, videos, known or (joins.id if joins else None), counted=counted
    )
    match_id, coming = added[0].match_id, [video.job.id for video in added if video.job.unfinished]
    if named and (known or empty):
        club.matches.choose_sport(turn.member, named, match_id)
    files = [TelegramFile(added[-1].job.id, file.file_id)] if file else []
    follow_videos(turn, match_id, coming, files)
    _name_the_match(turn, match_id, text)

    if match_id != conversation.match or not recent or in_vain:
        conversation.waiting_request = conversation.waiting_request or earlier_request
    in_a_row = bool(asked and now - conversation.last_video_at < IN_A_ROW_SECONDS)
    if asked and recent and not joins and not known:  # the open question is about this one too
        conversation.undecided += [recent.id] * (recent.id != match_id)
    elif not joins:
        conversation.undecided = []
        unsure = recent and recent.id != match_id and not known and _has_footage(recent)
        conversation.earlier_match = recent.id if recent and unsure else None
        conversation.last_reel = conversation.last_reel if unsure else None
    conversation.match, conversation.album = match_id, carrier.media_group_id
    conversation.last_video_at = conversation.chosen_at = now
    if conversation.earlier_match and (answer := same_match_answer(text)):
        if conversation.waiting_request == text:
            conversation.waiting_request = None
        await _settle(turn, *answer)
    else:
        await _go_on(
            turn,
            text,
            quietly=same_album or (in_a_row and not known),
            known=bool(known and not coming),
        )


def _sport_meant(turn: Turn, caption: str) -> Sport | None:
    """None for mere talk, such as "filmed from the tennis courts"."""
    with suppress(RequestError):
        if named := sport_in(caption):
            message = read(turn, caption, named)
            return (
                named if message.topic in ("reel", "details") or not message.unknown_words else None
            )
    return None


def _name_the_match(turn: Turn, match_id: int, caption: str) -> None:
    matches, conversation = turn.club.matches, turn.conversation
    given, conversation.waiting_details = (conversation.waiting_details, caption), None
    for text in filter(None, given):
        with suppress(RequestError):
            if heading := read(turn, text, turn.sport).stated.heading:
                matches.add_details(matches.get(match_id), heading)


async def take_if_answer(turn: Turn) -> bool:
    """Whether the words answer "same match or a new one?"."""
    if answer := turn.conversation.earlier_match and same_match_answer(turn.text):
        await _settle(turn, *answer)
    return bool(answer)


async def pick_same_or_new(turn: Turn, user: str, match: str, earlier: str, answer: str) -> None:
    if int(user) != turn.user:
        raise NotAllowedError(texts.NOT_YOURS)
    conversation, same = turn.conversation, answer == "same"
    if turn.club.matches.find(int(match)):  # it is gone once the two have been joined
        if not (conversation.earlier_match and int(match) in same_match.open_ones(turn)):
            conversation.match, conversation.earlier_match = int(match), int(earlier)
            conversation.undecided = []
        same = await _settle(turn, same, up_to=int(match))
    await turn.rewrite(texts.JOINED if same else "A new match.")


async def _settle(turn: Turn, same: bool, text: str = "", up_to: int | None = None) -> bool:
    """Acts on the answer, and on any request that came with it. Gives whether any were joined."""
    conversation = turn.conversation
    if joined := await same_match.settle(turn, same=same, up_to=up_to):
        conversation.waiting_request = conversation.waiting_request or _last_request(turn)
        if (last := turn.last_reel) and last.job.unfinished:  # it would lack the new part
            turn.club.reels.delete(turn.member, last.id)
    conversation.last_reel = None
    await _go_on(turn, text)
    return joined


async def _go_on(turn: Turn, text: str, *, quietly: bool = False, known: bool = False) -> None:
    """Orders the reel, or asks the one question that is still open."""
    conversation, sport = turn.conversation, turn.sport
    assert conversation.match
    file_waiting_notes(turn)
    try:
        if is_request(turn, text, sport):
            conversation.waiting_request = text
    except RequestError as doubt:
        await turn.say(f"I have the video. {doubt}")
    if conversation.waiting_request and not conversation.earlier_match:
        conversation.last_reel = None
        await ask(turn, conversation.waiting_request)
    elif quietly:
        return
    elif conversation.earlier_match:
        await same_match.ask(turn)
    else:
        keyboard = keyboards.lengths(conversation.match, sport)
        await turn.say(texts.how_long(sport, turn.for_team, known=known), keyboard)


def _last_request(turn: Turn) -> str | None:
    return (reel.order.text or None) if (reel := turn.last_reel) else None


def _has_footage(match: ClubMatch) -> bool:
    return match.has_video or any(video.fingerprint for video in match.videos)


def _file_in(message: Message) -> Video | Document | Animation | VideoNote | None:
    return message.video or message.animation or message.video_note or message.document


def _links_in(message: Message) -> tuple[list[str], str]:
    """Its links, also those that hide behind words, and its text without them."""
    text, hidden = words_of(message), [MessageEntity.TEXT_LINK]
    parse = message.parse_entities if message.text else message.parse_caption_entities
    for entity, words in parse([*hidden]).items():
        text = text.replace(words, f" {entity.url} ", 1)
    return links_in(text)


def _videos_in(
    turn: Turn, message: Message
) -> tuple[list[NewVideo], Video | Document | Animation | VideoNote | None]:
    """The file, if there is one, is the last of them."""
    links = [NewVideo.link(link, f"{turn.id}.{n}") for n, link in enumerate(_links_in(message)[0])]
    if not (file := _file_in(message)):
        return links, None
    if str(getattr(file, "mime_type", "")).startswith(NO_VIDEO_TYPES):
        raise VideoError(texts.NOT_A_VIDEO)
    if not turn.club.settings.telegram_api and (file.file_size or 0) > texts.CLOUD_BYTES:
        raise LimitError(texts.TOO_BIG)
    limits.check_match_size(size=file.file_size or 0)
    name = getattr(file, "file_name", None) or "video.mp4"
    return [*links, NewVideo(f"{turn.id}.file", f"telegram:{file.file_unique_id}", name)], file
