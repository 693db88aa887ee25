"""The club's matches and their files."""

import shutil
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.domain.heading import Heading
from matchreel.domain.source import Source
from matchreel.library.database import Library
from matchreel.library.states import UNFINISHED, State
from matchreel.library.tables import (
    ClubMatch,
    Job,
    MarkRow,
    Member,
    NoteRow,
    Reel,
    ReelMatch,
    Video,
)

SEASON_DAYS, OFF_SEASON_DAYS = 365, 60
"""A season reaches back a year at most, and ends at the last long gap between matches."""
GONE = "The match's video could not be used, or has been deleted, so send it again."


class Matches:
    def __init__(self, library: Library) -> None:
        self._library = library

    def all(self) -> list[ClubMatch]:
        """The newest first."""
        with self._library.session() as session:
            return list(session.scalars(select(ClubMatch).order_by(ClubMatch.id.desc())))

    def find(self, match_id: int | None) -> ClubMatch | None:
        with self._library.session() as session:
            return session.get(ClubMatch, match_id) if match_id else None

    def holding(self, origins: Sequence[str]) -> ClubMatch | None:
        """The match that has all of these links or files already."""
        with self._library.session() as session:
            found = session.scalars(select(ClubMatch).join(Video).where(Video.origin == origins[0]))
            return next((m for m in found if set(origins) <= {v.origin for v in m.videos}), None)

    def season(self, sport: str) -> list[ClubMatch]:
        """The oldest first."""
        season: list[ClubMatch] = []
        for match in (match for match in self.all() if match.sport == sport):
            gap = season[0].added_at - match.added_at if season else 0
            if gap > OFF_SEASON_DAYS * 86400 or time.time() - match.added_at > SEASON_DAYS * 86400:
                break
            season.insert(0, match)
        return season

    def paths(self, match: ClubMatch) -> list[Path]:
        """Of the videos that have arrived."""
        return [path for v in match.videos if v.fingerprint and (path := self.path(v.fingerprint))]

    def watched_paths(self, match: ClubMatch) -> list[Path]:
        """Of the videos that have been analysed."""
        with self._library.session() as session:
            busy = set(session.scalars(select(Job.video_id).where(Job.state.in_(UNFINISHED))))
        done = [v.fingerprint for v in match.videos if v.fingerprint and v.id not in busy]
        return list(filter(None, map(self.path, done)))

    def path(self, fingerprint: str) -> Path | None:
        return min(self._library.video_folder(fingerprint).glob("*"), default=None)

    def shelve(self, video_id: int, source: Source) -> None:
        """Moves a file into the library, unless the same one is there already."""
        folder = self._library.video_folder(source.fingerprint)
        with self._library.session() as session:
            video = session.get_one(Video, video_id)
            video.fingerprint, video.seconds = source.fingerprint, source.seconds
            video.name = source.path.name
            if not any(folder.glob("*")):
                folder.mkdir(parents=True, exist_ok=True)
                source.path.replace(folder / source.path.name)

    def entitle(self, match_id: int, heading: Heading) -> None:
        words = {"home_team": heading.home, "away_team": heading.away, "score": heading.score}
        with self._library.session() as session:
            session.execute(update(ClubMatch).filter_by(id=match_id).values(**words))

    def set_sport(self, match_id: int, sport: str) -> None:
        with self._library.session() as session:
            session.execute(update(ClubMatch).filter_by(id=match_id).values(sport=sport))

    def merge(self, match_id: int, into_id: int) -> None:
        with self._library.session() as session:
            for table in (Video, NoteRow):
                session.execute(update(table).filter_by(match_id=match_id).values(match_id=into_id))
            both = select(ReelMatch.reel_id).filter_by(match_id=into_id)
            moving = (
                update(ReelMatch).filter_by(match_id=match_id).where(ReelMatch.reel_id.not_in(both))
            )
            session.execute(moving.values(match_id=into_id))
            session.execute(delete(ClubMatch).filter_by(id=match_id))

    def check_may_delete(self, match_id: int, by: Member) -> ClubMatch:
        match = self.find(match_id)
        if match is None:
            raise RequestError("That match has been deleted already.")
        if not by.owner and by.id != match.sender_id:
            raise NotAllowedError(
                f"Only {match.sender.name}, who sent it, or the owner can delete it."
            )
        return match

    def delete(self, match_id: int, video_id: int | None = None) -> None:
        """With its videos, signals, notes, corrections and every reel that shows it. Given one of
        its videos, the match stays if it has another."""
        with self._library.session() as session:
            videos = list(session.scalars(select(Video).filter_by(match_id=match_id)))
            going = [video for video in videos if video_id in (None, video.id)]
            reels = list(session.scalars(select(ReelMatch.reel_id).filter_by(match_id=match_id)))
            doomed = Job.id.in_(reels) | Job.video_id.in_([video.id for video in going])
            stopping = update(Job).where(doomed, Job.state.in_(UNFINISHED)).returning(Job.id)
            stopped = list(session.scalars(stopping.values(state=State.CANCELLED, message=GONE)))
            session.execute(delete(Reel).where(Reel.id.in_(reels)))
            session.execute(delete(Video).where(Video.id.in_([video.id for video in going])))
            if going == videos:
                session.execute(delete(ClubMatch).filter_by(id=match_id))
            folders = [
                *map(self._library.incoming_folder, stopped),
                *map(self._library.reel_folder, reels),
                *self._unused(session, (video.fingerprint for video in going)),
            ]
        _remove(folders)

    def discard(self, video_id: int) -> None:
        """Forgets a video that failed or was cancelled, and its match if it had no other.

        No reel shows such a video, so the match's other reels and the season's stay.
        """
        with self._library.session() as session:
            video = session.get(Video, video_id)
            if video is None:
                return
            alone = len(session.get_one(ClubMatch, video.match_id).videos) == 1
            if alone:
                others = select(ReelMatch.reel_id).where(ReelMatch.match_id != video.match_id)
                shared = ReelMatch.reel_id.in_(others)
                session.execute(delete(ReelMatch).filter_by(match_id=video.match_id).where(shared))
            else:
                session.execute(delete(Video).filter_by(id=video_id))
        if alone:
            self.delete(video.match_id)
        else:
            self.remove_if_unused(video.fingerprint)

    def remove_if_unused(self, fingerprint: str | None) -> None:
        with self._library.session() as session:
            folders = self._unused(session, [fingerprint])
        _remove(folders)

    def delete_expired(self) -> None:
        if days := self._library.settings.keep_days:
            for match in self.all():
                if time.time() - match.added_at > days * 86400:
                    self.delete(match.id)

    def _unused(self, session: Session, gone: Iterable[str | None]) -> list[Path]:
        """The folders of files that no other match has. Their marks go too."""
        fingerprints = {fingerprint for fingerprint in gone if fingerprint}
        fingerprints -= set(
            session.scalars(select(Video.fingerprint).where(Video.fingerprint.in_(fingerprints)))
        )
        session.execute(delete(MarkRow).where(MarkRow.fingerprint.in_(fingerprints)))
        library = self._library
        kinds = library.video_folder, library.signals_folder, library.previews_folder
        return [folder(fingerprint) for fingerprint in fingerprints for folder in kinds]


def heading(match: ClubMatch) -> Heading:
    return Heading(match.home_team, match.away_team, match.score)


def title(match: ClubMatch) -> str:
    day = time.localtime(match.added_at)
    name = heading(match).text or (Path(match.videos[0].name).stem if match.videos else "")
    return f"{day.tm_mday} {time.strftime('%b', day)}, {name}".rstrip(", ")


def _remove(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
