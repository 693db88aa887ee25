"""How old things are, by a clock that may be wrong."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import func, select

from matchreel.library.database import Library
from matchreel.library.memos import Memos
from matchreel.library.tables import JobRow, MatchRow

DAY = 86400
LONGEST_GAP_DAYS = 14
"""A longer gap between two looks at the clock may be a jump, so it makes nothing older."""


@dataclass(frozen=True)
class ClockLog:
    last_seen: float
    jumps: tuple[tuple[float, float], ...] = ()


def look_at_clock(library: Library) -> Callable[[float], float]:
    """Notes the time, and gives a function from a past moment to its age in days."""
    logs, now = Memos(library, "clock", ClockLog), time.time()
    log = logs.get("clock") or ClockLog(_last_activity(library) or now)
    jumps = [(start, end) for start, end in log.jumps if start < now - LONGEST_GAP_DAYS * DAY]
    if now - log.last_seen > LONGEST_GAP_DAYS * DAY:
        jumps.append((log.last_seen, now))
    logs.put("clock", ClockLog(now, tuple(jumps)))

    def age_days(moment: float) -> float:
        skipped = sum(max(0, min(end, now) - max(start, moment)) for start, end in jumps)
        return (now - moment - skipped) / DAY

    return age_days


def _last_activity(library: Library) -> float:
    with library.session() as session:
        columns = JobRow.made_at, MatchRow.added_at
        return max(session.scalar(select(func.max(column))) or 0 for column in columns)
