"""One match: its progress, its reels, asking for another, and looking after it."""

import streamlit as st

from matchreel.domain import limits
from matchreel.domain.heading import typed_heading
from matchreel.library.disk import bytes_in, size_words
from matchreel.library.matches import title
from matchreel.library.states import State
from matchreel.library.tables import ClubMatch
from matchreel.sports import sport_named
from matchreel_web.confirming import confirmed, sure, to_confirm
from matchreel_web.parts import Row, rows, say
from matchreel_web.screens import adding, asking, notes, reel_list, sport_choice, waiting
from matchreel_web.screens.failures import show_failures, show_gone
from matchreel_web.visit import Visit, back, go, refusals

REELS_GO = "So do its reels, the season's reels that it is part of, and their links."


def show(visit: Visit, number: str) -> None:
    match = (
        visit.site.matches.find(int(number)) if number.isdecimal() and len(number) < 10 else None
    )
    if match is None:
        show_gone(visit)
        return
    sport = sport_named(match.sport)
    back("All matches")
    say(title(match), "title")
    show_failures(visit, match=match.id)
    with st.container():
        waiting.show(visit, [match.id])
    with st.container():
        reel_list.show(visit, match.id, sport)
    with st.expander("Match notes, for a reel of one player"):
        notes.show(visit, match, sport)
    say("Make a reel", "section")
    asking.show(visit, [match.id], sport)

    say("This match", "section")
    with st.expander("Team names and score"):
        _heading(visit, match)
    with st.expander(f"Sport: {sport.label}"):
        sport_choice.show(visit, match)
    with st.expander("Videos, or add the other half"):
        _videos(visit, match)
        adding.show(visit, match.id)
    if visit.member.owner or visit.member.id == match.sender_id:
        size = size_words(sum(map(bytes_in, visit.site.matches.paths(match))))
        if confirmed("Delete this match", f"Its video ({size}) goes for good. {REELS_GO}"):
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
    """One that is still coming can be cancelled by its sender too."""
    site, member = visit.site, visit.member
    coming = {job.video_id: job for job in site.board.intake([match.id])}
    in_charge = member.owner or member.id == match.sender_id
    removable = {
        video.id: video.name or "A link"
        for video in match.videos
        if in_charge or (video.id in coming and coming[video.id].member_id == member.id)
    }
    listed = [
        Row(v.id, v.name or "A link", opens=False, action="Remove" if v.id in removable else None)
        for v in match.videos
    ]
    doomed = to_confirm("video", rows("videos", listed))
    if doomed not in removable:
        return
    if sure("video", f"{removable[doomed]} goes for good. {'' if doomed in coming else REELS_GO}"):
        if doomed in coming:
            site.board.stop(coming[doomed].id, State.CANCELLED)
        else:
            site.matches.delete(match.id, doomed)
        st.rerun()
