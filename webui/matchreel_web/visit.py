"""A member on the page. Where they are is kept in its address, so a reload changes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from matchreel.club.reels import Plan
from matchreel.club.service import Club
from matchreel.club.values import ClubMatch, Member
from matchreel_web.widgets import say

NEXT_REEL = "next reel"


@dataclass(frozen=True)
class Visit:
    club: Club
    member: Member

    def order(self, plan: Plan) -> NoReturn:
        """Orders a reel, and goes to its screen. A second tap before that orders the same one."""
        reel_id = st.session_state.setdefault(NEXT_REEL, self.club.reels.new_id())
        go(reel=self.club.reels.order(self.member, plan, reel_id).id)

    def arrive_at_reel(self) -> None:
        if st.query_params["reel"] == st.session_state.get(NEXT_REEL):
            del st.session_state[NEXT_REEL]

    def match(self, number: str) -> ClubMatch | None:
        return self.club.matches.find(int(number) if number.isdecimal() and len(number) < 10 else 0)


def go(**place: object) -> NoReturn:
    st.query_params.from_dict({name: str(value) for name, value in place.items()})
    st.rerun(scope="app")


def top(title: str, detail: str, back: Mapping[str, object]) -> None:
    """A screen's heading, with the way back."""
    with st.container(key="top", horizontal=True, vertical_alignment="center", wrap=False):
        if st.button("Back", key="back", type="tertiary", icon=":material/arrow_back:"):
            go(**back)
        with st.container(gap=None):
            say(title, "title")
            say(detail, "faint")
