"""Deletes videos and reels: everything that shows them, and nothing else.

The rows go in one transaction, which also lists the folders to remove. So a kill leaves no file
behind, and neither does a job that writes a moment longer.
"""

import shutil
import time
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.library.database import Library
from matchreel.library.reels import OUTCOME
from matchreel.library.tables import (
    UNFINISHED,
    ContentRow,
    DraftRow,
    JobRow,
    MarkRow,
    MatchRow,
    MemoRow,
    NoteRow,
    ReelMatchRow,
    ReelRow,
    RemovalRow,
    VideoRow,
)

LATE_WRITE_SECONDS = 3600
"""For so long, a removal is repeated."""


@dataclass(frozen=True)
class Deletion:
    """What goes with a match, or with one of its videos."""

    match: MatchRow
    whole: bool
    """Whether the match itself goes, as it does when it would have no video and no notes."""
    videos: list[VideoRow]
    reels: list[ReelRow]
    unmade: list[ReelRow]
    """Reels that are on their way, and must start again without those videos."""


def plan_deletion(session: Session, match: MatchRow, video_id: int | None = None) -> Deletion:
    videos = [video for video in match.videos if video_id in (None, video.id)]
    has_notes = session.scalar(select(NoteRow.id).filter_by(match_id=match.id))
    whole = video_id is None or (videos == match.videos and not has_notes)
    going = {video.fingerprint for video in videos if video.fingerprint}
    staying = select(VideoRow.fingerprint).where(VideoRow.id.not_in([v.id for v in videos]))

    def goes(reel: ReelRow) -> bool:
        match_ids = [link.match_id for link in reel.matches]
        if whole and match_ids == [match.id]:
            return True
        outcome = OUTCOME.validate_python(reel.outcome) if reel.outcome else None
        if not (outcome and outcome.lines):  # a question has a picture, and a failure may name
            return bool(going) and reel.job.state not in UNFINISHED
        copies = set(session.scalars(staying.where(VideoRow.match_id.in_(match_ids))))
        return any(clip.fingerprint in going - copies for clip in outcome.draft.clips)

    linked = select(ReelRow).join(ReelMatchRow).where(ReelMatchRow.match_id == match.id)
    fates = {reel: goes(reel) for reel in session.scalars(linked).all()}
    unmade = [r for r, gone in fates.items() if going and not gone and r.job.state in UNFINISHED]
    return Deletion(match, whole, videos, [reel for reel, gone in fates.items() if gone], unmade)


def delete_match(library: Library, match_id: int, video_id: int | None = None) -> Deletion | None:
    """Deletes a match, or only one of its videos. None if it had gone already."""
    with library.session() as session:
        if not (match := session.get(MatchRow, match_id, with_for_update={"of": MatchRow})):
            return None
        plan = plan_deletion(session, match, video_id)
        jobs = [row.job.id for row in plan.videos] + [reel.id for reel in plan.reels]
        _delete_jobs(session, jobs)
        session.execute(delete(VideoRow).where(VideoRow.id.in_([v.id for v in plan.videos])))
        if plan.whole:
            session.execute(delete(MatchRow).filter_by(id=match_id))
        for reel in plan.unmade:
            reel.job.attempt += 1
        fingerprints = {video.fingerprint for video in plan.videos if video.fingerprint}
        for fingerprint in fingerprints:
            _forget_if_unused(session, fingerprint)
        # The picture of the teams lies with the match's first video, and may show any of them.
        for fingerprint in filter(None, (video.fingerprint for video in match.videos)):
            for picture in library.previews_folder(fingerprint).glob("teams-*"):
                picture.unlink(missing_ok=True)
    remove_deleted_files(library)
    library.flush()
    return plan


def delete_reels(library: Library, reel_ids: Collection[str]) -> None:
    with library.session() as session:
        _delete_jobs(session, reel_ids)
    remove_deleted_files(library)
    library.flush()


def remove_deleted_files(library: Library) -> None:
    """Removes the folders of what has been deleted, unless it has been added again."""
    with library.session() as session:
        names = list(session.scalars(select(RemovalRow.name)))
    for name in names:
        with library.files_lock():
            with library.session() as session:
                folders = []
                if not session.get(JobRow, name):
                    folders += [library.incoming_folder(name), library.reel_folder(name)]
                if not session.scalar(select(VideoRow.id).filter_by(fingerprint=name)):
                    folders += [library.video_folder(name)]
                    if not session.scalar(select(ContentRow).filter_by(fingerprint=name)):
                        folders += [library.signals_folder(name), library.previews_folder(name)]
                if not any(folder.exists() for folder in folders):
                    old = RemovalRow.made_at < time.time() - LATE_WRITE_SECONDS
                    session.execute(delete(RemovalRow).filter_by(name=name).where(old))
            for folder in folders:
                shutil.rmtree(folder, ignore_errors=True)


def _delete_jobs(session: Session, job_ids: Collection[str]) -> None:
    session.execute(delete(ReelRow).where(ReelRow.id.in_(job_ids)))
    session.execute(delete(JobRow).where(JobRow.id.in_(job_ids)))
    for job_id in job_ids:
        session.merge(RemovalRow(name=job_id, made_at=time.time()))


def _forget_if_unused(session: Session, fingerprint: str) -> None:
    if session.scalar(select(VideoRow.id).filter_by(fingerprint=fingerprint)):
        return
    session.execute(delete(MarkRow).filter_by(fingerprint=fingerprint))
    session.execute(delete(ContentRow).filter_by(fingerprint=fingerprint))
    session.execute(delete(DraftRow).where(DraftRow.fingerprints.contains(fingerprint)))
    session.execute(delete(MemoRow).where(MemoRow.key.startswith(fingerprint)))
    session.merge(RemovalRow(name=fingerprint, made_at=time.time()))
