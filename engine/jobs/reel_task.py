"""Makes the reel of an order, from one match or from a season's."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.choosing.follow_up import Edit, edit, with_colours_of
from engine.choosing.season import Fixture, joined
from engine.domain import clock
from engine.domain.cut_list import Clip, Draft
from engine.domain.errors import RequestError, WhichTeamError
from engine.domain.match import Match, Sport
from engine.domain.progress import Progress
from engine.domain.request import Request
from engine.domain.source import Source
from engine.jobs.board import Board, change
from engine.jobs.orders import OUTCOME, PICTURE_FILE, REEL_FILE, Outcome, StoredReel
from engine.library.database import Library
from engine.library.matches import Matches, title
from engine.library.notebook import Notebook
from engine.library.states import State
from engine.library.tables import ClubMatch, Job, Reel
from engine.rendering.reel import render_reel
from engine.rendering.stills import draw_teams, draw_thumbnail
from engine.sports import sport_named
from engine.video.parts import open_parts
from engine.video.probe import probe
from engine.watching import recall


@dataclass(frozen=True)
class _Desk:
    """One member's reading of the library."""

    library: Library
    sport: Sport
    person: str

    def notebook(self, parts: Sequence[Source]) -> Notebook:
        return Notebook(self.library, self.sport.name, [part.fingerprint for part in parts])

    def fixture(self, row: ClubMatch, request: Request, progress: Progress) -> Fixture:
        parts = open_parts(Matches(self.library).paths(row))
        last = self.notebook(parts).last_draft(self.person)
        footage = recall(parts, self.library.settings, progress)
        try:
            match = self.sport.read_match(footage, with_colours_of(last, request))
        except WhichTeamError:  # the teams are needed to ask the question, which comes up again
            match = self.sport.read_match(footage, Request())
        return Fixture(title(row), match, with_colours_of(last, Request()))


def make_reel(library: Library, job: Job, progress: Progress) -> None:
    reel = Board(library).reel(job.id)
    assert reel
    shutil.rmtree(reel.folder, ignore_errors=True)  # what a killed try left
    rows = [row for row in map(Matches(library).find, reel.match_ids) if row]
    rows = [row for row in rows if any(video.fingerprint for video in row.videos)]
    if not rows:
        raise RequestError("None of those videos has arrived yet, so ask again in a while.")
    desk = _Desk(library, sport_named(rows[0].sport), f"member {job.member_id}")
    draft, several = reel.order.draft, len(rows) > 1
    fixtures = [
        desk.fixture(row, Request() if several else draft.request, progress) for row in rows
    ]
    draft = replace(draft, request=with_colours_of(Draft(fixtures[-1].known), draft.request))

    made = None
    try:
        match = joined(fixtures, draft.request) if several else fixtures[0].match
        notebook = desk.notebook(match.footage.parts)
        made = edit(match, notebook.marks(), draft, reel.order.corrections, desk.sport)
        outcome = _rendered(made, reel, progress, several)
    except WhichTeamError:
        outcome = _question(fixtures[-1].match, draft, reel)
    with library.session() as session:
        if change(session, job.id, state=State.DONE, share=1):
            session.get_one(Reel, job.id).outcome = OUTCOME.dump_python(outcome, mode="json")
            if made:
                notebook.record(session, desk.person, made.draft, made.marks)


def _rendered(made: Edit, reel: StoredReel, progress: Progress, several: bool) -> Outcome:
    clips, path = made.cut_list.clips, reel.folder / REEL_FILE
    render_reel(made.cut_list, made.match, path, progress, reel.order.most_bytes)
    video, best = probe(path), max(clips, key=lambda clip: clip.play.worth)
    moment = made.match.footage.locate(best.play.moment)[1]
    draw_thumbnail(video, best.at + moment - best.start, reel.folder / PICTURE_FILE)
    lines = tuple(_line(clip, made.match, several) for clip in clips)
    teams = tuple(team.name for team in made.match.teams)
    return Outcome(made.draft, teams, lines, made.cut_list.notes, video.size_wh, video.seconds)


def _line(clip: Clip, match: Match, several: bool) -> str:
    where = clock.position(clip.start)
    if len(match.footage.parts) > 1 and not several:
        where += f" in video {clip.source.number + 1}"
    return f"{clip.play.description} ({clip.play.minute}, at {where})"


def _question(match: Match, draft: Draft, reel: StoredReel) -> Outcome:
    draw_teams(match, reel.folder / PICTURE_FILE)
    return Outcome(draft, tuple(team.name for team in match.teams))
