"""A member on the page. Where they are is kept in its address, so a reload changes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from matchreel.domain.errors import MatchreelError
from matchreel.jobs.board import new_job_id
from matchreel.jobs.desk import Desk
from matchreel.jobs.orders import Order
from matchreel.library.tables import Member
from matchreel_web.parts import say
from matchreel_web.site import Site


@dataclass(frozen=True)
class Visit:
    site: Site
    member: Member

    def desk(self, match_ids: Sequence[int], sport: str | None = None) -> Desk:
        return Desk(self.site.library, self.member.id, match_ids, sport)

    def order(self, match_ids: Sequence[int], order: Order) -> str:
        """Gives the id of the reel to come."""
        job_id = new_job_id()
        self.site.board.order(job_id, self.member, match_ids, order)
        return job_id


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
