"""The editor: a reel's clips, the plays that it left out, and the timeline of both."""

import streamlit as st

from matchreel.club.revision import Revision
from matchreel.domain import limits, timecode
from matchreel.domain.play import Play
from matchreel_web.feedback import acting, changing
from matchreel_web.screens import doubts, finish
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import Row, Tap, bar, rows, say, scripted, still_url, tap_on

DROP, KEEP, CONFIRM = "Drop", "Keep", "Confirm"
MOST_LEFT_OUT = 60
"""The timeline reaches the others."""


def show(visit: Visit, revision: Revision) -> None:
    for tap in filter(None, map(tap_on, ("timeline", "clips", "others"))):
        with changing(revision):
            _act(revision, tap)
    cut_list, reel = revision.made.cut_list, revision.reel
    count = "1 clip" if len(cut_list.clips) == 1 else f"{len(cut_list.clips)} clips"
    seconds = cut_list.seconds if revision.steps or not reel.outcome else reel.outcome.seconds
    top("Edit the reel", f"{count}, {timecode.length(round(seconds))}", {"reel": reel.id})
    with st.container():
        doubts.show(revision)
    _timeline(revision)
    taken = [
        _row(revision, clip.play, clip.seconds, str(number))
        for number, clip in enumerate(cut_list.clips, 1)
    ]
    rows("clips", taken, at_once=20)
    with st.container():
        told = reel.outcome.warnings if reel.outcome else ()
        for warning in (warning for warning in cut_list.warnings if warning not in told):
            say(warning, "note")
    with st.container(horizontal=True, wrap=False):
        if st.button("Add a moment", icon=":material/add:", width="stretch"):
            go(reel=reel.id, watch="")
        fit = f"Fit to {timecode.length(revision.made.draft.request.seconds)}"
        if revision.is_off_length and st.button(fit, icon=":material/compress:", width="stretch"):
            with changing(revision):
                revision.fit()
                st.rerun()
    with st.container():
        if left_out := revision.left_out:
            say("Left out", "section")
            left_out.sort(key=lambda play: not revision.was_dropped(play))
            listed = [_row(revision, play, play.seconds) for play in left_out[:MOST_LEFT_OUT]]
            rows("others", listed, at_once=3)
    finish.show(revision)
    _sentence(visit, revision)
    _remake(visit, revision)


def _act(revision: Revision, tap: Tap) -> None:
    if tap.action == "open":
        go(reel=revision.reel.id, play=float(tap.id))
    if (play := revision.play_at(tap.id)) and tap.action != CONFIRM:
        revision.pick(play, keep=tap.action == KEEP)
    elif play and play.confidence < 1:
        revision.relabel(play, play.kind.name, play.team)


def _timeline(revision: Revision) -> None:
    match, clips = revision.made.match, revision.made.cut_list.clips
    numbered = [(clip.play, number) for number, clip in enumerate(clips, 1)]
    plays = [
        (play.moment, play.start, play.end, number, play.kind.worth > 1, play.kind.scores)
        for play, number in (*((play, 0) for play in revision.left_out), *numbered)
    ]
    scoring = next((play.kind.label for play in match.plays if play.kind.scores), None)
    seconds = match.footage.seconds
    scripted("timeline", "timeline", "tap", plays=plays, seconds=seconds, scoring=scoring)


def _row(revision: Revision, play: Play, seconds: float, number: str = "") -> Row:
    part, second = revision.made.match.footage.locate(play.moment)
    dropped = "dropped" * (not number and revision.was_dropped(play))
    words = play.minute, f"{seconds:.0f} s", ", ".join(play.people), dropped
    unsure = bool(number and play.kind.scores and play.confidence < 1)
    return Row(
        play.moment,
        play.description,
        " \u00b7 ".join(filter(None, words)),
        still_url(part.fingerprint, second),
        actions=(*[CONFIRM] * unsure, DROP if number else KEEP),
        badge=number,
    )


def _sentence(visit: Visit, revision: Revision) -> None:
    with st.form("change", border=False):
        typed = st.text_input(
            "Or say what to change",
            placeholder="longer, vertical, no captions",
            key=f"change-{revision.reel.id}-{len(revision.steps)}",  # refused words stay in it
            max_chars=limits.REQUEST_CHARACTERS,
        )
        if st.form_submit_button("Change it", width="stretch"):
            with changing(revision):
                if plan := revision.hear(typed):
                    visit.order(plan)
                st.rerun()


def _remake(visit: Visit, revision: Revision) -> None:
    unchanged = not revision.steps
    with bar(), acting():
        if st.button("Undo", icon=":material/undo:", disabled=unchanged) and not unchanged:
            with changing(revision):
                revision.undo()
                st.rerun()
        if st.button("Done" if unchanged else "Make the new reel", type="primary", width="stretch"):
            if unchanged:
                go(reel=revision.reel.id)
            visit.order(revision.plan())
