"""The buttons that take a match's videos, from the phone or from links."""

import streamlit as st

from matchreel.domain import limits
from matchreel.domain.errors import MatchreelError
from matchreel_web.feedback import refusals, toast
from matchreel_web.screens import request_form
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import scripted

LINK_CHARACTERS = 4 * limits.REQUEST_CHARACTERS


def show(visit: Visit, match_id: int | None, label: str, *, primary: bool = False) -> None:
    """For a horizontal container."""
    if begun := scripted("picker", "picker", "begun", match=match_id, label=label, primary=primary):
        go(match=begun)
    if st.button("Link", icon=":material/link:"):
        _link(visit, match_id)


@st.dialog("Add a link")
def _link(visit: Visit, match_id: int | None) -> None:
    with st.form("link", border=False):
        typed = st.text_input(
            "Paste the video's link",
            placeholder="YouTube, Google Drive, Dropbox, Veo\u2026",
            max_chars=LINK_CHARACTERS,
        )
        sent = st.form_submit_button("Add the link", type="primary", width="stretch")
    with refusals():
        if sent:
            match_id, words = visit.club.videos.add_links(visit.member, typed, match_id)
            toast("Added the link")
            if words:
                _take_words(visit, match_id, words)
            go(match=match_id)


def _take_words(visit: Visit, match_id: int, words: str) -> None:
    """Those beside a link are its request, or name its match. Refused ones wait in the box."""
    match = visit.club.matches.get(match_id)
    try:
        message = visit.club.reels.parse(words, request_form.sport_for(words, match.sport))
        if heading := message.stated.heading:
            visit.club.matches.add_details(match, heading)
        if message.topic == "reel":
            request_form.order(visit, [match_id], match.sport, words)
    except MatchreelError as refusal:
        st.session_state[request_form.WAITING_WORDS] = words
        toast(f"I have the link. {refusal}", problem=True)
