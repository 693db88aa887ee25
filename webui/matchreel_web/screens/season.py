"""A reel of several matches, which the member chooses."""

from dataclasses import replace

import streamlit as st

from matchreel.sports import DEFAULT_SPORT, all_sports, sport_named
from matchreel_web.screens import request_form
from matchreel_web.screens.covers import match_tile, show_versions
from matchreel_web.screens.problems import show_gone
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import say, tiles

MOST_OFFERED, AFTER_A_BREAK = 80, 10
"""Just after a break the season has one match, so the last few are chosen instead."""


def show(visit: Visit, name: str) -> None:
    club, sport = visit.club, sport_named(name or DEFAULT_SPORT)
    matches = [match for match in club.matches.of_sport(sport, MOST_OFFERED) if match.has_video]
    if not matches:
        show_gone()
        return
    ids, season = [match.id for match in matches], club.matches.season(sport)
    usual = set(season if len(season) > 1 else ids[:AFTER_A_BREAK])
    chosen: set[int] = st.session_state.setdefault(f"season of {sport.name}", usual)
    if tapped := st.session_state.get("matches", {}).get("tap"):
        chosen ^= {tapped}
    oldest_first = sorted((m for m in matches if m.id in chosen), key=lambda m: (m.day, m.id))

    top("Season reel", f"The best of {len(oldest_first)} of {len(matches)} matches", {})
    reels = [reel for reel in club.reels.listed(visit.member, None) if reel.sport == sport]
    show_versions(visit, "Season reels", reels)
    request_form.show(visit, [match.id for match in oldest_first], sport, season=True)
    say("Tap a match to put it in or leave it out", "section")
    tiles("matches", [replace(match_tile(m), chosen=m.id in chosen) for m in matches], "grid")
    for other in (s for s in all_sports() if s != sport and len(club.matches.of_sport(s, 2)) > 1):
        if st.button(f"The {other.label} season", width="stretch"):
            go(season=other.name)
