"""The panel that shows how far a match's videos, and a reel of them, have come."""

from collections.abc import Sequence

import streamlit as st

from matchreel.jobs.board import Status
from matchreel.jobs.wording import doing, how_far
from matchreel.library.disk import size_words
from matchreel.library.states import UNFINISHED, Stage, State
from matchreel_web import parts
from matchreel_web.visit import Visit

REFRESH_SECONDS = 1
PAUSED_SECONDS = 10


def show(visit: Visit, match_ids: Sequence[int], reel_id: str | None = None) -> None:
    """It redraws the whole screen when a job moves on to its next stage."""
    board, uploads = visit.site.board, visit.site.uploads
    intake = board.intake(match_ids) if len(match_ids) == 1 else []
    job_ids = [*(job.id for job in intake), *([reel_id] if reel_id else [])]
    if not job_ids:
        return
    stages, on_screen = _stages(board.statuses(job_ids)), False

    @st.fragment(run_every=REFRESH_SECONDS)
    def follow() -> None:
        statuses = board.statuses(job_ids)
        # The run that first draws the panel may be answering a tap, which a rerun would lose.
        if on_screen and (_stages(statuses) != stages or not stages):
            st.rerun(scope="app")
        paused = {u.id for u in uploads.arriving() if u.idle_seconds > PAUSED_SECONDS}
        _draw([status for status in statuses if status.job.state in UNFINISHED], paused)

    with st.container(border=True):
        follow()
        on_screen = True
        mine = {job.id for job in intake if job.member_id == visit.member.id}
        awaited = [
            f"{u.path.name} ({size_words(u.size)})" for u in uploads.arriving() if u.id in mine
        ]
        if awaited:
            label = "Pick the video again"
            parts.scripted(
                "picker",
                "resume",
                "begun",
                match=match_ids[0],
                label=label,
                primary=True,
                resuming=" and ".join(awaited),
            )
        else:
            parts.say("You can close this page. I will carry on.", "faint")


def _stages(statuses: list[Status]) -> dict[str, str]:
    return {
        status.job.id: status.job.stage for status in statuses if status.job.state in UNFINISHED
    }


def _draw(statuses: list[Status], paused: set[str]) -> None:
    videos = [status for status in statuses if status.job.stage != Stage.RENDER]
    active = [s for s in videos if s.job.state == State.RUNNING or s.job.share] or videos[:1]
    for status in active or statuses:
        share = status.job.share
        if status.job.id in paused:
            parts.progress("Waiting for the rest of the video", f"{share:.0%}", share)
        else:
            parts.progress(doing(status), how_far(status) if share else "", share)
    if len(videos) > len(active):
        more = len(videos) - len(active)
        parts.say(f"Then {more} more {'video' if more == 1 else 'videos'}.", "faint")
