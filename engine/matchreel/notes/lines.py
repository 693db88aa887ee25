"""Reads one entry: its time, its event and its people."""

import re
from dataclasses import replace

from matchreel.domain.match import HIGHLIGHT, Sport
from matchreel.domain.note import Note
from matchreel.notes.events import Event, event_in
from matchreel.notes.halves import anchor_in, is_break
from matchreel.notes.names import Names, team_in_note, tidy_name
from matchreel.notes.sheet import BREAK, NO_EVENT, NO_TIME, Entry, Line
from matchreel.notes.times import take_time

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


def read_line(entry: Entry, names: Names, sport: Sport, heading: str | None) -> Line:
    """`heading` is the kind that a bare name and minute stand for, as under "Goals"."""
    shown = ", ".join(filter(None, (entry.kind, *entry.people, entry.text))) or entry.team
    if entry.why_not:
        return Line(shown, why_not=entry.why_not)
    chatted = entry.when is not None and entry.when.form == "day" and not entry.kind
    when, written, text = entry.when, None, entry.text
    if when is None or chatted:
        sent = re.match(SENDER, text)
        text = text[sent.end() :] if sent and not event_in(sent[0], sport)[0] else text
        written, text = take_time(text, bare=when is None)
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
    team = team_in_note(entry.team or text, people)
    own = re.search(r"\bown goal|\bo\.?g\b", told, re.IGNORECASE)  # it is for nobody's reel
    note = Note(when, kind, origin, () if own else people, team)
    return Line(shown, _with_its_score(note, told, sport) if sport.kind(kind).scores else note)


def _is_only(people: tuple[str, ...], text: str) -> bool:
    rest = re.sub("|".join([*map(re.escape, people), r"\band\b|\(\w+\)"]), "", text, flags=re.I)
    return not any(map(str.isalpha, rest))


def _typed_event(kind: str, text: str, sport: Sport) -> Event | None:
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
