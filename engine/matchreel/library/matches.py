"""The club's matches as they are stored: their titles, their notes and their videos."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, select, true

from matchreel.domain.errors import RequestError, VideoError
from matchreel.domain.heading import Heading
from matchreel.domain.note import ANCHORS, Note
from matchreel.domain.source import Source
from matchreel.library.database import Library
from matchreel.library.tables import (
    FIRST_TEAM,
    UNFINISHED,
    ChildRow,
    MarkRow,
    MatchRow,
    NoteRow,
    State,
    VideoRow,
)
from matchreel.library.taps import tapped_notes
from matchreel.library.videos import missing_words, stored_source
from matchreel.sports import sport_named
from matchreel.video.parts import arrange_parts

NOTE = TypeAdapter(Note)
SEASON_DAYS, OFF_SEASON_DAYS = 365, 60
"""A season reaches back a year at most, and ends at the last long gap between matches."""


@dataclass(frozen=True)
class Recording:
    """One match's videos and notes, ready to be cut."""

    parts: tuple[Source, ...]
    notes: tuple[Note, ...] = ()
    title: str = ""
    heading: Heading = field(default_factory=Heading)
    team_id: int | None = None

    @property
    def label(self) -> str:
        """By the day on which it was filmed and its teams, as far as those are known."""
        day = self.heading.day or self.parts[0].recorded_on
        words = f"{day.day} {day:%b}" if day else "", self.heading.text
        return ", ".join(filter(None, words)) or self.title


def heading_of(match: MatchRow) -> Heading:
    return Heading(match.home_team, match.away_team, match.score, match.played_on)


def day_of(match: MatchRow) -> date:
    """On which it was filmed, or else sent. Nothing is filmed after it is sent."""
    sent = date.fromtimestamp(match.added_at)
    return match.played_on or min([sent, *(v.filmed_on for v in match.videos if v.filmed_on)])


def name_of(match: MatchRow) -> str:
    return heading_of(match).text or (Path(match.videos[0].name).stem if match.videos else "")


def title_of(match: MatchRow) -> str:
    day = day_of(match)
    return f"{day.day} {day:%b}, {name_of(match)}".rstrip(", ")


def season_ids(library: Library, sport: str, team_id: int | None = None) -> list[int]:
    """The ids of this season's matches, the oldest first."""
    newest = select(MatchRow.id, MatchRow.added_at).filter_by(sport=sport)
    newest = newest.filter_by(team_id=team_id) if team_id else newest
    season, later = list[int](), None
    with library.session() as session:
        for match_id, at in session.execute(newest.order_by(MatchRow.id.desc())):
            gap_days, age_days = ((later or at) - at) / 86400, (time.time() - at) / 86400
            if gap_days > OFF_SEASON_DAYS or age_days > SEASON_DAYS:
                break
            season, later = [match_id, *season], at
    return season


def team_with(library: Library, parts: Sequence[Source]) -> int:
    """The team that has any of these videos, or else the club's first."""
    found = VideoRow.fingerprint.in_([part.fingerprint for part in parts])
    with library.session() as session:
        return session.scalar(select(MatchRow.team_id).join(VideoRow).where(found)) or FIRST_TEAM


def notes_of(library: Library, match_id: int, sport: str) -> dict[int, Note]:
    """By their ids, in order of time."""
    wanted = select(NoteRow).filter_by(match_id=match_id, sport=sport).order_by(NoteRow.id)
    with library.session() as session:
        notes = [(row.id, NOTE.validate_python(row.note)) for row in session.scalars(wanted)]
    return dict(sorted(notes, key=lambda pair: pair[1].when.seconds))


