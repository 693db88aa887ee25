"""Requests for reels, typed or tapped, and the sport that they are in."""

import time
from dataclasses import replace

from matchreel.club.reels import Plan
from matchreel.club.values import Reel
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.match import Sport
from matchreel.requests.intent import ParsedRequest
from matchreel.sports import sport_in, sport_named
from matchreel_bot import consent, keyboards, same_match, talk, texts
from matchreel_bot.notes import file_waiting_notes
from matchreel_bot.tracking import follow_reel
from matchreel_bot.turn import Turn, command_in

MOST_BYTES = 49_000_000
"""Telegram lets a bot send 50 MB."""


def is_request(turn: Turn, text: str, sport: Sport) -> bool:
    """False for words that ask for nothing, such as "thanks"."""
    return bool(text.strip()) and read(turn, text, sport).topic == "reel"


def read(turn: Turn, text: str, sport: Sport) -> ParsedRequest:
    about = turn.club.reels.find(answered_reel(turn)) or turn.match
    return turn.club.reels.parse(
        text, sport, _awaited_people(turn), about.team_id if about else None
    )


async def take_request(turn: Turn, text: str | None = None) -> None:
    """Naming the sport under a reel says that its match is of that sport. `text` is a button's."""
    reel_id, commanded = answered_reel(turn), command_in(turn.message)[0]
    if text is None and turn.place.is_group and _is_chatter(turn, under_reel=bool(reel_id)):
        return
    answering = turn.club.reels.get(reel_id) if reel_id else None
    text = text or (f"summarize {turn.text}" if commanded else turn.text)
    named = sport_in(text)
    # It is read before the sport is changed, so that a refusal or mere talk changes nothing.
    message = read(turn, text, named) if named else None
    if named and message and (message.topic == "reel" or not message.unknown_words):
        offered = answering or turn.last_reel
        if offered and offered.likelier_sport == named and message.topic != "reel":
            await switch_sport(turn, offered.id, named.name)
            return
        if answering and answering.sport != named and len(answering.match_ids) == 1:
            _choose_sport(turn, named, turn.choose_match(answering.match_ids[0]).id)
            answering = None
        elif not answering:
            _choose_sport(turn, named, _unused_match(turn))
        if message.topic != "reel":
            await _confirm_sport(turn)
            return
    await ask(turn, text, answering)


async def ask(turn: Turn, text: str, answering: Reel | None = None) -> None:
    """A request for the conversation's match, or a change to a reel."""
    club, conversation, people = turn.club, turn.conversation, _awaited_people(turn)
    sport, last = answering.sport if answering else turn.sport, turn.last_reel
    message, about = read(turn, text, sport), answering or last
    if message.topic == "takedown":
        await consent.take_words(turn, message, answering)
        return
    if message.topic != "reel":
        await talk.answer(turn, message, about)
        return
    if about and about.playable and not message.fields and message.corrections.only_tags:
        await talk.take_tags(turn, message, about)
        return
    if about and about.playable and await talk.asked_back(turn, message, about):
        return
    if (heading := message.stated.heading) and turn.match and not turn.match.heading.text:
        club.matches.add_details(turn.match, heading)
    file_waiting_notes(turn)
    last = last if last and last.id != turn.id else None  # or this message is here again
    plan = club.reels.plan(
        turn.member, text, sport, turn.match, last=last, answering=answering, people=people
    )
    match = club.matches.find(conversation.match)
    if plan.fresh and match and conversation.earlier_match:
        conversation.waiting_request = text
        await same_match.ask(turn, "Noted. ")
    elif not plan.match_ids:
        conversation.waiting_request = text
        offer = keyboards.choices("match", {match.id: f"Use {match.title}"}) if match else None
        await turn.say(f"Understood: {plan.understood}. {texts.NO_MATCH_YET}", offer)
    else:
        if plan.fresh:
            conversation.asked_at = 0 if text == conversation.waiting_request else time.time()
        await order(turn, plan)


async def pick_match(turn: Turn, match_id: str) -> None:
    match, conversation = turn.choose_match(match_id), turn.conversation
    conversation.match, conversation.earlier_match, conversation.last_reel = match.id, None, None
    conversation.last_video_at = time.time()  # a late half may follow
    file_waiting_notes(turn)
    if not match.has_video and (video := next((v for v in match.videos if v.job.problem), None)):
        await turn.rewrite(video.job.problem, keyboards.ways_on(video.job, video))
    elif conversation.waiting_request:
        await ask(turn, conversation.waiting_request)
    else:
        await turn.rewrite(f"{match.title}: how long?", keyboards.lengths(match.id, match.sport))


