"""The notes of the club's matches."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter
from sqlalchemy import delete, select

from matchreel.domain import limits
from matchreel.domain.errors import NotesError, RequestError
from matchreel.domain.match import HIGHLIGHT
from matchreel.domain.note import ANCHORS, Note
from matchreel.library.database import Library
from matchreel.library.matches import Matches
from matchreel.library.tables import ClubMatch, NoteRow
from matchreel.sports import sport_named
from matchreel.video.probe import probe

NOTE = TypeAdapter(Note)


@dataclass(frozen=True)
class MatchNotes:
    library: Library
    sport: str

    def of(self, match_id: int) -> dict[int, Note]:
        """By their ids, in order of time."""
        wanted = select(NoteRow).filter_by(match_id=match_id, sport=self.sport).order_by(NoteRow.id)
        with self.library.session() as session:
            notes = [(row.id, NOTE.validate_python(row.note)) for row in session.scalars(wanted)]
        return dict(sorted(notes, key=lambda pair: pair[1].when.seconds))

    def people(self, match_ids: Sequence[int] | None = None) -> list[str]:
        """The most often named first. By default, from all of the club's matches."""
        wanted = select(NoteRow.note).filter_by(sport=self.sport)
        if match_ids is not None:
            wanted = wanted.where(NoteRow.match_id.in_(match_ids))
        with self.library.session() as session:
            names = Counter(name for note in session.scalars(wanted) for name in note["people"])
        return [name for name, _ in names.most_common()]

    def add(self, match_id: int, notes: Sequence[Note]) -> None:
        """Notes that the match has already, as when a chat is sent again, are not added twice."""
        stored = Counter(self.of(match_id).values())
        kinds = {None, HIGHLIGHT.name, *ANCHORS, *(k.name for k in sport_named(self.sport).kinds)}
        notes = [note for note in notes if {note.kind, note.origin} <= kinds]
        new = list((Counter(notes) - stored).elements())
        if stored.total() + len(new) > limits.NOTES_A_MATCH:
            raise NotesError(
                f"A match can have {limits.NOTES_A_MATCH} notes, so remove some first."
            )
        with self.library.session() as session:
            if session.get(ClubMatch, match_id) is None:
                raise RequestError("That match has been deleted, so send its video again.")
            session.add_all(
                NoteRow(match_id=match_id, sport=self.sport, note=NOTE.dump_python(n, mode="json"))
                for n in new
            )

    def remove(self, match_id: int, note_id: int | None = None) -> None:
        """One, or all."""
        doomed = delete(NoteRow).filter_by(match_id=match_id, sport=self.sport)
        with self.library.session() as session:
            session.execute(doomed.filter_by(id=note_id) if note_id else doomed)

    def filmed_on(self, match: ClubMatch) -> date | None:
        paths = Matches(self.library).paths(match)
        return probe(paths[0]).recorded_on if paths else None
