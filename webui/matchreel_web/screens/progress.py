"""The panel that shows how far a match's videos, and a reel of them, have come."""

import streamlit as st

from matchreel.club.values import ClubMatch, Job
from matchreel.domain.limits import size_words
from matchreel_web.visit import Visit
from matchreel_web.widgets import progress, say, scripted

REFRESH_SECONDS = 1
PAUSED_SECONDS = 10


def show(visit: Visit, match: ClubMatch | None, reel: Job | None = None) -> None:
    """It redraws the whole screen when a job moves on to its next stage, or meets a problem."""
    club, jobs = visit.club, [*(match.coming if match else ()), *filter(None, [reel])]
    if not jobs:
        return
    on_screen = False

    @st.fragment(run_every=REFRESH_SECONDS)
    def follow() -> None:
        now = [job for job in club.jobs.find([job.id for job in jobs]) if job.unfinished]
        # The run that first draws the panel may be answering a tap, which a rerun would lose.
        if on_screen and _stages(now) != _stages(jobs):
            st.rerun(scope="app")
        _draw(now, {u.id for u in club.uploads.arriving() if u.idle_seconds > PAUSED_SECONDS})

    with st.container(border=True):
        follow()
        on_screen = True
        mine = {job.id for job in jobs if job.member_id == visit.member.id}
        awaited = [u for u in club.uploads.arriving() if u.id in mine]
        if match and awaited:
            names = " and ".join(f"{u.path.name} ({size_words(u.size)})" for u in awaited)
            button = {"label": "Pick the video again", "primary": True, "resuming": names}
            scripted("picker", "resume", "begun", match=match.id, **button)
        else:
            say("You can close this page. I will carry on.", "faint")


def _stages(jobs: list[Job]) -> dict[str, tuple[str | None, str]]:
    return {job.id: (job.stage if job.video_id else None, job.problem) for job in jobs}


def _draw(jobs: list[Job], paused: set[str]) -> None:
    videos = [job for job in jobs if job.video_id]
    active = [job for job in videos if job.running or job.share] or videos[:1]
    for job in active or jobs:
        if job.id in paused:
            progress("Waiting for the rest of the video", f"{job.share:.0%}", job.share)
        else:
            progress(job.activity, job.how_far if job.share else "", job.share)
    if more := len(videos) - len(active):
        say(f"Then {more} more {'video' if more == 1 else 'videos'}.", "faint")
