"""The panels that say what went wrong, perhaps while the page was closed, and offer a way on."""

from collections.abc import Iterable

import streamlit as st

from matchreel.club.values import Job, Video
from matchreel_web.feedback import acting, confirm, danger_button, toast
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import bar, say


def show_problems(visit: Visit, videos: Iterable[Video]) -> None:
    """Of those that have failed, are held up, or have gone missing."""
    matches = visit.club.matches
    for video in (video for video in videos if video.job.problem):
        with st.container(border=True, key=f"problem-{video.id}"):
            say(video.name, "section")
            say(video.job.problem, "problem")
            with st.container(horizontal=True, wrap=False):
                retry_button(visit, video.job)
                if matches.may_delete(
                    visit.member, matches.get(video.match_id), video.id
                ) and danger_button("Remove", f"video-{video.id}"):
                    confirm_removal(visit, video)


def retry_button(visit: Visit, job: Job) -> None:
    if st.button("Try again", key=f"retry-{job.id}", icon=":material/refresh:", width="stretch"):
        with acting():
            visit.club.jobs.retry(visit.member, job.id)
            toast("Trying again")
            st.rerun()


def confirm_removal(visit: Visit, video: Video) -> None:
    matches, which = visit.club.matches, (visit.member, video.match_id, video.id)

    def remove() -> None:
        matches.delete(*which)
        if not matches.find(video.match_id):
            go()

    confirm(matches.deletion_warning(*which), "Delete", remove, "Removed the video")


def show_gone() -> None:
    say("This is no longer here", "title")
    say("It has been cancelled or deleted.")
    with bar():
        if st.button("All matches", type="primary", width="stretch"):
            go()
