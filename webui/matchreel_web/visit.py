"""A member on the page. Where they are is kept in its address, so a reload changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from matchreel.club.reels import Plan
from matchreel.club.service import Club
from matchreel.club.values import Member
from matchreel.domain.errors import MatchreelError
from matchreel_web.widgets import say


@dataclass(frozen=True)
class Visit:
    club: Club
    member: Member

    def order(self, plan: Plan) -> NoReturn:
        """Orders a reel, and goes to its screen."""
        go(reel=self.club.reels.order(self.member, plan).id)


def go(**place: object) -> NoReturn:
    st.query_params.from_dict({name: str(value) for name, value in place.items()})
    st.rerun(scope="app")


def back(label: str, **place: object) -> None:
    if st.button(label, key="back", type="tertiary", icon=":material/arrow_back:"):
        go(**place)


@contextmanager
def refusals() -> Iterator[None]:
    """Shows a refusal where it happens, and lets the rest of the screen be drawn."""
    try:
        yield
    except MatchreelError as refusal:
        say(str(refusal), "problem")