async def pick_length(turn: Turn, match_id: str, seconds: str) -> None:
    match = turn.choose_match(match_id)
    await turn.rewrite(texts.WHAT_FIRST, keyboards.rankings(match.id, int(seconds), match.sport))


async def pick_ranking(turn: Turn, match_id: str, request: str) -> None:
    turn.choose_match(match_id)
    await ask(turn, request)


async def pick_team(turn: Turn, reel_id: str, colour: str) -> None:
    await order(turn, turn.club.reels.plan_for_team(turn.club.reels.get(reel_id), colour))


async def change_reel(turn: Turn, reel_id: str, request: str) -> None:
    await ask(turn, request, turn.club.reels.get(reel_id))


async def sport_command(turn: Turn) -> None:
    if named := sport_in(turn.text):
        _choose_sport(turn, named, _unused_match(turn))
        await _confirm_sport(turn)
    else:
        question = f"Which sport? Now it is {turn.sport.label}."
        await turn.say(question, keyboards.sports(_unused_match(turn)))


async def offer_sports(turn: Turn, match_id: str) -> None:
    await turn.rewrite("Which sport is it?", keyboards.sports(turn.choose_match(match_id).id))


async def pick_sport(turn: Turn, match_id: str, name: str) -> None:
    _choose_sport(turn, sport_named(name), int(match_id) and turn.choose_match(match_id).id)
    await _confirm_sport(turn)


async def switch_sport(turn: Turn, reel_id: str, name: str) -> None:
    reel = turn.club.reels.get(reel_id)
    await order(turn, turn.club.switch_sport(turn.member, reel, sport_named(name)))


async def order(turn: Turn, plan: Plan) -> None:
    conversation, last = turn.conversation, turn.last_reel
    asked = plan.match_ids, replace(plan.order, most_bytes=MOST_BYTES)
    if (
        last
        and last.id != turn.id
        and last.job.unfinished
        and (last.match_ids, last.order) == asked
    ):
        await turn.say(f"Understood: {plan.understood}. I am on it already.")
        return
    reel = turn.club.reels.order(turn.member, plan, turn.id, MOST_BYTES)
    conversation.last_reel, conversation.waiting_request = reel.id, None
    conversation.chosen_at = time.time()
    await follow_reel(turn, reel)


def _choose_sport(turn: Turn, sport: Sport, match_id: int | None) -> None:
    turn.club.matches.choose_sport(turn.member, sport, match_id)
    if turn.sport != sport:
        turn.conversation.chosen_at = 0  # so that the next request waits for its video


async def _confirm_sport(turn: Turn) -> None:
    if match := turn.match:
        keyboard = keyboards.lengths(match.id, match.sport)
        await turn.say(f"{match.sport.label}. How long should the reel be?", keyboard)
    else:
        await turn.say(f"{turn.sport.label}, I will remember. {texts.NO_MATCH_YET}")


def _unused_match(turn: Turn) -> int | None:
    """A match that has given a reel has the right sport, unless that reel doubted it."""
    match, reel = turn.match, turn.last_reel
    settled = reel and reel.playable and not reel.likelier_sport
    return match.id if match and not settled else None


def _awaited_people(turn: Turn) -> list[str]:
    return [name for note in turn.conversation.waiting_notes for name in note.people]


def answered_reel(turn: Turn) -> str | None:
    """A reel's own buttons name it too, which serves when its sending was never confirmed."""
    if not (replied := turn.message.reply_to_message):
        return None
    if sent := turn.chats.state.reel_messages.get(f"{replied.chat_id}:{replied.message_id}"):
        return sent.get("reel")
    return keyboards.reel_behind(replied.reply_markup) if replied.reply_markup else None


def _is_chatter(turn: Turn, *, under_reel: bool) -> bool:
    if turn.text != (turn.message.text or turn.message.caption or "").strip():  # it names the bot
        return False
    try:
        message = read(turn, turn.text, turn.sport)
    except RequestError as refusal:
        return under_reel and not isinstance(refusal, AmbiguousError) and "?" not in turn.text
    if message.topic != "reel":
        return message.topic in ("thanks", "unclear", "details")
    replied = turn.message.reply_to_message
    return bool(under_reel and replied and replied.video and not message.firm)
