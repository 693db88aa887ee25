"""The buttons for the touchline. Their taps become the notes of the video that is sent later."""

import time
from dataclasses import dataclass

from sqlalchemy import delete, select

from matchreel.club.teams import Teams
from matchreel.club.values import Member
from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.note import KICKOFF
from matchreel.domain.request import THEM, US
from matchreel.domain.roster import Child
from matchreel.library.database import Library
from matchreel.library.tables import TapRow
from matchreel.library.taps import (
    BETWEEN_MATCHES_SECONDS,
    HALF_TIME,
    Tap,
    last_match,
    taps_between,
)

OFFERED_KINDS = ("chance", "save")


@dataclass(frozen=True)
class Button:
    label: str
    kind: str
    side: str | None = None

    @property
    def is_ours(self) -> bool:
        """Whether one of the team's children can be named for it."""
        return self.side == US


class Live:
    def __init__(self, library: Library, teams: Teams) -> None:
        self._library, self._teams = library, teams

    @staticmethod
    def buttons(sport: Sport) -> list[Button]:
        if not (score := sport.scoring_kind):
            raise RequestError(f"I have no live buttons for {sport.label}, so send notes instead.")
        kinds = [kind for kind in sport.kinds if kind.name in OFFERED_KINDS]
        return [
            Button(f"Our {score.label}", score.name, US),
            Button(f"Their {score.label}", score.name, THEM),
            *(Button(kind.label.capitalize(), kind.name) for kind in kinds),
            Button(sport.start_name.capitalize(), KICKOFF),
            Button("Half-time", HALF_TIME),
        ]

    def tap(self, member: Member, button: Button, at: float | None = None) -> int:
        """Gives the tap's id, by which it can be given a name."""
        if len(self.events()) >= limits.NOTES_A_MATCH:
            raise RequestError("That is more taps than a match can have.")
        row = TapRow(team_id=self._teams.get().id, member_id=member.id, at=at or time.time())
        row.kind, row.side = button.kind, button.side
        with self._library.session() as session:
            session.add(row)
            session.flush()
            return row.id

    def scorers(self) -> list[Child]:
        return list(self._teams.get().roster)

    def name(self, tap_id: int, child_id: int) -> None:
        own = select(TapRow).filter_by(id=tap_id, team_id=self._teams.get().id)
        name = self._teams.child(child_id).name
        with self._library.session() as session:
            if row := session.scalar(own):
                row.name = name

    def take_back(self, member: Member) -> None:
        """The member's part in the last event that they tapped."""
        theirs = [event for event in self.events() if member.id in event.members]
        if not theirs:
            raise RequestError("You have tapped nothing that I could take back.")
        which = {"team_id": self._teams.get().id, "member_id": member.id, "kind": theirs[-1].kind}
        with self._library.session() as session:
            session.execute(delete(TapRow).filter_by(**which).where(TapRow.at >= theirs[-1].at))

    def events(self) -> list[Tap]:
        """Of the match that is going on."""
        now, team_id = time.time(), self._teams.get().id
        with self._library.session() as session:
            taps = last_match(taps_between(session, team_id, now - 86400 / 4, now))
        return taps if taps and now - taps[-1].at < BETWEEN_MATCHES_SECONDS else []

    def report(self, sport: Sport) -> tuple[str, list[str]]:
        """The running score, and a line for each event, the latest first."""
        labels, events = {(b.kind, b.side): b.label for b in self.buttons(sport)}, self.events()
        ours, theirs = (sum(event.side == side for event in events) for side in (US, THEM))
        lines = [
            f"{time.strftime('%H:%M', time.localtime(event.at))} "
            + ", ".join(filter(None, (labels.get((event.kind, event.side)), event.name)))
            for event in events[::-1]
        ]
        return f"{self._teams.get().name or 'Us'} {ours}\u2013{theirs} Them", lines
