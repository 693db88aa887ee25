"""The panels that take a match's videos, from the phone or from links, and its sport."""

import streamlit as st

from matchreel.club.values import ClubMatch
from matchreel.domain import limits
from matchreel.sports import all_sports, sport_named
from matchreel_web.visit import Visit, go, refusals
from matchreel_web.widgets import scripted

LINK_CHARACTERS = 4 * limits.REQUEST_CHARACTERS


def show(visit: Visit, match_id: int | None) -> None:
    button = {"label": "Pick videos from this phone", "primary": not match_id, "resuming": False}
    if begun := scripted("picker", "picker", "begun", match=match_id, **button):
        go(match=begun)
    with st.form("link", border=False):
        typed = st.text_input(
            "Or paste a link",
            placeholder="YouTube, Google Drive, Dropbox, Veo\u2026",
            max_chars=LINK_CHARACTERS,
        )
        if st.form_submit_button("Add the link", width="stretch"):
            with refusals():
                go(match=visit.club.videos.add_links(visit.member, typed, match_id))


def show_sport(visit: Visit, match: ClubMatch | None) -> None:
    """Of a match, or of the videos that this member adds next."""
    now = (match.sport if match else visit.club.matches.usual_sport(visit.member)).name
    key = f"sport-{match and match.id}-{now}"

    def choose() -> None:
        sport = sport_named(st.session_state[key])
        visit.club.matches.choose_sport(visit.member, sport, match.id if match else None)

    st.pills(
        "Which sport?",
        [sport.name for sport in all_sports()],
        default=now,
        format_func=lambda name: sport_named(name).label,
        required=True,
        key=key,
        on_change=choose,
    )
