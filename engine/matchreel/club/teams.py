"""The club's teams, and each one's roster."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from matchreel.club.scope import Scope
from matchreel.club.values import Member, check_coach, check_owner
from matchreel.club.wording import counted
from matchreel.domain import limits
from matchreel.domain.errors import AmbiguousError, NotAllowedError, RequestError
from matchreel.domain.heading import one_line
from matchreel.domain.kit import COLOURS
from matchreel.domain.note import name_words
from matchreel.domain.roster import MOST_CHILDREN, Child, children_called, read_roster
from matchreel.library.database import Library
from matchreel.library.deletion import delete_reels
from matchreel.library.forgetting import Forgetting
from matchreel.library.tables import (
    FIRST_TEAM,
    ChildRow,
    InvitationRow,
    MatchRow,
    MemberRow,
    MembershipRow,
    TeamRow,
)
from matchreel.library.teams import ClubTeam, crest_path, load_team, reopen_approvals

NO_SUCH_TEAM = "That team is not one of yours."
HIDDEN_CHILD_GOES = (
    " Their tagged plays stay out of reels, and links that were never approved end. Plays that only"
    " notes name them in can be shown again."
)


class Teams:
    colours = tuple(COLOURS)

    def __init__(self, library: Library, scope: Scope) -> None:
        self._library, self._scope = library, scope

    def all(self) -> list[ClubTeam]:
        with self._library.session() as session:
            ids = select(TeamRow.id).where(self._scope.covers(TeamRow.id)).order_by(TeamRow.id)
            return [load_team(session, team_id) for team_id in session.scalars(ids).all()]

    def get(self, team_id: int | None = None) -> ClubTeam:
        """By default, the one whose matches are listed."""
        wanted = select(TeamRow.id).filter_by(id=team_id or self._scope.team_id or FIRST_TEAM)
        with self._library.session() as session:
            if not (found := session.scalar(wanted.where(self._scope.covers(TeamRow.id)))):
                raise NotAllowedError(NO_SUCH_TEAM)
            return load_team(session, found)

    def exists(self, team_id: int) -> bool:
        with self._library.session() as session:
            return session.get(TeamRow, team_id) is not None

    def choose(self, member: Member, team_id: int) -> ClubTeam:
        """The one that the member sees and adds to from now on."""
        team = self.get(team_id)
        with self._library.session() as session:
            session.get_one(MemberRow, member.id).team_id = team.id
        return team

    def add(self, member: Member, name: str) -> ClubTeam:
        check_owner(member, "add a team")
        with self._library.session() as session:
            session.add(row := TeamRow(name=_free_name(session, name, None)))
            session.flush()
            return load_team(session, row.id)

    def describe(self, member: Member, name: str, colour: str | None, sport: str | None) -> None:
        check_coach(member, team_id := self.get().id, "change the team")
        with self._library.session() as session:
            row = session.get_one(TeamRow, team_id)
            row.name = _free_name(session, name, team_id) if name.strip() or row.name else ""
            row.colour, row.sport = colour, sport

    def remove(self, member: Member) -> None:
        check_owner(member, "remove a team")
        team_id = self.get().id
        with self._library.session() as session:
            members = select(MembershipRow).filter_by(team_id=team_id, removed_at=None)
            parents = members.join(MemberRow).where(
                ~MemberRow.owner, MemberRow.removed_at.is_(None)
            )
            in_use = session.scalar(select(MatchRow.id).filter_by(team_id=team_id))
            if team_id == FIRST_TEAM or in_use or session.scalar(parents):
                raise RequestError("Only an added team with no matches and no members can go.")
            session.execute(update(MemberRow).filter_by(team_id=team_id).values(team_id=None))
            session.execute(delete(InvitationRow).filter_by(team_id=team_id))
            session.execute(delete(TeamRow).filter_by(id=team_id))
        crest_path(self._library, team_id).unlink(missing_ok=True)
        self._library.flush()

    def enrol(self, member: Member, text: str) -> None:
        """Adds the children in a list. One who is there already gets the number that it gives."""
        team, typed = self.get(), read_roster(text)
        check_coach(member, team.id, "change the roster")
        known = {tuple(name_words(child.name)): child.id for child in team.roster}
        if len(known.keys() | {tuple(name_words(name)) for name in typed}) > MOST_CHILDREN:
            raise RequestError(f"A roster can have {MOST_CHILDREN} children at most.")
        with self._library.session() as session:
            for name, number in typed.items():
                if not (child_id := known.get(tuple(name_words(name)))):
                    session.add(ChildRow(team_id=team.id, name=name, number=number))
                elif number is not None:
                    session.get_one(ChildRow, child_id).number = number

    def child(self, child_id: int) -> Child:
        if not (found := next((c for c in self.get().roster if c.id == child_id), None)):
            raise RequestError("That child is not on this team's roster.")
        return found

    def child_called(self, name: str) -> Child:
        found = children_called(name, self.get().roster)
        if len(found) > 1:
            raise AmbiguousError("Which one?", [f"my child is {child.name}" for child in found])
        if not found:
            raise RequestError(
                f"{name} is not on the team's roster yet, so ask a coach to add them."
            )
        return found[0]

    def claim(self, member: Member, child_id: int | None) -> None:
        """Says which child of the team is the member's."""
        key = {"member_id": member.id, "team_id": self.get().id}
        child_id = self.child(child_id).id if child_id else None
        with self._library.session() as session:
            session.merge(MembershipRow(**key)).child_id = child_id

    def child_of(self, member: Member, team_id: int | None = None) -> Child | None:
        team = self.get(team_id)
        with self._library.session() as session:
            membership = session.get(MembershipRow, (member.id, team.id))
        return next((c for c in team.roster if membership and c.id == membership.child_id), None)

    def hide(self, member: Member, child_id: int, *, hidden: bool) -> None:
        check_coach(member, team_id := self.get().id, "say who is not to be shown")
        child = self.child(child_id)
        with self._library.session() as session:
            session.get_one(ChildRow, child.id).hidden = hidden
            if hidden:
                reopen_approvals(session, team_id)

    @staticmethod
    def hiding_words(name: str, *, hidden: bool) -> str:
        if not hidden:
            return f"{name} may be shown."
        return (
            f"Plays tagged with {name} are left out, and the team's reels need a coach's approval "
            f"before they are passed on. {name} may still be in the background."
        )

    def removal_warning(self, member: Member, child_id: int) -> str:
        team, child = self._leaving(member, child_id)
        with self._library.session() as session:
            count = len(_forgetting(session, team, child).doomed_reels)
        reels = f" and the {counted(count, 'reel')} of them" * bool(count)
        words = f"Remove {child.name}? This takes their name from every tag and note{reels}."
        return words + HIDDEN_CHILD_GOES * child.hidden

    def remove_child(self, member: Member, child_id: int) -> None:
        team, child = self._leaving(member, child_id)
        with self._library.session() as session:
            doomed = _forgetting(session, team, child).doomed_reels
        delete_reels(self._library, doomed)
        with self._library.session() as session:
            forgetting = _forgetting(session, team, child)
            if child.hidden:
                forgetting.keep_hidden(member.id)
            forgetting.forget()
            session.execute(
                update(MembershipRow).filter_by(child_id=child_id).values(child_id=None)
            )
            session.execute(delete(ChildRow).filter_by(id=child_id))
        self._library.flush()

    def _leaving(self, member: Member, child_id: int) -> tuple[ClubTeam, Child]:
        team, child = self.get(), self.child(child_id)
        check_coach(member, team.id, "change the roster")
        return team, child


def _forgetting(session: Session, team: ClubTeam, child: Child) -> Forgetting:
    others = [other.name for other in team.roster if other != child]
    return Forgetting(session, team.id, child.name, others)


def _free_name(session: Session, typed: str, team_id: int | None) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise RequestError(f"Give the team a name of 1 to {limits.NAME_CHARACTERS} letters.")
    others = session.scalars(select(TeamRow.name).where(TeamRow.id != (team_id or 0)))
    if name.casefold() in map(str.casefold, others):
        raise RequestError(f"The club has a team called {name} already.")
    return name
