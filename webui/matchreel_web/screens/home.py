"""The first screen: the latest reels and matches to watch, and one button to add a match."""

from html import escape

import streamlit as st

from matchreel.club.values import ClubMatch, Reel
from matchreel_web.screens import add_videos, consent, teams
from matchreel_web.screens.covers import day_words, match_tile, reel_tile
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import Tile, bar, say, tiles

REFRESH_SECONDS = 3
REELS, MATCHES_AT_ONCE = 6, 24
WELCOME = """<div class="mr-welcome">
<img src="/assets/example.jpg" alt="A frame of a reel: a goal, with the score in the corner">
<p class="mr-title" role="heading" aria-level="2">Your match, in a minute</p>
<ol><li><b>Add the video</b> from this phone, or paste a link.</li>
<li><b>Get a reel</b> of the goals and chances, with sound.</li>
<li><b>Send it on</b> to the family. The match stays with the club.</li></ol></div>"""


def show(visit: Visit) -> None:
    club, most = visit.club, st.session_state.get("matches shown", MATCHES_AT_ONCE)
    with st.container(key="top", horizontal=True, vertical_alignment="center", wrap=False):
        crest = club.pictures.crest(club.teams.get().id)
        icon = f"/crest.png?{crest.stat().st_mtime_ns}" if crest else "/assets/icon.svg"
        name = f'<h1 class="mr-title">{escape(club.name or "matchreel")}</h1>'
        st.html(f'<div class="mr-brand"><img src="{icon}" alt="">{name}</div>')
        if st.button("Club", icon=":material/groups:"):
            go(club="")
    with bar():
        add_videos.show(visit, None, "Add a match", primary=True)
        if club.matches.usual_sport(visit.member).scoring_kind and st.button(
            "Live", icon=":material/sports:"
        ):
            go(live="")

    teams.show_choice(visit)
    with st.container():
        say((visit.member.owner and club.disk_warning()) or "", "problem")
        consent.show_decisions(visit)
    if not (matches := club.matches.all(most + 1)):
        st.html(WELCOME)
        return
    with st.container():
        if reels := club.reels.latest(REELS):
            say("Latest reels", "section")
            if tapped := tiles("reels", [_reel(visit, reel) for reel in reels], "strip"):
                go(reel=tapped)
    with st.container(horizontal=True, vertical_alignment="center"):
        say("Matches", "section")
        sports = [match.sport for match in matches]
        usual = max(sports, key=sports.count)
        if sports.count(usual) > 1 and st.button("Season reel", icon=":material/auto_awesome:"):
            go(season=usual.name)
    busy, drawn = any(match.coming for match in matches), [matches[:most]]

    @st.fragment(run_every=REFRESH_SECONDS if busy else None)
    def follow() -> None:
        _matches(visit, drawn.pop() if drawn else club.matches.all(most))

    follow()
    if len(matches) > most and st.button("Show older matches", width="stretch"):
        st.session_state["matches shown"] = most + 2 * MATCHES_AT_ONCE
        st.rerun()


def _matches(visit: Visit, matches: list[ClubMatch]) -> None:
    paused = {upload.id for upload in visit.club.uploads.arriving() if upload.is_paused}
    if tapped := tiles("matches", [match_tile(match, paused) for match in matches], "grid"):
        go(match=tapped)


def _reel(visit: Visit, reel: Reel) -> Tile:
    match = visit.club.matches.find(reel.match_ids[0]) if len(reel.match_ids) == 1 else None
    if match:
        return reel_tile(reel, match.name, day_words(match))
    return reel_tile(reel, "The season", f"{len(reel.match_ids)} matches")
