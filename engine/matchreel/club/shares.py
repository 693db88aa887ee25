"""Links that open one reel for people with no account."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select

from matchreel.club.consent import Consent
from matchreel.club.reels import Reels
from matchreel.club.values import Member, Reel
from matchreel.domain.errors import NotAllowedError
from matchreel.library.database import Library
from matchreel.library.tables import Approval, ShareRow

SHARE_DAYS = 30
WITHHELD = "This reel has been taken down, so it cannot be passed on."
ASKED = "This team's reels need a coach's approval before they are passed on. I have asked for it."
REFUSED = "The coach has not approved this reel, so it cannot be passed on."


@dataclass(frozen=True)
class Share:
    token: str
    reel: Reel
    member: Member
    expires_at: float


class Shares:
    def __init__(self, library: Library, reels: Reels, consent: Consent) -> None:
        self._library, self._reels, self._consent = library, reels, consent

    def link_to(self, member: Member, reel_id: str) -> Share:
        """The member's own, which is made if they have none."""
        if (reel := self._reels.get(reel_id)).withheld:
            raise NotAllowedError(WITHHELD)
        if not self._consent.ask_approval(member, reel):
            raise NotAllowedError(REFUSED if reel.approval == Approval.REFUSED else ASKED)
        if live := self._live((ShareRow.member_id == member.id) & (ShareRow.reel_id == reel_id)):
            return live[0]
        share = ShareRow(token=secrets.token_urlsafe(18), reel_id=reel_id, member_id=member.id)
        share.expires_at = time.time() + SHARE_DAYS * 86400
        with self._library.session() as session:
            session.add(share)
        return Share(share.token, reel, member, share.expires_at)

    def find(self, token: str) -> Share | None:
        """None unless it opens its reel now."""
        found = self._live(ShareRow.token == token) if token.isprintable() else []
        return next((s for s in found if s.reel.may_pass_on), None)

    def listed(self, member: Member, reel_id: str | None = None) -> list[Share]:
        """A member's own links, and all those of the teams that they coach."""
        shares = self._live(ShareRow.reel_id == (reel_id or ShareRow.reel_id))
        return [s for s in shares if s.member.id == member.id or member.leads(s.reel.team_id)]

    def revoke(self, member: Member, token: str) -> None:
        for share in self._live(ShareRow.token == token):
            if not (share.member.id == member.id or member.leads(share.reel.team_id)):
                raise NotAllowedError(
                    f"Only {share.member.name} or a coach can turn that link off."
                )
            with self._library.session() as session:
                session.execute(delete(ShareRow).filter_by(token=token))

    def _live(self, condition: ColumnElement[bool]) -> list[Share]:
        live = select(ShareRow).where(condition, ShareRow.expires_at > time.time())
        with self._library.session() as session:
            rows = session.scalars(live.order_by(ShareRow.expires_at.desc())).all()
        reels = {reel.id: reel for reel in self._reels.among({row.reel_id for row in rows})}
        return [
            Share(row.token, reels[row.reel_id], Member.of(row.member), row.expires_at)
            for row in rows
            if row.reel_id in reels
        ]
