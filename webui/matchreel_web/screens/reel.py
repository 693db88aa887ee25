"""One reel: on its way, failed, waiting for an answer, or ready to watch, share and change."""

import streamlit as st

from matchreel.club.values import Reel
from matchreel_web.screens import doubts, play, progress, review, sharing
from matchreel_web.screens.problems import show_gone, show_problems
from matchreel_web.visit import Visit, back, go, refusals
from matchreel_web.widgets import confirmed, picture, say, scripted


def show(visit: Visit, place: dict[str, str]) -> None:
    club, member = visit.club, visit.member
    reel = club.reels.find(place["reel"]) if place["reel"].isprintable() else None
    if reel is None:
        show_gone()
        return
    if reel.playable and place.keys() & {"play", "watch"}:
        revision = club.revise(member, reel)
        if "watch" in place:
            play.show_whole_match(visit, revision)
            return
        plays = {str(float(play.moment)): play for play in revision.made.match.plays}
        if place["play"] in plays:
            play.show(visit, revision, plays[place["play"]])
            return

    match = club.matches.get(reel.match_ids[0]) if len(reel.match_ids) == 1 else None
    parent = {"match": match.id} if match else {"season": reel.sport.name}
    back("This match" if match else "The season", **parent)
    say(match.title if match else "The season", "title")
    say(f"Asked for: {reel.asked}", "faint")
    mine, videos = member.answers_for(reel.job.member_id), match.videos if match else ()
    with st.container():
        show_problems(visit, () if reel.playable else videos)
        if reel.job.problem and not any(video.job.problem for video in videos):
            say(reel.job.problem, "problem")
            if st.button("Try again", width="stretch"):
                club.jobs.retry(member, reel.job.id)
                st.rerun()
    if reel.job.unfinished:
        progress.show(visit, match, reel.job)
        if mine and st.button("Cancel this reel", width="stretch"):
            club.reels.delete(member, reel.id)
            go(**({"reel": reel.order.revises} if reel.order.revises else parent))
    elif reel.job.failed:
        if mine and st.button("Ask for another", type="primary", width="stretch"):
            club.reels.delete(member, reel.id)
            go(**parent)
    elif reel.asks_team:
        _question(visit, reel)
    else:
        _ready(visit, reel)
        if mine and confirmed("Delete this reel", "Its links stop working. The match stays."):
            club.reels.delete(member, reel.id)
            go(**parent)


def _question(visit: Visit, reel: Reel) -> None:
    assert reel.outcome
    say("Which team is yours?", "section")
    picture(f"/reels/{reel.id}/picture.jpg", "Players of each team")
    for colour in reel.outcome.teams:
        if st.button(f"We're in {colour}", type="primary", width="stretch"):
            visit.order(visit.club.reels.plan_for_team(reel, colour))


def _ready(visit: Visit, reel: Reel) -> None:
    assert reel.outcome
    if reel.video.exists():
        width, height = reel.outcome.size_wh
        files = {"url": f"/reels/{reel.id}/reel.mp4", "poster": f"/reels/{reel.id}/poster.jpg"}
        saved = {"name": reel.file_name, "bytes": reel.video.stat().st_size}
        scripted("reel", "player", None, width=width, height=height, **files, **saved)
    with st.container():
        for warning in reel.outcome.warnings:
            say(warning, "note")
        if (sport := reel.likelier_sport) and st.button(
            f"Switch to {sport.label}", width="stretch"
        ):
            visit.order(visit.club.switch_sport(visit.member, reel, sport))
    if reel.outcome.squeezed or not reel.video.exists():
        missing = "This reel's file is missing from the club's computer."
        say("This copy was made smaller for Telegram." if reel.video.exists() else missing, "faint")
        if st.button("Make it in full quality", type="primary", width="stretch"):
            visit.order(visit.club.reels.plan_again(reel))
    with st.container():
        sharing.show(visit, reel)
    with st.container(), refusals():
        revision = visit.club.revise(visit.member, reel)
        with st.container():
            doubts.show(revision)
        say("Change it", "section")
        review.show(visit, revision)
    sharing.show_exports(reel)
