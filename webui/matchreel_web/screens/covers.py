"""Matches and reels as pictures to tap."""

from collections.abc import Collection, Sequence

import streamlit as st

from matchreel.club.values import ClubMatch, Reel
from matchreel.domain import timecode
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import Tile, say, still_url, tiles


def day_words(match: ClubMatch) -> str:
    return f"{match.day:%a} {match.day.day} {match.day:%b %Y}"


def match_tile(match: ClubMatch, paused: Collection[str] = ()) -> Tile:
    state = next((job.activity for job in match.coming), timecode.position(match.seconds))
    if any(job.id in paused for job in match.coming):
        state = "Upload paused"
    picture = still_url(*match.pictured) if match.pictured else None
    detail = f"{day_words(match)} \u00b7 from {match.sender.name}"
    badge = "Needs you" if match.problem else state
    return Tile(match.id, match.name or "A new match", detail, picture, badge, match.problem)


def reel_tile(reel: Reel, title: str, detail: str) -> Tile:
    if reel.withheld:
        return Tile(reel.id, title, detail, None, "Taken down")
    if reel.playable and reel.outcome:
        length = timecode.position(round(reel.outcome.seconds))
        return Tile(
            reel.id, title, detail, f"/reels/{reel.id}/poster.jpg", f"\u25b6\ufe0e {length}"
        )
    state = "One question first" if reel.asks_team else "On its way\u2026"
    return Tile(
        reel.id, title, detail, None, "Needs you" if reel.job.problem else state, reel.job.problem
    )


def show_versions(visit: Visit, heading: str, reels: Sequence[Reel]) -> None:
    names = {member.id: f" \u00b7 {member.name}" for member in visit.club.members.all()}
    listed = [
        reel_tile(r, r.order.change or r.asked, r.version + names.get(r.job.member_id, ""))
        for r in reels
    ]
    with st.container():
        if listed:
            say(heading, "section")
            if tapped := tiles("reels", listed, "strip"):
                go(reel=tapped)
