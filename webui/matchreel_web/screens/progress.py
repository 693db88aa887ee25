"""The panel that shows how far a match's videos, and a reel of them, have come."""

from html import escape

import streamlit as st

from matchreel.club.values import ClubMatch, Job
from matchreel.domain import timecode
from matchreel.domain.limits import size_words
from matchreel_web.visit import Visit
from matchreel_web.widgets import Tile, progress, say, scripted, still_url, tiles

REFRESH_SECONDS = 1
MOST_FOUND = 12


def show(visit: Visit, match: ClubMatch | None, reel: Job | None = None) -> None:
    """It redraws the whole screen when a job moves on to its next stage, or meets a problem."""
    club, jobs = visit.club, [*(match.coming if match else ()), *filter(None, [reel])]
    on_screen = False

    @st.fragment(run_every=REFRESH_SECONDS)
    def follow() -> None:
        now = [job for job in club.jobs.find([job.id for job in jobs]) if job.unfinished]
        # The run that first draws the panel may be answering a tap, which a rerun would lose.
        if on_screen and _stages(now) != _stages(jobs):
            st.rerun(scope="app")
        _bars(visit, now)
        if match and match.coming:
            _found(visit, match)

    mine = {job.id for job in jobs if job.member_id == visit.member.id}
    awaited = [upload for upload in club.uploads.arriving() if upload.id in mine]
    with st.container():
        if match and awaited:
            names = " and ".join(f"{u.path.name} ({size_words(u.size)})" for u in awaited)
            ids = [upload.id for upload in awaited]
            scripted("uploading", "uploading", None, match=match.id, names=names, ids=ids)
        elif match:
            show_frame(match)
    follow()
    on_screen = True
    say("" if awaited else "You can close this page. I will carry on.", "faint")


def show_frame(match: ClubMatch) -> None:
    url = f"/videos/{match.pictured[0]}/{match.pictured[1]}-large.jpg" if match.pictured else ""
    picture = f'<img src="{escape(url)}" alt="A frame of the match">' * bool(url)
    st.html(f'<div class="mr-hero">{picture}</div>')


def _stages(jobs: list[Job]) -> dict[str, tuple[str | None, str]]:
    return {job.id: (job.stage if job.video_id else None, job.problem) for job in jobs}


def _bars(visit: Visit, jobs: list[Job]) -> None:
    paused = {upload.id for upload in visit.club.uploads.arriving() if upload.is_paused}
    videos = [job for job in jobs if job.video_id]
    active = [job for job in videos if job.running or job.share] or videos[:1]
    for job in active or jobs:
        key = f"progress-{job.id}"
        if job.id not in paused:
            progress(key, job.activity, job.how_far * bool(job.share), job.share, job.seconds_left)
            continue
        progress(key, "Waiting for the rest of the video", f"{job.share:.0%}", job.share, None)
        if job.member_id != visit.member.id:
            names = {member.id: member.name for member in visit.club.members.all()}
            sender = names.get(job.member_id, "its sender")
            say(f"The upload is paused. It needs {sender} to open this page again.", "note")
    if more := len(videos) - len(active):
        say(f"Then {more} more {'video' if more == 1 else 'videos'}.", "faint")


def _found(visit: Visit, match: ClubMatch) -> None:
    if plays := visit.club.early_plays.of(match):
        say(f"Found so far: {len(plays)}", "section")
        listed = [
            Tile("", play.description, "", still_url(spot.fingerprint, spot.second), at)
            for play in plays[::-1][:MOST_FOUND]
            for spot, at in [(play.spot, timecode.position(play.spot.second))]
        ]
        tiles("found", listed, "strip")
