"""The control for the sport: of a match, or of the videos that this member adds next."""

import streamlit as st

from matchreel.library.tables import ClubMatch
from matchreel.sports import all_sports, sport_named
from matchreel_web.visit import Visit


def show(visit: Visit, match: ClubMatch | None) -> None:
    site, member = visit.site, visit.member
    now = match.sport if match else site.sports.of(member.id).name
    key = f"sport-{match and match.id}-{now}"

    def choose() -> None:
        site.sports.choose(member.id, sport_named(st.session_state[key]))
        if match:
            site.matches.set_sport(match.id, st.session_state[key])

    st.pills(
        "Which sport?",
        [sport.name for sport in all_sports()],
        default=now,
        format_func=lambda name: sport_named(name).label,
        required=True,
        key=key,
        on_change=choose,
    )
