"""Makes the reel of an order, from one match or from a season's."""

from sqlalchemy import delete

from matchreel.domain import timecode
from matchreel.domain.cut_list import Clip
from matchreel.domain.errors import WhichTeamError
from matchreel.domain.match import Match
from matchreel.domain.progress import Progress
from matchreel.editing.corrections import Edit
from matchreel.jobs.board import Board, change
from matchreel.jobs.desk import Desk
from matchreel.jobs.orders import OUTCOME, PICTURE_FILE, POSTER_FILE, REEL_FILE, Outcome, StoredReel
from matchreel.library.crest import crest_of
from matchreel.library.database import Library
from matchreel.library.matches import heading
from matchreel.library.states import State
from matchreel.library.tables import Job, Reel, WorksheetRow
from matchreel.rendering.captions import Title
from matchreel.rendering.clip_cache import ClipCache
from matchreel.rendering.exports import cut_rows
from matchreel.rendering.framing import canvas_for
from matchreel.rendering.previews import THUMBNAIL_WH, draw_still, draw_teams
from matchreel.rendering.reel import render_reel
from matchreel.video.probe import probe


def make_reel(library: Library, job: Job, progress: Progress) -> None:
    reel = Board(library).reel(job.id)
    assert reel
    desk, made = Desk(library, job.member_id, reel.match_ids, reel.order.sport, progress), None
    try:
        made = desk.edit(reel.order)
    except WhichTeamError:
        match = desk.latest().match
        draw_teams(match, reel.folder / PICTURE_FILE)
        outcome = Outcome(reel.order.draft, tuple(team.name for team in match.teams))
    else:
        named = heading(desk.rows[0])
        title = Title(named, crest_of(library)) if named.text and not desk.several else None
        path, most_bytes = reel.folder / REEL_FILE, reel.order.most_bytes
        render_reel(
            made.cut_list, made.match, path, progress, most_bytes, title, ClipCache(library.home)
        )
        outcome = _finished(made, reel, title, desk.several)
    with library.session() as session:
        if change(session, job.id, state=State.DONE, share=1):
            session.get_one(Reel, job.id).outcome = OUTCOME.dump_python(outcome, mode="json")
            if made:
                notebook = desk.notebook(made.match)
                notebook.record(session, desk.person, made.draft, made.marks, made.match)
                sheet = {"reel_id": reel.order.revises, "member_id": job.member_id}
                session.execute(delete(WorksheetRow).filter_by(**sheet))


def _finished(made: Edit, reel: StoredReel, title: Title | None, several: bool) -> Outcome:
    cut_list, clips, path = made.cut_list, made.cut_list.clips, reel.folder / REEL_FILE
    video, best = probe(path), max(clips, key=lambda clip: clip.play.worth)
    moment = made.match.footage.locate(best.play.moment)[1]
    second = best.at + min(max(moment - best.start, 0), best.seconds - 0.2)
    draw_still(video, second, THUMBNAIL_WH, reel.folder / PICTURE_FILE)
    draw_still(video, second, video.size_wh, reel.folder / POSTER_FILE)
    return Outcome(
        made.draft,
        teams=tuple(team.name for team in made.match.teams),
        lines=tuple(_line(clip, made.match, several) for clip in clips),
        notes=cut_list.warnings,
        size_wh=video.size_wh,
        seconds=video.seconds,
        rows=cut_rows(cut_list),
        heading=title.heading.text if title else "",
        squeezed=video.size_wh != canvas_for(clips, cut_list.request.shape).size_wh,
    )


def _line(clip: Clip, match: Match, several: bool) -> str:
    where = timecode.position(clip.start)
    if len(match.footage.parts) > 1 and not several:
        where += f" in video {clip.source.number + 1}"
    minute = f"{clip.play.minute}, " if clip.play.minute else ""
    return f"{clip.play.description} ({minute}at {where})"
