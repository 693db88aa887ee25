"""The club's matches: listing, naming, joining, moving and deleting them."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, delete, select, update

from matchreel.club.jobs import GONE
from matchreel.club.scope import Scope
from matchreel.club.values import ClubMatch, Member, Video, check_coach
from matchreel.club.wording import counted
from matchreel.domain.errors import LimitError, NotAllowedError, RequestError
from matchreel.domain.heading import Heading, typed_heading
from matchreel.domain.limits import size_words
from matchreel.domain.match import Sport
from matchreel.jobs.queue import JobQueue
from matchreel.library.corrections import choose_sport, chosen_sport
from matchreel.library.database import Library
from matchreel.library.deletion import delete_match, delete_reels, plan_deletion
from matchreel.library.matches import arrived_parts, season_ids
from matchreel.library.tables import (
    FIRST_TEAM,
    Approval,
    MarkRow,
    MatchRow,
    NoteRow,
    ReelMatchRow,
    ReelRow,
    ShareRow,
    Stage,
    TakedownRow,
    TeamRow,
    VideoRow,
)
from matchreel.library.videos import check_match_fits, stored_source
from matchreel.signals.store import is_only_skimmed


class Matches:
    def __init__(self, library: Library, scope: Scope, queue: JobQueue) -> None:
        self._library, self._scope, self._queue = library, scope, queue

    def all(self, most: int | None = None) -> list[ClubMatch]:
        """The newest first."""
        return self._where(self._scope.listed, most)

    def of_sport(self, sport: Sport, most: int) -> list[ClubMatch]:
        return self._where(self._scope.listed & (MatchRow.sport == sport.name), most)

    def find(self, match_id: int | None) -> ClubMatch | None:
        return next(iter(self._where(MatchRow.id == match_id)), None) if match_id else None

    def get(self, match_id: int) -> ClubMatch:
        if not (match := self.find(match_id)):
            raise RequestError(GONE)
        return match

    def season(self, sport: Sport) -> list[int]:
        """The ids of this season's matches, the oldest first."""
        return season_ids(self._library, sport.name, self._scope.team_id)

    def usual_sport(self, member: Member) -> Sport:
        """The sport of the matches that this member adds next."""
        return chosen_sport(self._library, *sport_choice(self._library, self._scope, member))

    def choose_sport(self, member: Member, sport: Sport, match_id: int | None = None) -> None:
        """For this member's next matches, and for the given one, which may need watching again."""
        chooser, usual = sport_choice(self._library, self._scope, member)
        choose_sport(self._library, chooser, sport, usual)
        self._change(match_id, sport=sport.name)
        if not sport.can_be_skimmed and (match := self.find(match_id)):
            for video in match.videos:
                source = stored_source(self._library, video.fingerprint)
                if source and is_only_skimmed(self._library.home, source):
                    self._queue.restart(video.job.id, even_if_ended=True, stage=Stage.ANALYSE)

    def entitle(self, match_id: int, home: str, away: str, score: str) -> None:
        heading = typed_heading(home, away, score)
        self._change(match_id, home_team=heading.home, away_team=heading.away, score=heading.score)

    def redate(self, match_id: int, day: date) -> None:
        self._change(match_id, played_on=day)

    def move(self, member: Member, match: ClubMatch, team_id: int) -> None:
        """To another team, with its notes and tags. Its links end, and the season reels that have
        it go."""
        for team in (match.team_id, team_id):
            check_coach(member, team, "move a match to another team")
        seasons = self._scope.reels_beyond(MatchRow.id == match.id).correlate(None)
        linked = select(ReelMatchRow.reel_id).filter_by(match_id=match.id)
        videos = MarkRow.fingerprint.in_([video.fingerprint for video in match.videos])
        with self._library.session() as session:
            if session.scalar(select(TakedownRow).filter_by(team_id=match.team_id, decided=False)):
                raise RequestError("A takedown waits on Home, so decide that first.")
            doomed = list(session.scalars(linked.where(ReelMatchRow.reel_id.in_(seasons))))
            session.execute(delete(ShareRow).where(ShareRow.reel_id.in_(linked)))
            given = update(ReelRow).filter_by(approval=Approval.GIVEN)
            session.execute(given.where(ReelRow.id.in_(linked)).values(approval=None))
            tags = update(MarkRow).filter_by(team_id=match.team_id).where(videos)
            session.execute(tags.values(team_id=session.get_one(TeamRow, team_id).id))
        delete_reels(self._library, doomed)
        self._change(match.id, team_id=team_id)

    def in_order(self, match: ClubMatch) -> list[Video]:
        """Its videos, as its reels have them."""
        with self._library.session() as session:
            parts = arrived_parts(self._library, session.get_one(MatchRow, match.id))
        places: dict[str | None, int] = {part.fingerprint: n for n, part in enumerate(parts)}
        return sorted(match.videos, key=lambda video: places.get(video.fingerprint, len(places)))

    def put_in_order(self, match_id: int, video_ids: Sequence[int]) -> None:
        with self._library.session() as session:
            for place, video_id in enumerate(video_ids):
                video = update(VideoRow).filter_by(id=video_id, match_id=match_id)
                session.execute(video.values(place=place))

    def add_details(self, match: ClubMatch, given: Heading) -> ClubMatch:
        heading = match.heading.with_details(given)
        self.entitle(match.id, heading.home, heading.away, heading.score)
        return self.get(match.id)

    def merge(self, match_id: int, into_id: int) -> None:
        """Makes two matches one, unless that would pass the limits on a match."""
        if self.get(match_id).team_id != self.get(into_id).team_id:
            raise LimitError("Those videos are different teams'.")
        both = VideoRow.match_id.in_((match_id, into_id))
        with self._library.session() as session:
            check_match_fits(self._library, session.scalars(select(VideoRow).where(both)).all())
            session.execute(update(VideoRow).filter_by(match_id=match_id).values(place=None))
            for table in (VideoRow, NoteRow):
                session.execute(update(table).filter_by(match_id=match_id).values(match_id=into_id))
            linked = ReelMatchRow.reel_id.in_(
                select(ReelMatchRow.reel_id).filter_by(match_id=into_id)
            )
            moving = update(ReelMatchRow).filter_by(match_id=match_id).where(~linked)
            session.execute(moving.values(match_id=into_id))
            session.execute(delete(MatchRow).filter_by(id=match_id))

    def may_delete(self, member: Member, match: ClubMatch, video_id: int | None = None) -> bool:
        """Its sender, a coach and the owner may. So may a video's own sender, for that video."""
        senders = (video.job.member_id for video in match.videos if video.id == video_id)
        return member.leads(match.team_id) or member.answers_for(match.sender.id, *senders)

    def deletion_warning(self, member: Member, match_id: int, video_id: int | None = None) -> str:
        """Names all that would go with a match, or with one of its videos."""
        match = self._deletable(member, match_id, video_id)
        with self._library.session() as session:
            plan = plan_deletion(session, session.get_one(MatchRow, match_id), video_id)
            reels = [reel for reel in plan.reels if reel.outcome and reel.outcome.get("lines")]
            shared = ShareRow.reel_id.in_([reel.id for reel in reels])
            links = len(session.scalars(select(ShareRow.token).where(shared)).all())
            notes = len(session.scalars(select(NoteRow.id).filter_by(match_id=match_id)).all())
        videos = [video for video in match.videos if video_id in (None, video.id)]
        seasons, size = sum(len(reel.matches) > 1 for reel in reels), sum(v.size for v in videos)
        counts = {"note": notes * plan.whole, "reel": len(reels) - seasons}
        counts |= {"season reel": seasons, "share link": links}
        going = [f"{counted(len(videos), 'video')} ({size_words(size)})"] * bool(size)
        going += [counted(count, thing) for thing, count in counts.items() if count]
        others = sum(reel.job.member_id != member.id for reel in reels)
        return (
            f"Delete {match.title if plan.whole else videos[0].name}? "
            + f"This takes {', '.join(going)}. " * bool(going)
            + f"Other members made {counted(others, 'reel')} of those. " * bool(others)
            + "It cannot be undone."
        )

    def delete(self, member: Member, match_id: int, video_id: int | None = None) -> None:
        """A match, or one of its videos, with every reel that shows it."""
        self._deletable(member, match_id, video_id)
        if plan := delete_match(self._library, match_id, video_id):
            self._queue.cancel([v.job.id for v in plan.videos] + [r.id for r in plan.reels])
            for reel in plan.unmade:
                self._queue.restart(reel.id)

    def _deletable(self, member: Member, match_id: int, video_id: int | None) -> ClubMatch:
        match = self.find(match_id)
        if match is None or video_id not in (None, *(video.id for video in match.videos)):
            raise RequestError("That has been deleted already.")
        if not self.may_delete(member, match, video_id):
            sender = match.sender.name
            raise NotAllowedError(
                f"Only {sender}, who sent it, a coach or the owner can delete it."
            )
        return match

    def _where(self, condition: ColumnElement[bool], most: int | None = None) -> list[ClubMatch]:
        with self._library.session() as session:
            newest = (
                select(MatchRow).where(condition, self._scope.matches).order_by(MatchRow.id.desc())
            )
            rows = session.scalars(newest.limit(most)).all()
        return [ClubMatch.of(self._library, row) for row in rows]

    def _change(self, match_id: int | None, **values: object) -> None:
        with self._library.session() as session:
            session.execute(
                update(MatchRow).filter_by(id=match_id).where(self._scope.matches).values(**values)
            )


def sport_choice(library: Library, scope: Scope, member: Member) -> tuple[str, str | None]:
    """The key under which a member's choice of sport for a team is kept, and the team's own."""
    with library.session() as session:
        team = session.get_one(TeamRow, scope.team_of(member))
    return f"{member.id}" + f" in {team.id}" * (team.id != FIRST_TEAM), team.sport
