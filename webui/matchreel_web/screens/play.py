"""The screens that play the match itself: one play to trim, frame or label, or a moment to add."""

from typing import Any

import streamlit as st

from matchreel.club.revision import Revision
from matchreel.domain.play import Play
from matchreel_web.feedback import changing, danger_button
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import as_label, scripted


def show(visit: Visit, revision: Revision, play: Play) -> None:
    editor = {"reel": revision.reel.id, "edit": ""}
    clip, footage = revision.clips.get(play.moment), revision.made.match.footage
    where = f"Clip {list(revision.clips).index(play.moment) + 1}" if clip else "Left out"
    top(play.description, " \u00b7 ".join(filter(None, (where, play.minute))), editor)

    part, second = footage.locate(play.moment)
    offset = play.moment - second
    start, end = (clip.start, clip.end) if clip else (play.start - offset, play.end - offset)
    choice = scripted(
        "trimmer",
        "trimmer",
        "choose",
        id=play.moment,
        parts=[{"video": part.fingerprint, "start": 0, "seconds": part.seconds}],
        stretchSeconds=visit.club.pictures.stretch_seconds,
        start=start,
        end=end,
        moment=second,
        kept=bool(clip),
        aim=clip.aim if clip else None,
        frame=revision.frame_of(play),
        size=part.size_wh,
    )
    with changing(revision):
        if choice and (point := choice.get("spotlight")):
            revision.spotlight(play, float(choice["second"]), (float(point[0]), float(point[1])))
        elif choice:
            _choose(revision, play, choice)
            go(**editor)
        _tags(revision, play)
        if _relabelled(revision, play):
            st.rerun()
        if revision.may_remove(play) and danger_button("Remove this added moment", "moment"):
            revision.remove(play)
            go(**editor)


def _choose(revision: Revision, play: Play, choice: dict[str, Any]) -> None:
    if choice["changed"]:
        aim = (float(choice["aim"][0]), float(choice["aim"][1])) if choice["aim"] else None
        revision.adjust(play, float(choice["start"]), float(choice["end"]), aim)
    else:
        revision.pick(play, keep=bool(choice["keep"]))


def _tags(revision: Revision, play: Play) -> None:
    names = list(
        dict.fromkeys([*(child.name for child in revision.made.match.roster), *play.people])
    )
    if not names:
        return
    key, now = f"tags-{play.moment}-{sorted(play.people)}", list(play.people)
    chosen = st.pills(
        "Who is it?", names, selection_mode="multi", default=now, format_func=as_label, key=key
    )
    for name in set(chosen) ^ set(now):
        revision.tag(play, name, on=name in chosen)
        st.rerun()


def _relabelled(revision: Revision, play: Play) -> bool:
    labels = {kind.name: kind.label.capitalize() for kind in revision.reel.sport.kinds}
    teams = [] if revision.editor.is_season else [team.name for team in revision.made.match.teams]
    with st.container():
        confirm = f"Confirm the {play.kind.label}"
        unsure = play.kind.scores and play.confidence < 1
        if unsure and st.button(confirm, icon=":material/check:", width="stretch"):
            revision.relabel(play, play.kind.name, play.team)
            return True
    with st.expander("Say what it really is"), st.form("label", border=False):
        now, team = play.kind.name if play.kind.name in labels else None, None
        kind = st.pills(
            "What is it?", list(labels), default=now, format_func=labels.__getitem__, required=True
        )
        if teams:
            team = st.pills(
                "For whom?", teams, default=play.team, format_func=str.capitalize, required=True
            )
        if st.form_submit_button("Save the label", width="stretch") and kind:
            revision.relabel(play, kind, team)
            return True
    return False


def show_whole_match(visit: Visit, revision: Revision) -> None:
    footage, editor = revision.made.match.footage, {"reel": revision.reel.id, "edit": ""}
    top("Add a moment", "Stop as it happens. I add the build-up.", editor)
    parts = [
        {"video": part.fingerprint, "start": start, "seconds": part.seconds}
        for part, start in zip(footage.parts, footage.starts, strict=True)
    ]
    added = scripted(
        "watch", "watch", "add", parts=parts, stretchSeconds=visit.club.pictures.stretch_seconds
    )
    labels = {k.name: k.label.capitalize() for k in revision.reel.sport.kinds if k.worth > 1}
    kind = st.pills("What is it? You can leave this.", list(labels), format_func=labels.__getitem__)
    if added:
        with changing(revision):
            time = max(0.0, float(added["time"]))
            revision.add(min(time, footage.span_at(time)[1] - 0.1), kind)
            go(**editor)
