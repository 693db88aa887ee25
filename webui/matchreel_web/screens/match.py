"""One match, or the season: its reels, asking for another, and looking after a match."""

import streamlit as st

from matchreel.club.values import ClubMatch, Reel
from matchreel.domain import limits
from matchreel.sports import DEFAULT_SPORT, sport_named
from matchreel_web.screens import add_videos, notes, progress, request_form
from matchreel_web.screens.problems import show_gone, show_problems
from matchreel_web.visit import Visit, back, go, refusals
from matchreel_web.widgets import Row, confirmed, rows, say, sure, to_confirm


def show(visit: Visit, number: str) -> None:
    matches, member = visit.club.matches, visit.member
    match = matches.find(int(number)) if number.isdecimal() and len(number) < 10 else None
    if match is None:
        show_gone()
        return
    back("All matches")
    say(match.title, "title")
    with st.container():
        show_problems(visit, match.videos)
    with st.container():
        progress.show(visit, match)
    with st.container():
        for warning in dict.fromkeys(line for video in match.videos for line in video.warnings):
            say(warning, "note")
    with st.container():
        _reels(visit, visit.club.reels.listed(member, match.id))
    with st.expander("Match notes, for a reel of one player"):
        notes.show(visit, match)
    say("Make a reel", "section")
    request_form.show(visit, [match.id], match.sport)

    say("This match", "section")
    with st.expander("Team names and score"):
        _heading(visit, match)
    with st.expander(f"Sport: {match.sport.label}"):
        add_videos.show_sport(visit, match)
    with st.expander("Videos, or add the other half"):
        _videos(visit, match)
        add_videos.show(visit, match.id)
    if matches.may_delete(member, match) and confirmed(
        "Delete this match", matches.deletion_warning(member, match.id)
    ):
        matches.delete(member, match.id)
        go()


def show_season(visit: Visit, name: str) -> None:
    sport = sport_named(name or DEFAULT_SPORT)
    if not (match_ids := visit.club.matches.season(sport)):
        show_gone()
        return
    back("All matches")
    say("The season", "title")
    say(f"The best of {len(match_ids)} matches in one reel.", "faint")
    _reels(visit, [r for r in visit.club.reels.listed(visit.member, None) if r.sport == sport])
    say("Make a reel", "section")
    request_form.show(visit, match_ids, sport, season=True)


def _reels(visit: Visit, reels: list[Reel]) -> None:
    names = {member.id: f"by {member.name}" for member in visit.club.members.all()}

    def row(reel: Reel) -> Row:
        if reel.playable:
            maker = names.get(reel.job.member_id, "")
            return Row(reel.id, reel.asked, maker, f"/reels/{reel.id}/picture.jpg")
        state = "One question first" if reel.asks_team else "On its way\u2026"
        return Row(reel.id, reel.asked, f"\u26a0 {reel.job.problem}" if reel.job.problem else state)

    if reels:
        say("Reels", "section")
        if tap := rows("reels", list(map(row, reels)), at_once=3):
            go(reel=tap.id)


def _heading(visit: Visit, match: ClubMatch) -> None:
    with st.form("heading", border=False):
        say("New reels open with these, beside the club's crest.", "faint")
        home = st.text_input("Home team", match.heading.home, limits.NAME_CHARACTERS)
        away = st.text_input("Away team", match.heading.away, limits.NAME_CHARACTERS)
        score = st.text_input("Score", match.heading.score, placeholder="3-1")
        if st.form_submit_button("Save the title", width="stretch"):
            with refusals():
                visit.club.matches.entitle(match.id, home, away, score)
                st.rerun()


def _videos(visit: Visit, match: ClubMatch) -> None:
    matches, member = visit.club.matches, visit.member
    actions = {v.id: "Remove" for v in match.videos if matches.may_delete(member, match, v.id)}
    listed = [Row(v.id, v.name, opens=False, action=actions.get(v.id)) for v in match.videos]
    doomed = to_confirm("video", rows("videos", listed))
    if doomed in actions and sure("video", matches.deletion_warning(member, match.id, doomed)):
        matches.delete(member, match.id, doomed)
        st.rerun()
