"""The first screen: add a match, or pick one of the club's."""

import streamlit as st

from matchreel.domain import timecode
from matchreel.jobs.board import Status
from matchreel.jobs.wording import doing
from matchreel.library.matches import title
from matchreel.library.tables import ClubMatch
from matchreel.sports import all_sports
from matchreel_web.parts import Row, rows, say
from matchreel_web.screens import adding, sport_choice
from matchreel_web.screens.failures import show_failures
from matchreel_web.visit import Visit, go

REFRESH_SECONDS = 3


def show(visit: Visit) -> None:
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        say("matchreel", "title")
        if st.button("Club", icon=":material/groups:"):
            go(club="")
    show_failures(visit)
    say("Add a match", "section")
    say(
        "Pick its videos, both halves at once if you like. I will cut them into a short reel.",
        "faint",
    )
    sport_choice.show(visit, None)
    adding.show(visit, None)

    say("The club's matches", "section")
    matches = visit.site.matches.all()
    if not matches:
        say("None yet. The first one that anyone adds will be here for everyone.", "note")
        return
    busy = visit.site.board.intake([match.id for match in matches])
    st.fragment(_matches, run_every=REFRESH_SECONDS if busy else None)(visit)
    seasons = [sport for sport in all_sports() if len(visit.site.matches.season(sport.name)) > 1]
    for sport in seasons:
        which = f" ({sport.label})" if len({match.sport for match in matches}) > 1 else ""
        if st.button(f"A reel of the season{which}", width="stretch"):
            go(season=sport.name)


def _matches(visit: Visit) -> None:
    matches = visit.site.matches.all()
    busy = {
        job.video_id: Status(job, 0) for job in visit.site.board.intake([m.id for m in matches])
    }
    if tap := rows("matches", [_row(match, busy) for match in matches]):
        go(match=tap.id)


def _row(match: ClubMatch, busy: dict[int | None, Status]) -> Row:
    here = [video for video in match.videos if video.fingerprint]
    length = timecode.position(sum(video.seconds for video in here))
    state = next((doing(busy[video.id]) for video in match.videos if video.id in busy), length)
    still = f"/videos/{here[0].fingerprint}/{int(here[0].seconds / 2)}.jpg" if here else None
    return Row(match.id, title(match), f"{state} \u00b7 from {match.sender.name}", still)
