"""What time of day the video shows: from a kick-off in the notes, or from the camera's clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from matchreel.domain import timecode
from matchreel.domain.match import ClockRun, Match, Sport
from matchreel.domain.note import KICKOFF, VIDEO_START, Note
from matchreel.notes.alignment.kickoffs import kickoff_time, placed_kickoffs
from matchreel.notes.alignment.timing import DAY, HOUR, UNLIKELY, Timing, reading, wall_clock

FILMED_BREAK_SECONDS = 150
"""With less video than this between two periods, the break was cut out."""
ANNOUNCEMENTS = 4
"""A chat speaks of the kick-off before it comes, so its last few mentions are all tried."""


def times_of_day(match: Match, anchors: Sequence[Note], sport: Sport) -> Iterator[Timing]:
    times: dict[int, list[float]] = {1: [], 2: []}
    for note in anchors:
        if note.kind == KICKOFF and (time := kickoff_time(note.when)) is not None:
            times[note.when.half or 1].append(time)
    halves = match.periods[:: max(1, len(match.periods) // 2)]
    starts = {half: period.start for half, period in enumerate(halves, 1)}
    starts |= placed_kickoffs(anchors)

    second = {2: times[2][-1]} if times[2] else {}
    for first in times[1][::-1][:ANNOUNCEMENTS]:
        yield _from_kickoffs(match, starts, {1: first} | (second if 2 in starts else {}), sport)
    if second and not (times[1] and 2 in starts):
        alone = _from_kickoffs(match, starts if 2 in starts else {2: starts[1]}, second, sport)
        yield replace(alone, odds=UNLIKELY * bool(times[1]))
    for note in anchors:
        if note.kind == VIDEO_START and (time := kickoff_time(note.when)) is not None:
            yield Timing(
                tuple(replace(r, offset=r.offset + time) for r in wall_clock(match.footage))
            )
    if filmed := match.footage.parts[0].recorded_at:
        yield from _from_the_camera(match, filmed)


def _from_kickoffs(
    match: Match, starts: dict[int, float], told: dict[int, float], sport: Sport
) -> Timing:
    """One kick-off sets both halves only if the break between them is known."""
    wall, runs = wall_clock(match.footage), list[ClockRun]()
    unbroken = wall[-1].offset > 0 or all(
        later.start - period.end > FILMED_BREAK_SECONDS for period, later in pairwise(match.periods)
    )
    turn = starts.get(2, wall[-1].end) if 1 in starts else 0
    for half, time in told.items():
        first, last = (0, turn) if half == 1 else (turn, wall[-1].end)
        first, last = (0, wall[-1].end) if unbroken and len(told) == 1 else (first, last)
        offset = time - reading(wall, starts[half])
        runs += [ClockRun(max(first, r.start), min(last, r.end), r.offset + offset) for r in wall]
    half, time = next(iter(told.items()))
    place = match.footage.position(max(0, starts[half]))
    words = f"I took {place} in the video to be the {sport.start_name} at {_hour(time)}"
    if not unbroken and len(told) == 1:
        words += f'; for the other half, add a note such as "2nd half {sport.start_name} 3:05 pm"'
    return Timing(tuple(runs), f"{words}.")


def _from_the_camera(match: Match, filmed: datetime) -> Iterator[Timing]:
    """A file gives its time in Greenwich. The club's computer is likely to know the local zone."""
    zone = filmed.astimezone().utcoffset()
    zones = dict.fromkeys(range(-11 * HOUR, 13 * HOUR, HOUR), UNLIKELY)
    zones[int(zone.total_seconds()) if zone else 0] = 0
    wall = wall_clock(match.footage)
    for east, odds in zones.items():
        for length in (0, match.footage.parts[0].seconds):  # some cameras note when a file ends
            began = (filmed.timestamp() + east - length) % DAY
            yield Timing(
                tuple(replace(run, offset=run.offset + began) for run in wall),
                f"By the camera's clock, I took the video to start at {_hour(began)}.",
                odds + UNLIKELY / 4 * (1 + 2 * bool(length)),
            )


def _hour(seconds: float) -> str:
    return timecode.position(seconds % DAY // 60)
