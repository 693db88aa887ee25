"""Joins the notes that tell of one event: a file sent twice, or six parents cheering one goal."""

from collections.abc import Sequence
from dataclasses import replace

from engine.domain.match import Sport
from engine.domain.note import Note, is_called

CHEERING_SECONDS = 150
"""In a chat, messages about an event go on for this long. A goal and its kick-off take a minute."""


def without_repeats(notes: Sequence[Note], sport: Sport) -> list[Note]:
    """Two shots may share a minute, so notes that give one count as often as they are written."""
    kept: list[Note] = []
    for note in sorted(notes, key=lambda note: note.when.seconds):
        first = next((other for other in reversed(kept) if _repeats(note, other, sport)), None)
        if first is None:
            kept.append(note)
            continue
        kept[kept.index(first)] = replace(
            first,
            people=tuple(dict.fromkeys(first.people + note.people)),
            origin=first.origin or note.origin,
            team=first.team or note.team,
        )
    return kept


def _repeats(note: Note, first: Note, sport: Sport) -> bool:
    kind = next((kind for kind in sport.kinds if kind.name == note.kind), None)
    if kind is None or note.kind != first.kind or note.when.form != first.when.form:
        return False
    rivals = note.team and first.team and note.team != first.team
    others = (
        note.people
        and first.people
        and not any(is_called(a, b) or is_called(b, a) for a in note.people for b in first.people)
    )
    if rivals or others:
        return False
    if note.when.form == "day":
        return note.when.seconds - first.when.seconds <= CHEERING_SECONDS / (
            1 if kind.scores else 3
        )
    return kind.scores and note.when == first.when
