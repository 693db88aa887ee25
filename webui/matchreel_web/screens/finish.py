"""The switches for a reel's finish: zoom, steadying, replays, cards, score, sound and music."""

import streamlit as st

from matchreel.club.revision import Revision
from matchreel_web.feedback import changing
from matchreel_web.widgets import say

SWITCHES = {
    "zoom": "Move in on the play",
    "steady": "Steady the picture",
    "slow_motion": "Slow-motion replays",
    "cards": "Opening and closing cards",
    "scoreboard": "Running score",
    "captions": "Captions",
    "levelling": "Even sound",
    "full_quality": "Full quality (1080p)",
}


def show(revision: Revision) -> None:
    request, step = revision.made.draft.request, len(revision.steps)
    with st.expander("Look and sound", key="finish", on_change="rerun"), changing(revision):
        for name, label in SWITCHES.items():
            on = getattr(request, name) is not False
            if st.toggle(label, on, key=f"{name}-{on}-{step}") != on:
                revision.switch(name, label, on=not on)
                st.rerun()
        if request.music:
            say("Your music plays under this reel.", "faint")
            if st.button("Take the music out", width="stretch"):
                revision.set_music(None)
                st.rerun()
        elif picked := st.file_uploader("Music that you may share", key=f"music-{step}"):
            revision.set_music(picked.getvalue())
            st.rerun()
