"""The one way from an order to a reel: read the plays, edit, render, and record what was done."""

import hashlib
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import update
from sqlalchemy.orm import Session

from matchreel.analysis import analyse
from matchreel.detection.detector import Detector
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError, WhichTeamError
from matchreel.domain.kit import team_in
from matchreel.domain.match import Match, Sport
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import US, PlayFilter, Request, team_meant
from matchreel.domain.roster import children_called
from matchreel.domain.source import Source
from matchreel.editing.corrections import Edit, edit, with_known_colours
from matchreel.editing.notes import apply_notes
from matchreel.editing.season import Fixture, joined
from matchreel.library.corrections import CorrectionStore
from matchreel.library.database import Library
from matchreel.library.matches import Recording, load_recordings
from matchreel.library.music import music_path
from matchreel.library.reels import Order
from matchreel.library.tables import TeamRow
from matchreel.library.teams import ClubTeam, crest_of, load_team, withdrawn_spans
from matchreel.rendering.clip_cache import ClipCache


@dataclass(frozen=True)
class Editor:
    """Cuts one match, or a season's, for one person."""

    library: Library
    person: str
    sport: Sport
    recordings: Sequence[Recording]
    warnings: Sequence[str] = ()
    """Of the videos that are not among the recordings."""
    progress: Progress = no_progress
    detector: Detector | None = None
    """Without one, whichever measured a video will do."""
    looks: bool = True
    """Whether it may take minutes over a close look."""

    @classmethod
    def for_member(
        cls,
        library: Library,
        member_id: int,
        match_ids: Sequence[int],
        sport: Sport,
        progress: Progress = no_progress,
    ) -> Self:
        recordings, warnings = load_recordings(library, match_ids, sport.name)
        if not recordings:
            raise RequestError("I have not watched any of those matches, so ask again in a while.")
        return cls(library, f"member {member_id}", sport, recordings, warnings, progress)

    @property
    def is_season(self) -> bool:
        return len(self.recordings) > 1

    @cached_property
    def team(self) -> ClubTeam | None:
        """None for files that are not the club's."""
        team_id = next((r.team_id for r in self.recordings if r.team_id), None)
        with self.library.session() as session:
            return load_team(session, team_id) if team_id else None

    @property
    def heading(self) -> str:
        """The title that its reels open with."""
        return "" if self.is_season else self.recordings[0].heading.text

    def latest(self) -> Fixture:
        """The newest match as it was found, with the colours that this person has given."""
        fixture = self._fixture(self.recordings[-1], Request())[0]
        with self.library.session() as session:
            withdrawn = tuple(withdrawn_spans(session))
        return replace(fixture, match=replace(fixture.match, withdrawn=withdrawn))

    def match(self, request: Request) -> tuple[Match, Request]:
        """The recordings as one match with their notes, and the request with known colours."""
        hints = Request() if self.is_season else request
        fixtures, cautions = zip(*(self._fixture(r, hints) for r in self.recordings), strict=True)
        request = with_known_colours(Draft(fixtures[-1].known), request)
        request, noted = self._with_numbers(request, fixtures[-1].match), []
        for fixture, recording in zip(fixtures, self.recordings, strict=True):
            sides = fixture.known if self.is_season else request
            match = apply_notes(fixture.match, recording.notes, sides, self.sport)
            noted.append(replace(fixture, match=self._with_wearers(match, request, sides)))
        match = joined(noted, request) if self.is_season else noted[0].match
        warnings = *self.warnings, *(line for lines in cautions for line in lines), *match.warnings
        heading = match.heading.with_details(request.heading)
        with self.library.session() as session:
            withdrawn, roster = (
                tuple(withdrawn_spans(session)),
                self.team.roster if self.team else (),
            )
        match = replace(
            match, warnings=warnings, heading=heading, roster=roster, withdrawn=withdrawn
        )
        return match, request

    def edit(self, order: Order) -> Edit:
        """Raises `WhichTeamError` if the order needs that answer first."""
        match, request = self.match(order.draft.request)
        marks = [*self.corrections(match).marks(), *order.marks]
        draft = replace(order.draft, request=request)
        made = edit(match, marks, draft, order.corrections, self.sport, self.person)
        cut_list = replace(made.cut_list, warnings=(*order.remarks, *made.cut_list.warnings))
        if made.draft.spotlights:
            from matchreel.editing.wearers import pointed_at

            for spot, aim in made.draft.spotlights:
                cut_list = pointed_at(cut_list, made.match, spot, aim)
        unsaved = [mark for mark in order.marks if mark not in made.retracted]
        return replace(made, cut_list=cut_list, marks=[*unsaved, *made.marks])

    def basis(self, made: Edit | None = None) -> str:
        """A digest of the videos and all that has been said of them, once `made` is recorded."""
        parts = [part for recording in self.recordings for part in recording.parts]
        marks = self._store(parts).marks()
        if made:
            marks = [*(mark for mark in marks if mark not in made.retracted), *made.marks]
        said = [
            (m.spot.fingerprint, float(m.spot.second), m.kind, m.action, m.team)
            for m in marks
            if not m.name
        ]
        about = [(recording.notes, recording.heading) for recording in self.recordings]
        everything = said, about, [part.fingerprint for part in parts]
        return hashlib.sha256(ascii(everything).encode()).hexdigest()[:16]

    def render(self, made: Edit, target: Path, most_bytes: int | None = None) -> None:
        from matchreel.rendering.reel import Materials, render_reel  # MoviePy is slow to import

        crest, music = (
            crest_of(self.library, self.team.id if self.team else None),
            made.cut_list.request.music,
        )
        materials = Materials(
            self.sport.close_look,
            crest.read_bytes() if crest else None,
            music_path(self.library, music) if music else None,
            ClipCache(self.library.home),
        )
        if materials.music and not materials.music.exists():
            raise RequestError('That music is no longer here, so send it again or say "no music".')
        render_reel(made.cut_list, made.match, target, self.progress, most_bytes, materials)

    def record(self, session: Session, made: Edit) -> None:
        self.corrections(made.match).record(session, self.person, made)
        if self.team and (colour := made.draft.request.our_colour):
            unknown = update(TeamRow).filter_by(id=self.team.id, colour=None)
            session.execute(unknown.values(colour=colour))

    def corrections(self, match: Match) -> CorrectionStore:
        return self._store(match.footage.parts)

    def _with_numbers(self, request: Request, match: Match) -> Request:
        """A child on the roster is looked for by shirt too, once it is known which shirts."""
        roster = self.team.roster if self.team and match.teams and request.our_colour else ()

        def numbered(wish: PlayFilter) -> PlayFilter:
            if not wish.person:
                return wish
            found = children_called(wish.person, roster)
            return replace(wish, number=found[0].number if len(found) == 1 else None)

        return replace(request, wishes=tuple(map(numbered, request.wishes)))

    def _with_wearers(self, match: Match, request: Request, sides: Request) -> Match:
        """Only a reel's job reads shirts, and not those of a whole season."""
        wishes = [wish for wish in request.wishes if wish.number is not None and match.teams]
        if not wishes:
            return match
        from matchreel.editing.wearers import with_wearer  # OpenCV is slow to import

        worn = [c.number for c in self.team.roster if c.number] if self.team else []
        progress = self.progress if self.looks and not self.is_season else None
        sides = with_known_colours(Draft(request), sides)
        for wish in wishes:
            with suppress(WhichTeamError) if self.is_season else nullcontext():
                wearer = team_meant(wish.team or US, sides, match.teams).name, wish.number or 0
                ours = worn if (wish.team or US) == US else []
                match = with_wearer(match, wearer, ours, self.sport, self.library.home, progress)
        return match

    def _store(self, parts: Sequence[Source]) -> CorrectionStore:
        return CorrectionStore(self.library, self.sport, parts, self.team.id if self.team else None)

    def _fixture(self, recording: Recording, request: Request) -> tuple[Fixture, Sequence[str]]:
        """With the warnings about its files."""
        store = self._store(recording.parts)
        last = store.last_draft(self.person)
        match, warnings = analyse(
            recording.parts,
            self.sport,
            with_known_colours(last, request),
            self.library.settings,
            self.progress,
            self.detector,
        )
        known, kit = with_known_colours(last, Request()), self.team and self.team.colour
        if (
            kit
            and match.teams
            and team_in(kit, match.teams)
            and not (known.our_colour or known.their_colour)
        ):
            known = replace(known, our_colour=kit)
        match = replace(store.apply_lessons(match), heading=recording.heading)
        return Fixture(recording.label, match, known), warnings
