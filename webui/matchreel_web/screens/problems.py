"""The panels that say what went wrong, perhaps while the page was closed, and offer a way on."""

from collections.abc import Iterable

import streamlit as st

from matchreel.club.values import Video
from matchreel_web.visit import Visit, go, refusals
from matchreel_web.widgets import confirmed, say


def show_problems(visit: Visit, videos: Iterable[Video]) -> None:
    """Of those that have failed, are held up, or have gone missing."""
    club, member = visit.club, visit.member
    for video in (video for video in videos if video.job.problem):
        with st.container(border=True, key=f"problem-{video.id}"), refusals():
            say(video.name, "section")
            say(video.job.problem, "problem")
            if st.button("Try again", key=f"retry-{video.id}", type="primary", width="stretch"):
                club.jobs.retry(member, video.job.id)
                st.rerun()
            if club.matches.may_delete(member, club.matches.get(video.match_id), video.id):
                warning = club.matches.deletion_warning(member, video.match_id, video.id)
                if confirmed("Remove this video", warning, key=f"remove-{video.id}"):
                    club.matches.delete(member, video.match_id, video.id)
                    st.rerun() if club.matches.find(video.match_id) else go()


def show_gone() -> None:
    say("This is no longer here", "title")
    say("It has been cancelled or deleted.")
    if st.button("All matches", type="primary", width="stretch"):
        go()
