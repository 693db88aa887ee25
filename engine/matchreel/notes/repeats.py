"""Joins the notes that tell of one event: six parents cheering one goal, or the score again."""

from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.match import Sport
from matchreel.domain.note import ANCHORS, Note, is_called

CHEERING_SECONDS, PRAISE_SECONDS = 150, 900
"""In a chat, news of a score goes on for this long, and praise of it for this long."""
REPEAT_SECONDS = 60
"""The same for any other event."""


def without_repeats(notes: Sequence[Note], sport: Sport) -> list[Note]:
    """One note for each event. Two shots may share a minute, so such notes are all kept."""
    kept: list[Note] = []
    for note in sorted(notes, key=lambda note: (note.when.half or 0, note.when.seconds)):
        alike = [n for n in kept if (n.kind, n.when.form) == (note.kind, note.when.form)]
        scores = note.kind not in ANCHORS and sport.kind(note.kind).scores
        first = next((n for n in reversed(alike) if _repeats(note, n, scores=scores)), None)
        if first and note.kind not in ANCHORS:
            kept[kept.index(first)] = replace(
                first,
                people=tuple(dict.fromkeys(first.people + note.people)),
                origin=first.origin or note.origin,
                team=first.team or note.team,
                tally=first.tally or note.tally,
            )
        elif not (note.remark and _is_old_news(note, alike)):
            kept.append(note)
    return kept


def _repeats(note: Note, first: Note, *, scores: bool) -> bool:
    rivals = note.team and first.team and note.team != first.team
    later_score = note.tally and first.tally and note.tally != first.tally
    shared = any(is_called(a, b) or is_called(b, a) for a in note.people for b in first.people)
    if rivals or later_score or (note.people and first.people and not shared):
        return False
    if note.when.form != "day":
        return scores and note.when == first.when
    praise = note.remark and note.tally is None
    within = PRAISE_SECONDS if praise else CHEERING_SECONDS if scores else REPEAT_SECONDS
    return note.when.seconds - first.when.seconds <= within


def _is_old_news(note: Note, scores: Sequence[Note]) -> bool:
    """A bare score is news only if it is above the count so far, and in a chat by just one."""
    if note.tally is None:
        return False
    count = 0
    for earlier in scores:
        count = max(count + 1, earlier.tally or 0)
    return note.tally <= count or (note.when.form == "day" and note.tally > count + 1)
