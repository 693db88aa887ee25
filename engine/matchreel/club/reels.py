"""Asking for reels, and the reels that the club has."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, func, select, true

from matchreel.club.jobs import GONE, check_job_limit
from matchreel.club.scope import Scope
from matchreel.club.teams import Teams
from matchreel.club.values import ClubMatch, Member, Reel, check_coach
from matchreel.club.videos import new_job_id
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.domain.footage import Span
from matchreel.domain.heading import one_line
from matchreel.domain.match import Sport
from matchreel.domain.request import Request
from matchreel.jobs.queue import JobQueue
from matchreel.library.database import Library
from matchreel.library.deletion import delete_reels
from matchreel.library.editor import Editor
from matchreel.library.matches import people_in, season_ids
from matchreel.library.music import check_music_size, store_sent_music
from matchreel.library.reels import ORDER, Order
from matchreel.library.tables import (
    Approval,
    ChildRow,
    JobRow,
    MatchRow,
    ReelMatchRow,
    ReelRow,
    Stage,
    State,
    VideoRow,
)
from matchreel.library.teams import withdrawn_spans
from matchreel.requests import intent
from matchreel.requests.children import with_roster
from matchreel.requests.echo import echo
from matchreel.requests.intent import ParsedRequest
from matchreel.requests.reader import parse_request
from matchreel.sports import sport_named

MOST_LISTED, LONGEST_CHANGE = 30, 80


@dataclass(frozen=True)
class Plan:
    """What a message comes to. Nothing happens until it is ordered."""

    match_ids: tuple[int, ...]
    """Empty if it is for a match that has not been named yet."""
    order: Order
    fresh: bool = False
    """Whether it asks anew of one match, and so could be asked of another as well."""
    replaces: str | None = None
    """An unmade reel that it takes the place of."""

    @property
    def understood(self) -> str:
        draft, sport = self.order.draft, sport_named(self.order.sport)
        return echo(draft.request, self.order.corrections, sport, fixed=draft.fixed)


class Reels:
    def __init__(self, library: Library, scope: Scope, queue: JobQueue, teams: Teams) -> None:
        self._library, self._scope, self._queue, self._teams = library, scope, queue, teams

    def find(self, reel_id: str | None) -> Reel | None:
        return next(iter(self._where(ReelRow.id == reel_id)), None) if reel_id else None

    def get(self, reel_id: str) -> Reel:
        if not (reel := self.find(reel_id)):
            raise RequestError(GONE)
        return reel

    def listed(self, member: Member, match_id: int | None) -> list[Reel]:
        """Of a match, or with None of seasons, the newest first: all that play, this member's
        that are on their way, and their newest if it has failed or waits for an answer."""
        reels = self._where(_showing(match_id) & (true() if match_id else self._listed))
        own = [reel for reel in reels if reel.job.member_id == member.id]
        return [r for r in reels if r.playable or r in own[:1] or (r in own and r.job.unfinished)]

    def latest(self, count: int) -> list[Reel]:
        """The newest that plays of each match, and of the seasons."""
        newest: dict[tuple[int, ...], Reel] = {}
        for reel in self._where((JobRow.state == State.DONE) & self._listed):
            if reel.playable and not reel.withheld:
                newest.setdefault(reel.match_ids if len(reel.match_ids) == 1 else (), reel)
        return list(newest.values())[:count]

    def among(self, reel_ids: Collection[str]) -> list[Reel]:
        return self._where(ReelRow.id.in_(reel_ids), most=None)

    def with_approval(self, *states: Approval) -> list[Reel]:
        return self._where(ReelRow.approval.in_(states))

    def showing(self, spans: Collection[Span]) -> list[Reel]:
        files = VideoRow.fingerprint.in_({span.fingerprint for span in spans})
        matches = ReelMatchRow.match_id.in_(select(VideoRow.match_id).where(files))
        linked = ReelRow.id.in_(select(ReelMatchRow.reel_id).where(matches))
        return [reel for reel in self._where(linked, most=None) if reel.shows(spans)]

    def may_watch(self, reel: Reel) -> bool:
        return not reel.withheld or self._scope.oversees(reel.team_id)

    def is_outdated(self, reel: Reel) -> bool:
        """Whether its matches' videos, labels, notes or titles have changed since it was made."""
        editor = Editor.for_member(self._library, reel.job.member_id, reel.match_ids, reel.sport)
        return bool(reel.outcome and reel.outcome.basis not in ("", editor.basis()))

    def parse(
        self, text: str, sport: Sport, people: Collection[str] = (), team_id: int | None = None
    ) -> ParsedRequest:
        """Names are a team's own. `people` are known besides those in its notes and roster."""
        team, member = self._teams.get(team_id), self._scope.member
        roster = [child.name for child in team.roster]
        names = [
            *people_in(self._library, sport.name, MatchRow.team_id == team.id),
            *roster,
            *people,
        ]
        child = self._teams.child_of(member, team.id) if member and roster else None
        message = parse_request(
            text, sport, list(dict.fromkeys(names)), child.name if child else None
        )
        for tag in message.corrections.tags:
            if member and tag.denied and team.hides(tag.name):
                check_coach(member, team.id, "take that tag off")
        if any(
            wish.person and team.hides(wish.person)
            for wish in message.stated.wishes
            if message.topic == "reel"
        ):
            raise NotAllowedError("That child is not to be shown, so please ask a coach.")
        return with_roster(message, text, team.roster)

    def plan(
        self,
        member: Member,
        text: str,
        sport: Sport,
        match: ClubMatch | None,
        *,
        last: Reel | None = None,
        answering: Reel | None = None,
        tapped: Request | None = None,
        people: Collection[str] = (),
        season: Sequence[int] = (),
    ) -> Plan:
        """Reads a message, which is about `match` unless it is `answering` a reel.

        It may change the member's `last` reel, by default their newest of the match. With choices
        that were `tapped` beside it, it always asks afresh. A `season` is a choice of matches.
        """
        about = answering or match
        team_id = about.team_id if about else self._scope.team_of(member)
        intent.check_asks_for_reel(message := self.parse(text, sport, people, team_id), sport)
        if match and not last:
            theirs = (JobRow.member_id == member.id) & (JobRow.state != State.FAILED)
            last = next(iter(self._where(_showing(match.id) & theirs)), None)
        reel = None if tapped else answering or last
        if reel and reel.asks_team and (colour := intent.team_answer(message)):
            return Plan(reel.match_ids, reel.order.for_team_in(colour))
        if not (reel and reel.sport == sport and (answering or intent.changes_last_reel(message))):
            draft = Draft(intent.over_taps(message, tapped or Request()))
            if message.corrections.undo:
                raise RequestError(intent.NOTHING_TO_UNDO)
            draft = draft.after(reel.draft) if reel and reel.sport == sport else draft
            order = Order(
                draft, message.corrections, sport=sport.name, remarks=message.remarks, text=text
            )
            if draft.request.season:
                return Plan(tuple(season) or self._season(sport, team_id), order)
            return Plan((match.id,) if match else (), order, fresh=True)

        draft, corrections, replaces = reel.draft, message.corrections, None
        # "drop 3" and, a moment later, "drop 5" are about the same list, and make one reel.
        same_list = last and (last.match_ids, last.draft.clips) == (reel.match_ids, draft.clips)
        if last and last.job.unfinished and same_list:
            draft, corrections, replaces = last.draft, last.order.corrections + corrections, last.id
        changed = intent.draft_for(message, draft, reply=True)
        if replaces and not draft.fixed and draft.request.seconds != reel.draft.request.seconds:
            changed = replace(changed, fixed=False)  # its new length is still to be met
        order = Order(
            changed,
            corrections,
            sport=sport.name,
            remarks=message.remarks,
            text=reel.order.text,
            change=one_line(text)[:LONGEST_CHANGE],
        )
        match_ids = self._season(sport, team_id) if message.stated.season else reel.match_ids
        return Plan(match_ids, order, replaces=replaces)

    def order(
        self, member: Member, plan: Plan, reel_id: str | None = None, most_bytes: int | None = None
    ) -> Reel:
        """Ordering with the same `reel_id` again adds nothing."""
        reel_id = reel_id or new_job_id()
        if plan.replaces and plan.replaces != reel_id:
            self.delete(member, plan.replaces)
        with self._library.session() as session:
            if not session.get(JobRow, reel_id):
                check_job_limit(session, member)
                present = session.scalars(
                    select(MatchRow.id).where(MatchRow.id.in_(plan.match_ids), self._scope.matches)
                )
                links = [ReelMatchRow(reel_id=reel_id, match_id=match_id) for match_id in present]
                if not links:
                    raise RequestError(GONE)
                order = ORDER.dump_python(replace(plan.order, most_bytes=most_bytes), mode="json")
                job = JobRow(id=reel_id, member_id=member.id, stage=Stage.WAIT, state=State.WAITING)
                for row in (job, ReelRow(id=reel_id, order=order), *links):
                    session.add(row)
                    session.flush()
        self._queue.start(reel_id)
        return self.get(reel_id)

    def plan_for_team(self, question: Reel, colour: str) -> Plan:
        """What had to wait for the answer to "which team is yours?"."""
        return Plan(question.match_ids, question.order.for_team_in(colour))

    def plan_again(self, reel: Reel) -> Plan:
        """The same clips, for a copy that was made smaller or has gone missing."""
        order = Order(replace(reel.draft, fixed=True), sport=reel.order.sport)
        return Plan(reel.match_ids, replace(order, change="Full quality"))

    def plan_update(self, reel: Reel) -> Plan:
        order = Order(reel.draft, sport=reel.order.sport, change="Brought up to date")
        return Plan(reel.match_ids, order)

    new_id = staticmethod(new_job_id)
    check_music = staticmethod(check_music_size)

    def plan_with_music(self, reel: Reel, content: bytes) -> Plan:
        request = replace(reel.draft.request, music=store_sent_music(self._library, content))
        draft = replace(reel.draft, request=request)
        return Plan(
            reel.match_ids,
            Order(draft, sport=reel.order.sport, text=reel.order.text, change="Music"),
        )

    @staticmethod
    def may_delete(member: Member, reel: Reel) -> bool:
        return member.id == reel.job.member_id or member.leads(reel.team_id)

    def delete(self, member: Member, reel_id: str) -> None:
        """Its share links go with it. For an unmade one, this is cancelling."""
        if (reel := self.find(reel_id)) and not self.may_delete(member, reel):
            raise NotAllowedError("Only whoever made a reel, a coach or the owner can delete it.")
        if reel:
            delete_reels(self._library, [reel_id])
            self._queue.cancel([reel_id])

    def _season(self, sport: Sport, team_id: int) -> tuple[int, ...]:
        if match_ids := season_ids(self._library, sport.name, team_id):
            return tuple(match_ids)
        raise RequestError("The team has no matches from this season yet, so send me one.")

    @property
    def _listed(self) -> ColumnElement[bool]:
        return ReelRow.id.not_in(self._scope.reels_beyond(self._scope.listed))

    def _where(self, condition: ColumnElement[bool], most: int | None = MOST_LISTED) -> list[Reel]:
        ours = ReelRow.id.not_in(self._scope.reels_beyond(self._scope.matches))
        newest = select(ReelRow).join(JobRow).where(condition, ours).order_by(JobRow.made_at.desc())
        with self._library.session() as session:
            if not (rows := session.scalars(newest.limit(most)).all()):
                return []
            guarded = set(session.scalars(select(ChildRow.team_id).filter_by(hidden=True)))
            withdrawn = withdrawn_spans(session)
            return [Reel.of(self._library, row, withdrawn, guarded) for row in rows]


def _showing(match_id: int | None) -> ColumnElement[bool]:
    """The reels of this match alone, or with None those of several."""
    reels = select(ReelMatchRow.reel_id).group_by(ReelMatchRow.reel_id)
    alone = (func.count() == 1) & (func.min(ReelMatchRow.match_id) == match_id)
    return ReelRow.id.in_(reels.having(alone if match_id else func.count() > 1))
