"""The first screen: add a match, or pick one of the club's."""

import streamlit as st

from matchreel.club.values import ClubMatch
from matchreel.domain import timecode
from matchreel.sports import all_sports
from matchreel_web.screens import add_videos
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import Row, rows, say

REFRESH_SECONDS = 3
ADVICE = "Pick its videos, both halves at once if you like. I will cut them into a short reel."


def show(visit: Visit) -> None:
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        say("matchreel", "title")
        if st.button("Club", icon=":material/groups:"):
            go(club="")
    say("Add a match", "section")
    say(ADVICE, "faint")
    add_videos.show_sport(visit, None)
    add_videos.show(visit, None)

    say("The club's matches", "section")
    if not (matches := visit.club.matches.all()):
        say("None yet. The first one that anyone adds will be here for everyone.", "note")
        return
    busy = any(match.coming for match in matches)
    st.fragment(_matches, run_every=REFRESH_SECONDS if busy else None)(visit)
    for sport in (sport for sport in all_sports() if len(visit.club.matches.season(sport)) > 1):
        which = f" ({sport.label})" if len({match.sport.name for match in matches}) > 1 else ""
        if st.button(f"A reel of the season{which}", width="stretch"):
            go(season=sport.name)


def _matches(visit: Visit) -> None:
    if tap := rows("matches", list(map(_row, visit.club.matches.all()))):
        go(match=tap.id)


def _row(match: ClubMatch) -> Row:
    state = next((job.activity for job in match.coming), timecode.position(match.seconds))
    if problem := next((v.job.problem for v in match.videos if v.job.problem), None):
        state = f"\u26a0 {problem}"
    shown = next((video for video in match.videos if video.fingerprint and video.size), None)
    still = f"/videos/{shown.fingerprint}/{int(shown.seconds / 2)}.jpg" if shown else None
    return Row(match.id, match.title, f"{state} \u00b7 from {match.sender.name}", still)
