"""The task that makes a reel, from one match or from a season's."""

from pathlib import Path

from sqlalchemy import delete

from matchreel.domain import timecode
from matchreel.domain.cut_list import Clip
from matchreel.domain.errors import WhichTeamError
from matchreel.domain.progress import Progress
from matchreel.editing.corrections import Edit
from matchreel.editing.doubts import doubtful_plays
from matchreel.files import scratch_folder
from matchreel.jobs.queue import Task
from matchreel.library.database import Library
from matchreel.library.editor import Editor
from matchreel.library.reels import ORDER, OUTCOME, PICTURE_FILE, POSTER_FILE, REEL_FILE, Outcome
from matchreel.library.tables import ReelRow, RevisionRow, State
from matchreel.rendering.canvas import canvas_for
from matchreel.rendering.exports import cut_rows
from matchreel.rendering.previews import THUMBNAIL_WH, draw_still, draw_teams
from matchreel.sports import sport_named
from matchreel.video.probe import probe


def make_reel(library: Library, task: Task, progress: Progress) -> None:
    with library.session() as session:
        if not (reel := session.get(ReelRow, task.job_id)):
            return
    order, member_id = ORDER.validate_python(reel.order), reel.job.member_id
    match_ids, made = [link.match_id for link in reel.matches], None
    editor = Editor.for_member(library, member_id, match_ids, sport_named(order.sport), progress)
    with scratch_folder(library.reel_folder(reel.id)) as scratch:
        try:
            made = editor.edit(order)
        except WhichTeamError:
            match = editor.latest().match
            draw_teams(match, scratch / PICTURE_FILE)
            outcome = Outcome(order.draft, tuple(team.name for team in match.teams))
        else:
            editor.render(made, scratch / REEL_FILE, order.most_bytes)
            outcome = _finished(editor, made, scratch)
        with library.session() as session:
            # Only the current attempt's files count: another may show a video that has gone.
            if not task.update_job(session, state=State.DONE, share=1, message=""):
                return
            for file in scratch.glob("*.*"):
                file.replace(scratch.parent / file.name)
            stored = OUTCOME.dump_python(outcome, mode="json", by_alias=True)
            session.get_one(ReelRow, reel.id).outcome = stored
            if made:
                editor.record(session, made)
                revision = {"reel_id": order.revises, "member_id": member_id}
                session.execute(delete(RevisionRow).filter_by(**revision))


def _finished(editor: Editor, made: Edit, folder: Path) -> Outcome:
    """Draws the reel's pictures, and describes it."""
    cut_list, clips, footage = made.cut_list, made.cut_list.clips, made.match.footage
    # A version is pictured by the clip that was last kept, which tells it from the one before.
    video, last_pick = probe(folder / REEL_FILE), made.draft.picks[-1:]
    best = max(
        clips, key=lambda c: ((footage.spot(c.play.moment), True) in last_pick, c.play.worth)
    )
    second = best.at + min(max(best.moment - best.start, 0), best.seconds - 0.2)
    draw_still(video, second, THUMBNAIL_WH, folder / PICTURE_FILE)
    draw_still(video, second, video.size_wh, folder / POSTER_FILE)
    numbered = len(footage.parts) > 1 and not editor.is_season
    return Outcome(
        made.draft,
        teams=tuple(team.name for team in made.match.teams),
        lines=tuple(_line(clip, numbered) for clip in clips),
        warnings=cut_list.warnings,
        size_wh=video.size_wh,
        seconds=video.seconds,
        rows=cut_rows(cut_list),
        heading=editor.heading,
        name="Season highlights" if editor.is_season else editor.recordings[0].label,
        squeezed=video.size_wh != canvas_for(clips, cut_list.request).size_wh,
        doubts=len(doubtful_plays(made.match, cut_list.request)),
        likelier_sport=made.match.likelier_sport,
        basis=editor.basis(made),
    )


def _line(clip: Clip, numbered: bool) -> str:
    where = timecode.position(clip.start) + f" in video {clip.source.number + 1}" * numbered
    minute = f"{clip.play.minute}, " if clip.play.minute else ""
    return f"{clip.play.description} ({minute}at {where})"
