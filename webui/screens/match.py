"""One match: its progress, its reels, asking for another, and looking after it."""

import streamlit as st

from engine.domain import limits
from engine.domain.heading import typed_heading
from engine.library.disk import bytes_in, size_words
from engine.library.matches import title
from engine.library.states import State
from engine.library.tables import ClubMatch
from engine.sports import sport_named
from webui.parts import Row, rows, say
from webui.screens import adding, asking, reel_list, waiting
from webui.screens.home import show_failures
from webui.visit import Visit, back, confirmed, go, refusals


def show(visit: Visit, number: str) -> None:
    match = (
        visit.site.matches.find(int(number)) if number.isdecimal() and len(number) < 10 else None
    )
    if match is None:
        go()
    sport = sport_named(match.sport)
    back("All matches")
    say(title(match), "title")
    show_failures(visit)
    with st.container():
        waiting.show(visit, [match.id])
    with st.container():
        reel_list.show(visit, match.id, sport)
    say("Make a reel", "section")
    asking.show(visit, [match.id], sport)

    say("This match", "section")
    with st.expander("Team names and score"):
        _heading(visit, match)
    with st.expander("Videos, or add the other half"):
        _videos(visit, match)
        adding.show(visit, match.id)
    if visit.member.owner or visit.member.id == match.sender_id:
        size = size_words(sum(map(bytes_in, visit.site.matches.paths(match))))
        if confirmed("Delete this match", f"Its video ({size}), reels and links go for good."):
            visit.site.matches.delete(
                visit.site.matches.check_may_delete(match.id, visit.member).id
            )
            go()


def _heading(visit: Visit, match: ClubMatch) -> None:
    with st.form("heading", border=False):
        say("New reels open with these, beside the club's crest.", "faint")
        home = st.text_input("Home team", match.home_team, limits.NAME_CHARACTERS)
        away = st.text_input("Away team", match.away_team, limits.NAME_CHARACTERS)
        score = st.text_input("Score", match.score, placeholder="3-1")
        if st.form_submit_button("Save the title", width="stretch"):
            with refusals():
                visit.site.matches.entitle(match.id, typed_heading(home, away, score))
                st.rerun()


def _videos(visit: Visit, match: ClubMatch) -> None:
    member = visit.member
    stoppable = {
        job.video_id: job.id
        for job in visit.site.board.intake([match.id])
        if member.owner or member.id in (job.member_id, match.sender_id)
    }
    listed = [
        Row(v.id, v.name or "A link", opens=False, action="Cancel" if v.id in stoppable else None)
        for v in match.videos
    ]
    if (tap := rows("videos", listed)) and tap.id in stoppable:
        visit.site.board.stop(stoppable[tap.id], State.CANCELLED)
        st.rerun()
