"""A race that a browser meets too seldom to test, so here Streamlit runs the panel by itself."""

from streamlit.testing.v1 import AppTest

from matchreel.club.address import PageAddress
from matchreel.jobs.board import Arrival
from matchreel.library.database import Library
from matchreel.library.states import Stage
from matchreel.settings import Settings
from matchreel_web.site import Site
from matchreel_web.visit import Visit


def screen(visit, match_id):
    import streamlit as st

    from matchreel_web.screens import waiting

    waiting.show(visit, [match_id])
    st.session_state["asked"] = st.button("Make my reel")


def test_a_tap_counts_though_a_job_moves_on_while_it_is_answered(home, monkeypatch):
    site = Site(Library(Settings(home=home)), PageAddress("http://127.0.0.1", "computer"))
    owner, board, read = site.members.owner(), site.board, site.board.statuses
    match_id = board.take_in(owner, [Arrival("job", "a.mp4", "a.mp4", Stage.FETCH)], None)
    page = AppTest.from_function(screen, args=(Visit(site, owner), match_id), default_timeout=60)
    page.run()

    def read_and_move_on(job_ids):
        statuses = read(job_ids)
        board.advance("job", Stage.FETCH, Stage.ANALYSE)
        return statuses

    monkeypatch.setattr(board, "statuses", read_and_move_on)
    page.button[0].click().run()
    assert board.job("job").stage == Stage.ANALYSE
    assert page.session_state["asked"]
