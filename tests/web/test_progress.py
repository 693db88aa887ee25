"""A race that a browser meets too seldom to test, so here Streamlit runs the panel by itself."""

from streamlit.testing.v1 import AppTest

from matchreel.jobs.queue import Task
from matchreel.library.tables import Stage
from matchreel_web.visit import Visit
from simulation.stocked_library import receive


def screen(visit, match_id):
    import streamlit as st

    from matchreel_web.screens import progress

    progress.show(visit, visit.club.matches.get(match_id))
    st.session_state["asked"] = st.button("Make my reel")


def test_a_tap_counts_though_a_job_moves_on_while_it_is_answered(
    library, club, parent, clip, monkeypatch
):
    match, find = receive(library, parent, clip), club.jobs.find
    page = AppTest.from_function(screen, args=(Visit(club, parent), match.id), default_timeout=60)
    page.run()

    def move_on_and_find(job_ids):
        Task(job_ids[0], 0, Stage.FETCH).report(library, stage=Stage.ANALYSE)
        return find(job_ids)

    monkeypatch.setattr(club.jobs, "find", move_on_and_find)
    page.button[0].click().run()
    assert club.matches.get(match.id).coming[0].stage == Stage.ANALYSE
    assert page.session_state["asked"]
