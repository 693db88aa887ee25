"""Reads notes: each entry of the match's day for its time, its event and its people."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.domain.match import HIGHLIGHT, NotedEvent, Sport
from matchreel.domain.note import Note, When
from matchreel.notes.days import likely_days
from matchreel.notes.events import event_in
from matchreel.notes.formats import entries_in, split_list
from matchreel.notes.halves import anchor_in, is_break, with_halves
from matchreel.notes.names import NameFinder, team_in_note, tidy_name
from matchreel.notes.sheet import BREAK, NO_EVENT, NO_TIME, Entry, Line, Sheet, check_count
from matchreel.notes.times import take_time

MATCH_DAY_NOTES = 2
"""A day of a chat with this many events had a match."""
HEADING_WORDS = 2
REMARK_WORDS = 10
"""A note up to this long with a minute and no known event is still a moment worth a clip."""
OUTCOME_WORDS = 2
CHATTER = (
    r"\?\W*$|^\W*(?:who|whos|who's|what'?s|did|is|was|how|where|any|has)\b|^\W*$"
    r"|\b(?:last|next) (?:week|year|season|game|match|time)\b|\b(?:yesterday|tomorrow)\b"
)
"""Questions, lone pictures and other days."""
SENDER = r"^[^\d:]{2,40}: (?=\d.* (?-i:[A-Z])\w)"
SCORE = r"(?<![\d:.-])(\d) ?[-:] ?(\d)(?![\d:-])"
PRAISE = (
    r"\b(?:what a|great|good|brilliant|amazing|lovely|nice|super\w*|fantastic|well done|that)\b"
)


def read_notes(
    text: str, sport: Sport, *, filmed: date | None = None, sent: When | None = None
) -> Sheet:
    """What each line of the text says.

    `filmed` picks the day of a long chat. `sent` is when a forwarded message was written.
    """
    days: dict[str, list[Entry]] = {}
    for entry in entries_in(text, sport):
        days.setdefault(entry.day, []).append(entry if entry.when else replace(entry, when=sent))
    undated, best = days.pop("", []), Sheet((), example=sport.note_example)
    for day in likely_days(list(days), filmed) or [""]:
        lines = _read([*undated, *days.get(day, [])], sport)
        sheet = replace(best, lines=lines, day=day if len(days) > 1 else "")
        best = sheet if len(sheet.notes) > len(best.notes) or not best.lines else best
        if len(best.notes) >= MATCH_DAY_NOTES:
            break
    return best


def _read(entries: Sequence[Entry], sport: Sport) -> tuple[Line, ...]:
    check_count(len(entries))
    lines = list(_lines(entries, sport))
    if sum(line.note is not None for line in lines) > limits.NOTES_A_MATCH:
        raise NotesError(f"A match can have {limits.NOTES_A_MATCH} notes at most, so send fewer.")
    return tuple(with_halves(lines) if sport.half_minutes else lines)


def _lines(entries: Sequence[Entry], sport: Sport) -> Iterator[Line]:
    """In "Goals: Mia 23', 31', Zoe 41'", each part has what it lacks from the one before."""
    names = NameFinder.of((entry.text for entry in entries), sport)
    heading: str | None = None
    for entry in entries:
        last: Note | None = None
        for text in [entry.text] if entry.kind else split_list(entry.text, sport):
            implied = last.kind if last else heading
            line = _read_line(replace(entry, text=text), names, sport, implied)
            if last and line.note and line.note.kind == last.kind and not line.note.people:
                unsaid = not event_in(text, sport)[0] or "(" in text
                line = replace(line, note=replace(line.note, people=last.people * unsaid))
            if line.why_not == NO_TIME and len(text.split()) <= HEADING_WORDS:
                heading = (event := event_in(text, sport)[0]) and event[0]
            elif not line.note and not last:
                heading = None
            last = line.note
            yield line


def _read_line(entry: Entry, names: NameFinder, sport: Sport, heading: str | None) -> Line:
    """`heading` is the kind that a bare name and minute stand for, as under "Goals"."""
    shown = ", ".join(filter(None, (entry.kind, *entry.people, entry.text))) or entry.team
    if entry.why_not:
        return Line(shown, why_not=entry.why_not)
    chatted = entry.when is not None and entry.when.form == "day" and not entry.kind
    when, written, text = entry.when, None, entry.text
    if when is None or chatted:
        sent = re.match(SENDER, text)
        text = text[sent.end() :] if sent and not event_in(sent[0], sport)[0] else text
        written, text = take_time(text, bare=when is None, counted=sport.jargon.counted)
        when = written if written and (when is None or written.form != "stopwatch") else when
    told = f"{entry.kind} {text}".strip()
    if chatted and not written and re.search(CHATTER, told, re.IGNORECASE):
        return Line(shown, why_not=NO_EVENT)

    event, text = event_in(text, sport)
    event = (entry.kind and _typed_event(entry.kind, text, sport)) or event
    if anchor := anchor_in(entry, told, written or when, event and event[0]):
        return Line(shown, anchor)
    if is_break(f"{entry.kind} {entry.text}", eventful=bool(event)):
        return Line(shown, why_not=BREAK)
    if when is None:
        return Line(shown, why_not=NO_TIME if event else NO_EVENT)

    people = tuple(map(tidy_name, entry.people)) or names.in_note(text)
    if heading and _is_only(people, text):
        event = heading, event[0] if event and event[0] != heading else None
    # "Pitch 3" and "12 September" have a number too.
    timed = take_time(entry.text, bare=False)[0] or (entry.when and not chatted)
    brief = len(told.split()) <= REMARK_WORDS and not re.search(r"time\b", told)
    if event is None and not (timed and brief and when.form != "day"):
        return Line(shown, why_not=NO_EVENT)
    kind, origin = event or (HIGHLIGHT.name, None)
    if origin and sport.kind(kind).scores and not entry.people:
        people = _scorer_first(people, entry.text, kind, sport)
    team = team_in_note(entry.team or text, people, sport)
    uncredited = re.search(sport.jargon.uncredited, told, re.IGNORECASE)
    note = Note(when, kind, origin, () if uncredited else people, team)
    return Line(shown, _with_its_score(note, told, sport) if sport.kind(kind).scores else note)


def _scorer_first(people: tuple[str, ...], text: str, kind: str, sport: Sport) -> tuple[str, ...]:
    """In "Zoe corner, Ava scores" the goal is Ava's."""
    clauses = re.split(r"[,;]| and | then ", text)
    scoring = [c for c in clauses if (event := event_in(c, sport)[0]) and event[0] == kind]
    return tuple(sorted(people, key=lambda name: not any(name in clause for clause in scoring)))


def _is_only(people: tuple[str, ...], text: str) -> bool:
    rest = re.sub("|".join([*map(re.escape, people), r"\band\b|\(\w+\)"]), "", text, flags=re.I)
    return not any(map(str.isalpha, rest))


def _typed_event(kind: str, text: str, sport: Sport) -> NotedEvent | None:
    """A table's column names the event. Only a word or two beside it, "saved", may qualify it."""
    alone = event_in(kind, sport)[0]
    outcome = len(text.split()) <= OUTCOME_WORDS
    return (alone and outcome and event_in(f"{kind} {text}", sport)[0]) or alone


def _with_its_score(note: Note, told: str, sport: Sport) -> Note:
    score = re.search(SCORE, told)
    without = event_in(re.sub(SCORE, "", told), sport)[0]
    praise = note.when.form == "day" and re.search(PRAISE, told, re.IGNORECASE)
    return replace(
        note,
        tally=int(score[1]) + int(score[2]) if score else None,
        remark=bool(praise) or not without or without[0] != note.kind,
    )
