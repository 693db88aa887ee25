"""The panel that asks about the doubtful goals, one at a time, and for the score."""

import streamlit as st

from matchreel.club.revision import Revision
from matchreel_web.feedback import changing
from matchreel_web.widgets import say, still_url, video


def show(revision: Revision) -> None:
    if not (doubts := revision.doubts):
        return
    doubt, (fingerprint, start, end) = doubts[0], doubts[0].excerpt
    with st.container(border=True), changing(revision):
        say(doubt.question, "section")
        count = "this moment" if len(doubts) == 1 else f"{len(doubts)} moments"
        say(f"I am not sure of {count}. Your answer holds for everyone's reels.", "faint")
        video(f"/videos/{fingerprint}/{start}-{end}.mp4", still_url(fingerprint, start))
        with st.container(horizontal=True):
            for answer in ("Yes", "No"):
                if st.button(answer, key=f"{answer}-{doubt.moment}", width="stretch"):
                    revision.settle(doubt.moment, scored=answer == "Yes")
                    st.rerun()
        if revision.made.draft.request.score is None:
            with st.form("score", border=False):
                score = st.text_input("What was the score?", placeholder="3-1", max_chars=60)
                if st.form_submit_button("Use the score", width="stretch"):
                    revision.hear(score)
                    st.rerun()
