"""The buttons that parents tap at the pitch, as one event each, and as a match's notes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.domain.note import KICKOFF, Note, When
from matchreel.domain.source import Source
from matchreel.library.tables import TapRow

HALF_TIME = "half_time"
SAME_EVENT_SECONDS, DOUBLE_TAP_SECONDS = 45, 8
"""Between two parents' taps for one event, and between one parent's."""
CLOCK_SLACK_SECONDS = 180
BETWEEN_MATCHES_SECONDS = 75 * 60


@dataclass(frozen=True)
class Tap:
    id: int
    at: float
    kind: str
    side: str | None
    name: str | None
    members: frozenset[int]


def taps_between(session: Session, team_id: int, start: float, end: float) -> list[Tap]:
    """In order. An event has the time of whoever was quickest."""
    wanted = select(TapRow).filter_by(team_id=team_id).where(TapRow.at.between(start, end))
    events: list[Tap] = []
    for row in session.scalars(wanted.order_by(TapRow.at, TapRow.id)):
        tap = Tap(row.id, row.at, row.kind, row.side, row.name, frozenset([row.member_id]))
        if first := next((event for event in events[::-1] if _repeats(tap, event)), None):
            both = replace(first, name=tap.name or first.name, members=first.members | tap.members)
            events[events.index(first)] = both
        else:
            events.append(tap)
    return events


def remove_event(session: Session, tap_id: int) -> None:
    """With every parent's tap for it."""
    if first := session.get(TapRow, tap_id):
        same = delete(TapRow).filter_by(team_id=first.team_id, kind=first.kind, side=first.side)
        session.execute(same.where(TapRow.at.between(first.at, first.at + SAME_EVENT_SECONDS)))


def last_match(taps: Sequence[Tap]) -> list[Tap]:
    gaps = (n for n in range(1, len(taps)) if taps[n].at - taps[n - 1].at > BETWEEN_MATCHES_SECONDS)
    return list(taps[max(gaps, default=0) :])


def tapped_notes(
    session: Session, team_id: int, parts: Sequence[Source], day: date
) -> dict[int, Note]:
    """Those from while the camera ran. If its files have no clock, those of the match's `day`."""
    clocks = [(part.recorded_at.timestamp(), part.seconds) for part in parts if part.recorded_at]
    if clocks and parts[0].recorded_on == day:
        start = min(at - seconds for at, seconds in clocks)  # some cameras note when a file ends
        end = max(at + seconds for at, seconds in clocks)
        taps = taps_between(
            session, team_id, start - CLOCK_SLACK_SECONDS, end + CLOCK_SLACK_SECONDS
        )
        taps = [tap for tap in taps if tap.kind != KICKOFF]
    else:
        midnight = datetime.combine(day, datetime.min.time()).timestamp()
        taps = last_match(taps_between(session, team_id, midnight, midnight + 86400))
    notes, half = {}, 1
    for tap in taps:
        half += tap.kind == HALF_TIME
        local = datetime.fromtimestamp(tap.at).astimezone()
        seconds = 3600 * local.hour + 60 * local.minute + local.second
        if tap.kind == KICKOFF:
            notes[tap.id] = Note(When("day", seconds, half=min(half, 2)), KICKOFF)
        elif tap.kind != HALF_TIME:
            people = (tap.name,) if tap.name else ()
            notes[tap.id] = Note(When("tap", seconds), tap.kind, people=people, team=tap.side)
    return notes


def _repeats(tap: Tap, event: Tap) -> bool:
    within = DOUBLE_TAP_SECONDS if tap.members <= event.members else SAME_EVENT_SECONDS
    return (tap.kind, tap.side) == (event.kind, event.side) and tap.at - event.at <= within
