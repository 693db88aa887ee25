"""Puts the match notes among the plays. Each confirms the play at its moment, or becomes one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from matchreel.domain.errors import WhichTeamError
from matchreel.domain.match import HIGHLIGHT, Match, Sport
from matchreel.domain.note import Note
from matchreel.domain.play import Play
from matchreel.domain.request import Request, team_meant
from matchreel.editing.marks import (
    ADDED_CORE,
    ADDED_SPAN,
    added_play,
    owning_team,
    play_title,
    with_moment,
)
from matchreel.notes.alignment.moments import Alignment, PlacedNote, align
from matchreel.notes.repeats import without_repeats
from matchreel.notes.report import note_words, when_words

SAME_SECONDS = 5.0
"""A play whose moment is this close to a note's is the one that the note is about."""
LEAD_SECONDS, TAIL_SECONDS = 4.0, 2.5
"""The least of a clip that comes before the earliest guess at its moment, and after the latest."""
LISTED = 3


def apply_notes(match: Match, notes: Sequence[Note], request: Request, sport: Sport) -> Match:
    """The match with a play for each note that is in the video, and warnings about the rest."""
    if not notes:
        return match
    alignment = align(match, without_repeats(notes, sport), sport)
    plays = list(match.plays)
    for placed in alignment.placed:
        close = [p for p in plays if abs(p.moment - placed.moment) <= SAME_SECONDS]
        holder = [p for p in plays if p.noted and p.core[0] <= placed.moment < p.core[1]]
        if taken := next((play for play in (*close, *holder) if play.noted), None):
            plays[plays.index(taken)] = _sharing(taken, placed.note)
        else:
            new = _play(match, placed, plays, request, sport)
            if not sport.stop_start:
                plays = [play for play in plays if (play.start, play.end) != (new.start, new.end)]
            plays = with_moment(plays, _clear_of(new, plays, match), match, sport)
    for placed in sorted(alignment.runners_up, key=lambda placed: -placed.sureness):
        free = not any(p.holds(placed.moment) and (p.noted or p.kind.scores) for p in plays)
        if free and placed.note.kind in match.cues and not sport.kind(placed.note.kind).scores:
            new = _perhaps(_play(match, placed, plays, request, sport), placed.sureness)
            plays = with_moment(plays, _clear_of(new, plays, match), match, sport)
    if alignment.second_half and len(match.periods) == 1:
        plays = [replace(play, period=2) for play in plays]
        match = replace(match, periods=(replace(match.periods[0], number=2),))
    return replace(
        match, plays=tuple(plays), warnings=(*match.warnings, *_warnings(alignment, sport))
    )


def with_names(match: Match) -> Match:
    """The match with its people's names in its plays' descriptions."""
    plays = (
        replace(p, description=f"{p.description}: {', '.join(p.people)}") if p.people else p
        for p in match.plays
    )
    return replace(match, plays=tuple(plays))


def _play(
    match: Match, placed: PlacedNote, plays: list[Play], request: Request, sport: Sport
) -> Play:
    note, kind = placed.note, sport.kind(placed.note.kind)
    there = next((play for play in plays if play.holds(placed.moment)), None)
    play = added_play(match, placed.moment, kind, there, sport)
    first, last = match.footage.span_at(placed.moment)
    core = (
        max(first, min(play.core[0], placed.doubt[0] - LEAD_SECONDS)),
        min(last, max(play.core[1], placed.doubt[1] + TAIL_SECONDS)),
    )
    start = max(first, core[0] + ADDED_SPAN[0] - ADDED_CORE[0])
    end = min(last, core[1] + ADDED_SPAN[1] - ADDED_CORE[1])
    same = there and there.kind == kind and abs(there.moment - placed.moment) <= SAME_SECONDS
    if there and same:  # its ends were chosen with more care than these
        core, start, end = there.core, there.start, there.end

    unowned = kind.told and not kind.against  # a card is not for the team that has the ball
    team = owning_team(there, kind, match) if there and not unowned else None
    if note.team and match.teams:
        with suppress(WhichTeamError):
            team = team_meant(note.team, request, match.teams).name
    origin = note.origin or (there.origin if there and same else None)
    source = f" from a {sport.kind(origin).label}" if origin and sport.kind(origin).opens else ""
    what = "A moment" if kind == HIGHLIGHT else play_title(kind.label, team)
    # The caption agrees with the notes, where they count as the caption does.
    same_count = note.when.form == "minute" and note.when.half != 2
    return replace(
        play,
        start=start,
        end=end,
        core=core,
        team=team,
        origin=origin,
        description=f"{what}{source}, from the notes",
        minute=when_words(note.when) if same_count else play.minute,
        timed=same_count or play.timed,
        vague=max(abs(edge - placed.moment) for edge in placed.doubt),
        noted=True,
        people=note.people,
    )


def _perhaps(play: Play, sureness: float) -> Play:
    what = f"Or this may be the noted {play.label}"
    return replace(play, description=what, confidence=sureness, interest=sureness)


def _clear_of(new: Play, plays: Sequence[Play], match: Match) -> Play:
    """A noted play never gives way, and no play runs into a replay."""
    for start, end in (*(play.core for play in plays if play.noted), *match.replays):
        if end <= new.moment:
            new = new.cut_to(max(new.start, end), new.end)
        elif start > new.moment:
            new = new.cut_to(new.start, min(new.end, start))
    return new


def _sharing(play: Play, note: Note) -> Play:
    """One clip for two notes, such as a corner and the shot from it."""
    origin = play.origin or (note.kind if note.kind != play.kind.name else note.origin)
    return replace(play, origin=origin, people=tuple(dict.fromkeys(play.people + note.people)))


def _warnings(alignment: Alignment, sport: Sport) -> Iterator[str]:
    yield from alignment.warnings
    if alignment.unset:
        yield (
            "The notes give times of day, and I cannot tell what time the video shows, so add a "
            f'note such as "{sport.start_name} 2:30 pm".'
        )
    if outside := alignment.outside:
        listed = "; ".join(note_words(replace(n, people=()), sport) for n in outside[:LISTED])
        more = f"; and {len(outside) - LISTED} more" if len(outside) > LISTED else ""
        yield f"Noted, but not in this video: {listed}{more}."
