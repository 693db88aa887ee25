"""The notes of the club's matches. Any member may add and remove them."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete

from matchreel.club.jobs import GONE
from matchreel.club.messages import are_notes
from matchreel.club.scope import Scope
from matchreel.club.values import ClubMatch
from matchreel.domain import limits
from matchreel.domain.errors import NotesError, RequestError
from matchreel.domain.match import HIGHLIGHT, Sport
from matchreel.domain.note import ANCHORS, Note, When
from matchreel.library.database import Library
from matchreel.library.matches import NOTE, arrived_parts, notes_of, people_in, taps_of
from matchreel.library.tables import MatchRow, NoteRow
from matchreel.library.taps import remove_event
from matchreel.library.videos import stored_source
from matchreel.notes import files
from matchreel.notes.reader import read_notes
from matchreel.notes.report import note_words, report, unread_lines
from matchreel.notes.sheet import Sheet


class Notes:
    file_suffixes, too_big = files.SUFFIXES, files.TOO_BIG
    are_notes = staticmethod(are_notes)
    words, report, unread = (
        staticmethod(note_words),
        staticmethod(report),
        staticmethod(unread_lines),
    )

    def __init__(self, library: Library, scope: Scope) -> None:
        self._library, self._scope = library, scope

    def of(self, match: ClubMatch) -> dict[int, Note]:
        """By their ids, in order of time, and then the live taps, whose ids are negative."""
        library, sport = self._library, match.sport.name
        with library.session() as session:
            row = session.get(MatchRow, match.id)
        taps = taps_of(library, row, arrived_parts(library, row), sport) if row else {}
        return notes_of(library, match.id, sport) | {-key: note for key, note in taps.items()}

    def people(self, sport: Sport, match_ids: Sequence[int]) -> list[str]:
        """Those in the matches' notes and tags, and on their roster."""
        return people_in(
            self._library, sport.name, MatchRow.id.in_(match_ids) & self._scope.matches
        )

    def read(
        self, text: str | bytes, sport: Sport, match: ClubMatch | None, sent: datetime | None = None
    ) -> Sheet:
        """Reads typed notes or a file's content, and keeps nothing. Of a long chat, it takes the
        day of the `match`. `sent` is when a forwarded message was written."""
        videos = match.videos if match else ()
        sources = filter(None, (stored_source(self._library, v.fingerprint) for v in videos))
        filmed = (match.heading.day if match else None) or next(
            (source.recorded_on for source in sources), None
        )
        at = When("day", 3600 * sent.hour + 60 * sent.minute + sent.second) if sent else None
        content = text.encode(errors="replace") if isinstance(text, str) else text
        return read_notes(files.text_in(content) if content else "", sport, filmed=filmed, sent=at)

    def add(self, match: ClubMatch, notes: Sequence[Note]) -> None:
        """Notes that the match has already, as when a chat is sent again, are not added twice."""
        stored, sport = Counter(self.of(match).values()), match.sport
        kinds = {None, HIGHLIGHT.name, *ANCHORS, *(kind.name for kind in sport.kinds)}
        new = Counter(note for note in notes if {note.kind, note.origin} <= kinds) - stored
        if stored.total() + new.total() > limits.NOTES_A_MATCH:
            most = limits.NOTES_A_MATCH
            raise NotesError(f"A match can have {most} notes, so remove some first.")
        with self._library.session() as session:
            if session.get(MatchRow, match.id) is None:
                raise RequestError(GONE)
            session.add_all(
                NoteRow(match_id=match.id, sport=sport.name, note=NOTE.dump_python(n, mode="json"))
                for n in new.elements()
            )

    def remove(self, match: ClubMatch, note_id: int | None = None) -> None:
        """One, or all."""
        doomed = delete(NoteRow).filter_by(match_id=match.id, sport=match.sport.name)
        taps = [-key for key in self.of(match) if key < 0 and note_id in (None, key)]
        with self._library.session() as session:
            for tap_id in taps:
                remove_event(session, tap_id)
            session.execute(doomed.filter_by(id=note_id) if note_id else doomed)
        self._library.flush()
