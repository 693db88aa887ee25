"""The big buttons for the touchline."""

import streamlit as st

from matchreel_web.feedback import acting, toast
from matchreel_web.visit import Visit, top
from matchreel_web.widgets import as_label, say

REFRESH_SECONDS = 10
UNNAMED = "unnamed tap"


def show(visit: Visit) -> None:
    club, sport = visit.club, visit.club.matches.usual_sport(visit.member)
    top("At the pitch", "Tap as things happen. I find them in the video later.", {})
    board = st.container()
    with st.container(key="live", horizontal=True), acting():
        for button in club.live.buttons(sport):
            if st.button(button.label, type="primary" if button.is_ours else "secondary"):
                tap_id = club.live.tap(visit.member, button)
                st.session_state[UNNAMED] = tap_id if button.is_ours else None
                toast(f"Noted: {button.label}")
    with st.container(), acting():
        if (unnamed := st.session_state.get(UNNAMED)) and (scorers := club.live.scorers()):
            say("Who scored?", "section")
            with st.container(horizontal=True):
                for child in scorers:
                    if st.button(as_label(child.name), key=f"scorer-{child.id}"):
                        club.live.name(unnamed, child.id)
                        st.session_state[UNNAMED] = None
                        toast(f"Noted: {child.name}")
                        st.rerun()
        if st.button("Take back my last tap", icon=":material/undo:", width="stretch"):
            club.live.take_back(visit.member)
            toast("Took it back")
    events = st.container()

    @st.fragment(run_every=REFRESH_SECONDS)
    def score() -> None:
        say(club.live.report(sport)[0], "score")

    with board:
        score()
    with events:
        say("\n".join(club.live.report(sport)[1]), "faint")
