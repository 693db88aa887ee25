"""One match: how far it has come, its reels, and asking for another."""

import streamlit as st

from matchreel_web.screens import add_videos, progress, request_form
from matchreel_web.screens.covers import day_words, show_versions
from matchreel_web.screens.problems import show_gone, show_problems
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import bar, say


def show(visit: Visit, number: str) -> None:
    if not (match := visit.match(number)):
        show_gone()
        return
    top(match.name or "A new match", f"{day_words(match)} \u00b7 {match.sport.label}", {})
    reels = visit.club.reels.listed(visit.member, match.id)
    with st.container():
        show_problems(visit, match.videos)
    with st.container():
        if match.coming:
            progress.show(visit, match)
        elif match.has_video and not reels:
            progress.show_frame(match)
        for warning in dict.fromkeys(line for video in match.videos for line in video.warnings):
            say(warning, "note")
    show_versions(visit, "Reels", reels)
    with st.container():
        if match.has_video:
            request_form.show(visit, [match.id], match.sport)
        else:
            with bar():
                add_videos.show(visit, match.id, "Pick another video", primary=True)
    if st.button("Teams, notes and videos", icon=":material/tune:", width="stretch"):
        go(match=match.id, details="")
