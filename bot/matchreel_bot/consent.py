"""Taking video down, and telling the coaches of what is theirs to decide."""

from contextlib import suppress

from telegram import InlineKeyboardMarkup
from telegram.error import BadRequest, Forbidden

from matchreel.club.values import Reel
from matchreel.requests.intent import ParsedRequest
from matchreel_bot import keyboards, texts
from matchreel_bot.state import Place
from matchreel_bot.turn import Chats, Turn

OFFERED = 5


async def take_words(turn: Turn, message: ParsedRequest, answered: Reel | None) -> None:
    """Words in reply to a reel act at once. Others are asked which they mean."""
    club, stretch = turn.club, message.stated.stretch
    single = answered and len(answered.match_ids) == 1
    match = club.matches.get(answered.match_ids[0]) if answered and single else turn.match
    if stretch and stretch.clock == "video" and match:
        what = club.consent.take_down_stretch(turn.member, match, stretch.start, stretch.end)
        await turn.say(f"I have taken down {what}. {texts.COACH_DECIDES}")
    elif answered and not stretch:
        await take_down(turn, answered.id)
    else:
        labels = {r.id: f"{_title(turn, r)} ({r.version})" for r in club.reels.latest(OFFERED)}
        await turn.say(
            texts.WHICH_TO_TAKE_DOWN, keyboards.choices("down!", labels) if labels else None
        )


async def offer(turn: Turn, reel_id: str) -> None:
    keyboard = keyboards.confirmation(f"down!:{turn.club.reels.get(reel_id).id}", "Take it down")
    await turn.say(turn.club.consent.warning, keyboard)


async def take_down(turn: Turn, reel_id: str) -> None:
    reel = turn.club.reels.get(reel_id)
    turn.club.consent.take_down_reel(turn.member, reel, _title(turn, reel))
    await turn.say(
        f"I have taken that reel down, and its links have stopped. {texts.COACH_DECIDES}"
    )


async def decide(turn: Turn, takedown_id: str, decision: str) -> None:
    await turn.rewrite(turn.club.consent.decide(turn.member, int(takedown_id), decision))


async def approve(turn: Turn, reel_id: str, answer: str) -> None:
    turn.club.consent.approve(turn.member, turn.club.reels.get(reel_id), given=answer == "yes")
    await turn.rewrite("Approved." if answer == "yes" else "It will not be passed on.")


async def tell_coaches(chats: Chats) -> None:
    """Also of what was asked on the page."""
    consent = chats.club.consent
    for takedown in consent.untold():
        for key, sent in chats.state.reel_messages.all().items():
            shown = sent.get("video", ""), int(sent.get("start", 0)), int(sent.get("end", 0))
            if sent.get("reel") in takedown.reel_ids or takedown.covers(*shown):
                await _delete_copy(chats, key)
        keys = {words: f"decide:{takedown.id}:{key}" for key, words in consent.decisions.items()}
        await _tell(chats, takedown.team_id, takedown.words, keyboards.column(keys))
        consent.told(takedown)
    for reel in consent.unannounced():
        keys = {"Watch it": f"resend:{reel.id}", "Approve": f"approve:{reel.id}:yes"}
        keyboard = keyboards.column(keys | {"Do not approve": f"approve:{reel.id}:no"})
        await _tell(chats, reel.team_id, texts.TO_APPROVE.format(reel.version), keyboard)


async def _delete_copy(chats: Chats, key: str) -> None:
    chat, message = map(int, key.split(":"))
    with suppress(BadRequest, Forbidden):  # Telegram allows it for 48 hours
        await chats.bot.delete_message(chat, message)
    chats.state.reel_messages.drop(key)


async def _tell(chats: Chats, team_id: int, text: str, keyboard: InlineKeyboardMarkup) -> None:
    """The owner is told only if no coach could be."""
    leaders = [m for m in chats.club.members.all(team_id) if m.leads(team_id) and m.telegram_id]
    told = False
    for leader in sorted(leaders, key=lambda member: team_id not in member.coached):
        if leader.telegram_id and (team_id in leader.coached or not told):
            with suppress(BadRequest, Forbidden):  # they have never written to the bot
                await chats.say(Place(leader.telegram_id), text, keyboard)
                told = True


def _title(turn: Turn, reel: Reel) -> str:
    return (
        turn.club.matches.get(reel.match_ids[0]).title if len(reel.match_ids) == 1 else "the season"
    )