def taps_of(
    library: Library, match: MatchRow, parts: Sequence[Source], sport: str
) -> dict[int, Note]:
    """The live taps that are the match's, by their ids."""
    kinds, day = {*ANCHORS, *(kind.name for kind in sport_named(sport).kinds)}, day_of(match)
    with library.session() as session:
        notes = tapped_notes(session, match.team_id, parts, day) if parts else {}
        if notes and parts[0].recorded_on != day:  # with no clock, they could be another match's
            others = (
                select(MatchRow).filter_by(team_id=match.team_id).where(MatchRow.id != match.id)
            )
            notes = {} if day in map(day_of, session.scalars(others)) else notes
    return {key: note for key, note in notes.items() if note.kind in kinds}


def arrived_parts(library: Library, match: MatchRow) -> tuple[Source, ...]:
    """Whether or not they have been analysed."""
    sources = (stored_source(library, video.fingerprint) for video in match.videos)
    return _arranged(match, [source for source in sources if source])


def _arranged(match: MatchRow, sources: Sequence[Source]) -> tuple[Source, ...]:
    in_order = any(video.place is not None for video in match.videos)
    return arrange_parts(sources, in_order=in_order) if sources else ()


def people_in(
    library: Library, sport: str, matches: ColumnElement[bool] | None = None
) -> list[str]:
    """In these matches' notes, tags and rosters, the most often named first."""
    chosen = select(MatchRow.id).where(true() if matches is None else matches)
    teams = chosen.with_only_columns(MatchRow.team_id)
    videos = select(VideoRow.fingerprint).where(VideoRow.match_id.in_(chosen))
    notes = select(NoteRow.note).filter_by(sport=sport).where(NoteRow.match_id.in_(chosen))
    tags = select(MarkRow.name).where(MarkRow.team_id.in_(teams), MarkRow.fingerprint.in_(videos))
    with library.session() as session:
        names = Counter(name for note in session.scalars(notes) for name in note["people"])
        names.update(filter(None, session.scalars(tags.filter_by(action="tag"))))
        names.update(session.scalars(select(ChildRow.name).where(ChildRow.team_id.in_(teams))))
    return [name for name, _ in names.most_common()]


def load_recordings(
    library: Library, match_ids: Sequence[int], sport: str, *, season: bool = False
) -> tuple[list[Recording], list[str]]:
    """The matches that can be cut, and a warning for each video or match that is left out."""
    with library.session() as session:
        wanted = select(MatchRow).where(MatchRow.id.in_(match_ids)).order_by(MatchRow.id)
        matches = list(session.scalars(wanted))
    recordings, warnings = [], []
    for match in matches:
        try:
            parts, left_out = _usable_parts(library, match)
        except (RequestError, VideoError) as problem:
            if len(matches) == 1 and not season:
                raise
            warnings.append(f"I left out {title_of(match)}. {problem}")
            continue
        tapped = taps_of(library, match, parts, sport).values()
        notes = (
            *notes_of(library, match.id, sport).values(),
            *tapped,
        )
        about = title_of(match), heading_of(match), match.team_id
        recordings.append(Recording(parts, notes, *about))
        warnings += left_out
    return recordings, warnings


def _usable_parts(library: Library, match: MatchRow) -> tuple[tuple[Source, ...], list[str]]:
    """A match with a video missing is refused: its notes would be placed in the wrong one."""
    sources, warnings = list[Source](), []
    for video in match.videos:
        name, job = video.name or "a link", video.job
        if job.state != State.DONE:
            why = "It is still on its way." if job.state in UNFINISHED else job.message
            warnings.append(f"This reel lacks {name}. {why}")
        elif not video.fingerprint:
            warnings.append(job.message)
        elif source := stored_source(library, video.fingerprint):
            sources.append(replace(source, number=len(sources)))
        else:
            raise VideoError(missing_words(video))
    if not sources:
        coming = any(video.job.state in UNFINISHED for video in match.videos)
        raise RequestError(
            "I have not watched that match yet, so ask again in a while."
            if coming
            else "That match has no video that I could use, so try it again or send another."
        )
    return _arranged(match, sources), warnings
