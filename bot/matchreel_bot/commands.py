"""The commands for looking after jobs and matches, and the buttons that they offer."""

import asyncio
from functools import partial

from matchreel.club.values import ClubMatch
from matchreel.domain import timecode
from matchreel.domain.limits import size_words
from matchreel_bot import keyboards, texts
from matchreel_bot.state import PendingReply
from matchreel_bot.turn import FOR_PAGE, Turn

MOST_BUTTONS = 40


async def show_help(turn: Turn) -> None:
    in_group = f"{texts.group_help(turn.chats.bot.username)}\n\n" if turn.place.is_group else ""
    await turn.say(in_group + texts.help_for(turn.sport))


async def start(turn: Turn) -> None:
    """A member may come by a link of the bot's own, or by the one that makes them the owner."""
    if turn.text == FOR_PAGE:
        return await open_page(turn)
    member = turn.club.members.redeem(turn.text, turn.user, "")
    if member and member.owner and not turn.member.owner:
        await turn.say(texts.CLAIMED)
    elif member:
        await turn.say(texts.WELCOME if member.id == turn.member.id else texts.LINKED)
    return await show_help(turn)


async def open_page(turn: Turn) -> None:
    link = turn.chats.page_link(turn.member, turn.place)
    advice = texts.OPENING_IT if turn.member.owner else texts.ASK_THE_OWNER
    await turn.say(f"{texts.PAGE}\n{link}" if link else f"{texts.PAGE_CLOSED} {advice}")


async def list_matches(turn: Turn) -> None:
    if matches := _labels(turn.club.matches.all()):
        await turn.say("Which match would you like a reel of?", keyboards.choices("match", matches))
    else:
        await turn.say("There are no matches yet. Send me a link or a video.")


async def show_status(turn: Turn) -> None:
    jobs = turn.club.jobs.open(turn.member)
    going = [texts.progress(job) for job in jobs if job.unfinished][:MOST_BUTTONS]
    lines = going or ["I have nothing under way for you."]
    if turn.member.owner and not turn.place.is_group:
        disk = await asyncio.to_thread(turn.club.disk_use, turn.member)
        lines.append(
            f"The club uses {size_words(disk.used)}, and {size_words(disk.free)} are free."
        )
    await turn.say("\n\n".join(lines))
    for job in [job for job in jobs if job.problem and (job.video_id or job.unfinished)][-3:]:
        await turn.say(job.problem, keyboards.ways_on(job, turn.club.videos.of_job(job.id)))


async def cancel(turn: Turn) -> None:
    jobs, conversation = turn.club.jobs.cancel_all(turn.member), turn.conversation
    conversation.waiting_request = conversation.earlier_match = None
    lost = any(job.video_id and not turn.club.videos.of_job(job.id) for job in jobs)
    unfinished = " I have let go of the video too, so send it again if you need it." * lost
    await turn.say(f"Cancelled.{unfinished}" if jobs else "I have nothing under way for you alone.")


async def retry(turn: Turn, job_id: str) -> None:
    if not (jobs := turn.club.jobs.find(turn.club.jobs.retry(turn.member, job_id))):
        return await turn.rewrite("That is all right now.")
    replies = turn.chats.state.replies
    followed = set[str]()
    for key, reply in replies.all().items():
        if job_id in reply.job_ids:  # so that its next problem is told too
            reply.reported = [told for told in reply.reported if told.split()[0] != job_id]
            replies.put(key, reply)
        followed.update(reply.job_ids)
    if unfollowed := [job for job in jobs if job.id not in followed]:
        video = turn.club.videos.of_job(job_id)
        reply = PendingReply(turn.place, turn.user, turn.message.message_id)
        reply.match = video.match_id if video else None
        reply.videos = [job.id for job in unfollowed if job.video_id]
        reply.reel = next((job.id for job in unfollowed if not job.video_id), None)
        replies.put(turn.id, reply)
    return await turn.rewrite("I am trying that again.")


async def resend(turn: Turn, reel_id: str) -> None:
    reel = turn.club.reels.get(reel_id)
    reply = PendingReply(turn.place, turn.user, turn.message.message_id, reel=reel.id)
    turn.chats.state.replies.put(turn.id, reply)
    await turn.say("Sending it.")


async def offer_deletion(turn: Turn) -> None:
    matches = turn.club.matches
    if own := _labels([match for match in matches.all() if _deletable(turn, match)]):
        await turn.say("Which match should I delete?", keyboards.choices("deletable", own))
    else:
        await turn.say("You have sent no match that I could delete.")


async def offer_videos(turn: Turn, match_id: str) -> None:
    match = turn.club.matches.get(int(match_id))
    if len(match.videos) > 1 and (offered := _deletable(turn, match)):
        question = f"What should go of {match.title}?"
        await turn.rewrite(question, keyboards.choices("delete", offered))
    else:
        await confirm_deletion(turn, match_id, None)


async def confirm_deletion(turn: Turn, match: str, video: str | None) -> None:
    warning = turn.club.matches.deletion_warning(
        turn.member, int(match), int(video) if video else None
    )
    await turn.rewrite(
        warning, keyboards.confirmation(f"delete!:{match}{f':{video}' if video else ''}", "Delete")
    )


async def delete(turn: Turn, match: str, video: str | None) -> None:
    doomed = turn.club.matches.find(int(match))
    turn.club.matches.delete(turn.member, int(match), int(video) if video else None)
    await turn.rewrite(f"I have deleted {doomed.title if doomed and not video else 'that video'}.")


async def dismiss(turn: Turn) -> None:
    await turn.rewrite("Nothing has changed.")


def _deletable(turn: Turn, match: ClubMatch) -> dict[str, str]:
    """Labels for the match and its latest videos, by what a button calls them."""
    may_delete = partial(turn.club.matches.may_delete, turn.member, match)
    videos = [video for video in match.videos if may_delete(video.id)][-MOST_BUTTONS:]
    labels = {f"{match.id}:{v.id}": f"{v.name} ({timecode.position(v.seconds)})" for v in videos}
    return {str(match.id): "The whole match"} | labels if may_delete() else labels


def _labels(matches: list[ClubMatch]) -> dict[int, str]:
    def state(match: ClubMatch) -> str:
        return timecode.position(match.seconds) if match.has_video else "no video"

    return {
        match.id: f"{match.title} ({state(match)}, {match.sender.name})"
        for match in matches[:MOST_BUTTONS]
    }
