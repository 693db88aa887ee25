"""Looking after one match: its teams and day, its notes, its videos and its sport."""

from datetime import date
from functools import partial

import streamlit as st

from matchreel.club.values import ClubMatch
from matchreel.domain import limits, timecode
from matchreel.sports import all_sports, sport_named
from matchreel_web.feedback import acting, confirm, danger_button, toast
from matchreel_web.screens import add_videos, consent, notes
from matchreel_web.screens.problems import confirm_removal, show_gone
from matchreel_web.screens.teams import UNNAMED
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import Row, as_label, bar, rows, say, still_url

UP, REMOVE = "Move up", "Remove"
EARLIEST_DAY = date(1990, 1, 1)


def show(visit: Visit, number: str) -> None:
    if not (match := visit.match(number)):
        show_gone()
        return
    matches, member = visit.club.matches, visit.member
    top("Teams, notes and videos", match.title, {"match": match.id})
    _heading(visit, match)
    say("Videos", "section")
    _videos(visit, match)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        add_videos.show(visit, match.id, "Add another video")
    say("Match notes", "section")
    notes.show(visit, match)
    say("Sport", "section")
    _sport(visit, match)
    _team(visit, match)
    consent.offer_for_stretch(visit, match)
    if matches.may_delete(member, match) and danger_button("Delete this match", "match"):

        def delete() -> None:
            matches.delete(member, match.id)
            go()

        confirm(matches.deletion_warning(member, match.id), "Delete", delete, "Deleted the match")


def _heading(visit: Visit, match: ClubMatch) -> None:
    with st.form("heading", border=False):
        with st.container(horizontal=True, wrap=False):
            home = st.text_input("Home team", match.heading.home, limits.NAME_CHARACTERS)
            away = st.text_input("Away team", match.heading.away, limits.NAME_CHARACTERS)
        with st.container(horizontal=True, wrap=False):
            score = st.text_input("Score", match.heading.score, placeholder="3-1")
            day = st.date_input("Played on", match.day, min(match.day, EARLIEST_DAY))
        say("New reels open with these, beside the club's crest.", "faint")
        with bar():
            saved = st.form_submit_button("Save", type="primary", width="stretch")
    with acting():
        if saved:
            visit.club.matches.entitle(match.id, home, away, score)
            if day and day != match.day:
                visit.club.matches.redate(match.id, day)
            toast("Saved")
            go(match=match.id)


def _videos(visit: Visit, match: ClubMatch) -> None:
    matches, videos = visit.club.matches, visit.club.matches.in_order(match)
    may_delete, ids = partial(matches.may_delete, visit.member, match), [v.id for v in videos]
    listed = [
        Row(
            video.id,
            video.name,
            video.job.problem or timecode.position(video.seconds),
            still_url(video.fingerprint, video.seconds / 2) if video.fingerprint else None,
            opens=False,
            actions=(*[UP] * (place > 0), *[REMOVE] * may_delete(video.id)),
            badge=str(place + 1),
        )
        for place, video in enumerate(videos)
    ]
    if (tap := rows("videos", listed)) and tap.id in ids:
        if tap.action == REMOVE:
            confirm_removal(visit, videos[ids.index(tap.id)])
        else:
            place = ids.index(tap.id)
            ids.insert(max(0, place - 1), ids.pop(place))
            matches.put_in_order(match.id, ids)
            toast("New reels will have the videos in this order")
            st.rerun()


def _team(visit: Visit, match: ClubMatch) -> None:
    member = visit.member
    names = {
        t.id: as_label(t.name or UNNAMED) for t in visit.club.teams.all() if member.leads(t.id)
    }
    if len(names) < 2 or match.team_id not in names:
        return
    say("Team", "section")
    for team_id in names.keys() - {match.team_id}:
        if st.button(f"Move to {names[team_id]}", key=f"move-{team_id}", width="stretch"):
            question = (
                "Move this match, with its notes and tags? Its links end, and its season reels go."
            )
            confirm(
                question, "Move", partial(visit.club.matches.move, member, match, team_id), "Moved"
            )


def _sport(visit: Visit, match: ClubMatch) -> None:
    name = st.pills(
        "Which sport?",
        [sport.name for sport in all_sports()],
        default=match.sport.name,
        format_func=lambda name: sport_named(name).label,
        required=True,
        key=f"sport-{match.id}-{match.sport.name}",
        label_visibility="collapsed",
    )
    if name != match.sport.name:
        visit.club.matches.choose_sport(visit.member, sport_named(name), match.id)
        toast(f"{sport_named(name).label}, for this match and your next ones")
        st.rerun()
