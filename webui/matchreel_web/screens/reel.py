"""One reel: on its way, failed, waiting for an answer, or ready to watch and pass on."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest

import streamlit as st

from matchreel.club.values import ClubMatch, Reel
from matchreel.domain.errors import MatchreelError
from matchreel_web.feedback import acting, confirm, danger_button, refusals, toast
from matchreel_web.screens import consent, editor, play, progress, sharing
from matchreel_web.screens.covers import show_versions
from matchreel_web.screens.problems import retry_button, show_gone, show_problems
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import Row, bar, picture, rows, say, scripted, still_url

Place = Mapping[str, object]


def show(visit: Visit, place: dict[str, str]) -> None:
    club = visit.club
    visit.arrive_at_reel()
    reel = club.reels.find(place["reel"]) if place["reel"].isprintable() else None
    if reel is None:
        show_gone()
        return
    if not club.reels.may_watch(reel):
        top("This reel has been taken down", "The coach decides what happens next.", {})
        return
    if reel.playable and place.keys() & {"edit", "play", "watch"}:
        _edit(visit, reel, place)
        return

    match = club.matches.get(reel.match_ids[0]) if len(reel.match_ids) == 1 else None
    parent: Place = {"match": match.id} if match else {"season": reel.sport.name}
    top(
        (match.name or "A new match") if match else "The season", f"Asked for: {reel.asked}", parent
    )
    if reel.playable:
        _ready(visit, reel, match, parent)
    elif reel.asks_team:
        _question(visit, reel)
    else:
        _unmade(visit, reel, match, parent)


def _edit(visit: Visit, reel: Reel, place: dict[str, str]) -> None:
    try:
        revision = visit.club.revise(visit.member, reel)
    except MatchreelError as refusal:
        toast(str(refusal), problem=True)
        go(reel=reel.id)
    if "watch" in place:
        play.show_whole_match(visit, revision)
    elif found := revision.play_at(float(place.get("play", "nan"))):
        play.show(visit, revision, found)
    else:
        editor.show(visit, revision)


def _unmade(visit: Visit, reel: Reel, match: ClubMatch | None, parent: Place) -> None:
    videos = match.videos if match else ()
    with st.container():
        show_problems(visit, videos)
        if reel.job.problem and not any(video.job.problem for video in videos):
            say(reel.job.problem, "problem")
            retry_button(visit, reel.job)
    if reel.job.unfinished:
        progress.show(visit, match, reel.job)
    if not visit.club.reels.may_delete(visit.member, reel):
        return
    if reel.job.unfinished:
        leaves = st.button("Cancel this reel", type="tertiary", width="stretch")
    else:
        leaves = bar().button("Ask for another", type="primary", width="stretch")
    if leaves:
        visit.club.reels.delete(visit.member, reel.id)
        toast("Cancelled" if reel.job.unfinished else "Cleared the failed reel")
        go(**({"reel": reel.order.revises, "edit": ""} if reel.order.revises else parent))


def _question(visit: Visit, reel: Reel) -> None:
    assert reel.outcome
    say("Which team is yours?", "section")
    picture(f"/reels/{reel.id}/picture.jpg", "Players of each team")
    with bar(), acting():
        for colour in reel.outcome.teams:
            if st.button(f"We're in {colour}", type="primary", width="stretch"):
                visit.order(visit.club.reels.plan_for_team(reel, colour))


def _ready(visit: Visit, reel: Reel, match: ClubMatch | None, parent: Place) -> None:
    assert reel.outcome
    reels, url = visit.club.reels, f"/reels/{reel.id}/reel.mp4"
    with st.container():
        if reel.video.exists():
            (width, height), poster = reel.outcome.size_wh, f"/reels/{reel.id}/poster.jpg"
            scripted("player", "player", None, url=url, poster=poster, width=width, height=height)
    with bar():
        if st.button("Edit", icon=":material/content_cut:"):
            go(reel=reel.id, edit="")
        with acting():
            if st.button("Link", icon=":material/link:"):
                sharing.show_share(visit, reel)
        if reel.video.exists() and reel.may_pass_on:
            saved = {"name": reel.file_name, "bytes": reel.video.stat().st_size}
            scripted("send", "send", None, url=url, **saved)
    say(" \u00b7 ".join(filter(None, (f"Version of {reel.version}", reel.order.change))), "faint")
    with st.container(), acting():
        consent.show_standing(visit, reel)
        _offers(visit, reel)
    say("In this reel", "section")
    rows("shown", _clips(reel), at_once=20)
    others = [r for r in reels.listed(visit.member, match.id if match else None) if r.id != reel.id]
    show_versions(visit, "Other versions", others)
    sharing.show_exports(reel)
    consent.offer_for_reel(visit, reel, match.title if match else "the season")
    if reels.may_delete(visit.member, reel) and danger_button("Delete this reel", "reel"):

        def delete() -> None:
            reels.delete(visit.member, reel.id)
            go(**parent)

        question = "Delete this reel? Its links stop working. The match stays."
        confirm(question, "Delete", delete, "Deleted the reel")


def _offers(visit: Visit, reel: Reel) -> None:
    """What is wrong with the reel, each with the way to put it right."""
    assert reel.outcome
    reels, outdated = visit.club.reels, False
    with refusals():
        outdated = reels.is_outdated(reel)
    if outdated:
        say("The match's labels, notes or details have changed since this was made.", "note")
        if st.button("Make a new version", icon=":material/refresh:", width="stretch"):
            visit.order(reels.plan_update(reel))
    for warning in reel.outcome.warnings:
        say(warning, "note")
    if (sport := reel.likelier_sport) and st.button(f"Switch to {sport.label}", width="stretch"):
        visit.order(visit.club.switch_sport(visit.member, reel, sport))
    if (kind := reel.sport.scoring_kind) and (count := reel.outcome.doubts) and not outdated:
        label = f"Check {count} doubtful {kind.plural if count > 1 else kind.label}"
        if st.button(label, icon=":material/help:", width="stretch"):
            go(reel=reel.id, edit="")
    if reel.outcome.squeezed or not reel.video.exists():
        missing = "This reel's file is missing from the club's computer."
        say("This copy was made smaller for Telegram." if reel.video.exists() else missing, "note")
        if st.button("Make it in full quality", width="stretch"):
            visit.order(reels.plan_again(reel))


def _clips(reel: Reel) -> list[Row]:
    """From what was stored with the video, so that the list is always the video's."""
    assert reel.outcome
    listed = []
    clips = zip_longest(reel.outcome.lines, reel.draft.clips, reel.clips)
    for number, (line, spot, clip) in enumerate(clips, 1):
        still = still_url(spot.fingerprint, spot.second) if spot else None
        row = Row(number, line, "", still, opens=False)
        if clip:
            detail = " \u00b7 ".join(filter(None, (clip.minute, f"{clip.seconds:.0f} s")))
            row = replace(row, title=clip.description, detail=detail, opens=True, seek=clip.at)
        listed.append(replace(row, badge=str(number)))
    return listed
