"""The panel with a reel's cut list, the plays that it left out, and the timeline of both."""

import streamlit as st

from matchreel.club.revision import Revision
from matchreel.domain import limits, timecode
from matchreel.domain.match import Match
from matchreel.domain.play import Play
from matchreel_web.screens import finish
from matchreel_web.visit import Visit, go, refusals
from matchreel_web.widgets import Row, Tap, rows, say, scripted

DROP, KEEP = "Drop", "Keep"
HINT = "Tap a play to watch it, trim it or say what it is."


def show(visit: Visit, revision: Revision) -> None:
    # Taps are dealt with first, so that one pass draws the list that they make.
    with st.container(), refusals():
        for key in ("timeline", "clips", "others"):
            if tap := st.session_state.get(key, {}).get("tap"):
                _act(revision, Tap(**tap))
    match, cut_list, clips = revision.made.match, revision.made.cut_list, revision.clips

    changed = revision.changed
    hint = "The video above does not have these changes yet." if changed else HINT
    say(hint, "faint")
    _timeline(revision)
    count = "1 clip" if len(clips) == 1 else f"{len(clips)} clips"
    say(f"In the reel: {count}, {timecode.length(round(cut_list.seconds))}", "section")
    taken = [
        _row(match, clip.play, f"{number}. ", clip.seconds, clip.reason, DROP)
        for number, clip in enumerate(cut_list.clips, 1)
    ]
    rows("clips", taken, at_once=20)
    with st.container():
        told = revision.reel.outcome.warnings if revision.reel.outcome else ()
        for warning in (warning for warning in cut_list.warnings if warning not in told):
            say(warning, "note")
    if st.button("Add a moment that I missed", icon=":material/add:", width="stretch"):
        go(reel=revision.reel.id, watch="")

    left_out = sorted((p for p in match.plays if p.moment not in clips), key=lambda p: -p.worth)
    with st.container():
        if left_out:
            say("Left out, best first", "section")
            listed = [
                _row(match, p, "", p.seconds, revision.why_left_out(p), KEEP) for p in left_out
            ]
            rows("others", listed, at_once=3)
    finish.show(revision)
    _sentence(visit, revision)
    if changed:
        _remake(visit, revision)


def _act(revision: Revision, tap: Tap) -> None:
    if tap.action == "open":
        go(reel=revision.reel.id, play=float(tap.id))
    if play := revision.play_at(tap.id):
        revision.pick(play, keep=tap.action == KEEP)


def _timeline(revision: Revision) -> None:
    match, clips = revision.made.match, revision.clips
    plays = [
        {
            "id": play.moment,
            "start": play.start,
            "end": play.end,
            "notable": play.kind.worth > 1,
            "scores": play.kind.scores,
            "taken": play.moment in clips,
        }
        for play in match.plays
    ]
    scoring = next((play.kind.label for play in match.plays if play.kind.scores), None)
    seconds = match.footage.seconds
    scripted("timeline", "timeline", "tap", plays=plays, seconds=seconds, scoring=scoring)


def _row(match: Match, play: Play, number: str, seconds: float, reason: str, action: str) -> Row:
    part, second = match.footage.locate(play.moment)
    detail = " \u00b7 ".join(filter(None, (play.minute, f"{seconds:.0f} s", reason)))
    still = f"/videos/{part.fingerprint}/{int(second)}.jpg"
    return Row(play.moment, number + play.description, detail, still, action=action)


def _sentence(visit: Visit, revision: Revision) -> None:
    with st.container():
        for remark in st.session_state.pop("remarks", []):
            say(remark, "note")
    with st.form("change", border=False):
        typed = st.text_input(
            "Or say what to change",
            placeholder="longer, vertical, no captions",
            key=f"change-{revision.reel.id}-{len(revision.steps)}",  # refused words stay in it
            max_chars=limits.REQUEST_CHARACTERS,
        )
        if st.form_submit_button("Change it", width="stretch"):
            with refusals():
                if plan := revision.hear(typed):
                    visit.order(plan)
                st.session_state["remarks"] = revision.remarks
                st.rerun()


def _remake(visit: Visit, revision: Revision) -> None:
    with st.container(key="remake", horizontal=True):
        if revision.steps and st.button("Undo", icon=":material/undo:"):
            revision.undo()
            st.rerun()
        if st.button("Make the new reel", type="primary", width="stretch"):
            visit.order(revision.plan())
