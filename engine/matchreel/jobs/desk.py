"""One member's view of some matches in the library: their plays, and any cut of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from matchreel.analysis import recall
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError, WhichTeamError
from matchreel.domain.match import Match
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.editing.corrections import Edit, edit, with_known_colours
from matchreel.editing.notes import apply_notes
from matchreel.editing.season import Fixture, joined
from matchreel.jobs.orders import Order
from matchreel.library.database import Library
from matchreel.library.match_notes import MatchNotes
from matchreel.library.matches import Matches, title
from matchreel.library.notebook import Notebook
from matchreel.library.tables import ClubMatch
from matchreel.sports import sport_named
from matchreel.video.parts import open_parts


class Desk:
    def __init__(
        self,
        library: Library,
        member_id: int,
        match_ids: Sequence[int],
        sport: str | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._library, self._progress = library, progress
        matches = Matches(library)
        found = list(filter(None, map(matches.find, match_ids)))
        self._paths = {row.id: matches.watched_paths(row) for row in found}
        self.rows = [row for row in found if self._paths[row.id]]
        if not self.rows:
            raise RequestError(
                "I have not watched any of those videos yet, so ask again in a while."
            )
        self.sport, self.person = sport_named(sport or self.rows[-1].sport), f"member {member_id}"
        self.notes = MatchNotes(library, self.sport.name)

    @property
    def several(self) -> bool:
        return len(self.rows) > 1

    def latest(self) -> Fixture:
        return self._fixture(self.rows[-1], Request())

    def edit(self, order: Order) -> Edit:
        """Raises `WhichTeamError` if the order needs that answer first."""
        draft = order.draft
        hints = Request() if self.several else draft.request
        fixtures = [self._fixture(row, hints) for row in self.rows]
        draft = replace(draft, request=with_known_colours(Draft(fixtures[-1].known), draft.request))
        fixtures = [
            replace(fixture, match=self._noted(fixture, row, draft.request))
            for fixture, row in zip(fixtures, self.rows, strict=True)
        ]
        match = joined(fixtures, draft.request) if self.several else fixtures[0].match
        marks = [*self.notebook(match).marks(), *order.marks]
        made = edit(match, marks, draft, order.corrections, self.sport)
        return replace(made, marks=[*order.marks, *made.marks])

    def notebook(self, match: Match) -> Notebook:
        return self._notebook(match.footage.parts)

    def _noted(self, fixture: Fixture, row: ClubMatch, request: Request) -> Match:
        notes = list(self.notes.of(row.id).values())
        return apply_notes(
            fixture.match, notes, fixture.known if self.several else request, self.sport
        )

    def _notebook(self, parts: Sequence[Source]) -> Notebook:
        return Notebook(self._library, self.sport.name, [part.fingerprint for part in parts])

    def _fixture(self, row: ClubMatch, request: Request) -> Fixture:
        parts = shelved_parts(*self._paths[row.id])
        notebook = self._notebook(parts)
        last = notebook.last_draft(self.person)

        def read(hints: Request) -> Match:
            return recall(parts, self.sport, hints, self._library.settings, self._progress)

        try:
            match = read(with_known_colours(last, request))
        except WhichTeamError:  # the teams are needed to ask the question, which comes up again
            match = read(Request())
        return Fixture(
            title(row), notebook.taught(match, self.sport), with_known_colours(last, Request())
        )


@lru_cache(256)
def shelved_parts(*paths: Path) -> tuple[Source, ...]:
    """A file in the library never changes, so it is probed once."""
    return open_parts(paths)
