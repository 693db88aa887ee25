"""Where the halves begin, and what time of day the video shows: by the notes or the camera."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from matchreel.domain import timecode
from matchreel.domain.match import ClockRun, Match, Period, Sport
from matchreel.domain.note import KICKOFF, VIDEO_START, Note, When
from matchreel.notes.alignment.timing import (
    DAY,
    FAR_FETCHED,
    HOUR,
    UNLIKELY,
    Timing,
    as_time_of_day,
    wall_clock,
    wall_time,
)

Guess = tuple[list[Period], float, bool]
"""Periods, their log odds, and whether the user gave them."""
FILMED_BREAK_SECONDS = 150
"""With less video than this between two periods, the break was cut out."""
ANNOUNCEMENTS = 4
"""A chat speaks of the kick-off before it comes, so its last few mentions are all tried."""


def kickoff_guesses(match: Match, anchors: Sequence[Note]) -> Iterator[Guess]:
    """A kick-off "at 10:30" may be a place in the video or a time of day, so both are offered."""
    certain = placed_kickoffs(anchors)
    kickoffs = [note.when for note in anchors if note.kind == KICKOFF]
    written = [when for when in kickoffs if when.form == "stopwatch" and when.seconds > 0]
    places = {w.half or 1: w.seconds for w in written if w.seconds < match.footage.seconds}
    if certain:
        yield _moved(match, places | certain), 0, True
        return
    hourly = all(when.seconds % 5 == 0 and when.seconds >= 8 * 60 for when in written)
    if places:
        yield _moved(match, places), UNLIKELY / 4 * hourly, True
    yield list(match.periods), FAR_FETCHED * bool(places and not hourly), False
    if by_camera := _by_the_camera(match, kickoffs):
        yield _moved(match, by_camera), UNLIKELY / 2, True


def placed_kickoffs(anchors: Sequence[Note]) -> dict[int, float]:
    """For each half that the notes place beyond doubt, its start on the footage's timeline."""
    return {
        note.when.half or 1: note.when.seconds * (1 if note.kind == KICKOFF else -1)
        for note in anchors
        if (note.kind == KICKOFF and note.when.form == "video")
        or (note.kind == VIDEO_START and note.when.form in ("minute", "stopwatch"))
    }


def misplaced_kickoffs(match: Match, anchors: Sequence[Note], sport: Sport) -> Iterator[str]:
    end = match.footage.seconds
    if any(start >= end for start in placed_kickoffs(anchors).values()):
        end_words = f"the video's end at {timecode.position(end)}"
        yield f"The notes put a {sport.start_name} after {end_words}; check it."


def kickoff_time(when: When) -> float | None:
    """As a time of day, if it can be one."""
    if when.form == "day":
        return when.seconds + when.vague / 4
    fits = when.form == "stopwatch" and 60 <= when.seconds < 24 * 60
    return as_time_of_day(when.seconds) if fits else None


def _by_the_camera(match: Match, kickoffs: Sequence[When]) -> dict[int, float]:
    """From a kick-off's time of day, for a recording that started after it or before."""
    filmed = match.footage.parts[0].recorded_at
    times = [time for when in kickoffs if when.half != 2 and (time := kickoff_time(when))]
    if not filmed or not times:
        return {}
    local = filmed.astimezone()
    start = (times[-1] - HOUR * local.hour - 60 * local.minute - local.second + HOUR) % DAY - HOUR
    return {1: start} if start < match.footage.parts[0].seconds else {}


def _moved(match: Match, given: dict[int, float]) -> list[Period]:
    known = {period.number: period for period in match.periods}
    if len(known) == 1 and given.keys() == {2} and given[2] < match.footage.seconds / 3:
        known = {}  # the video is the second half alone
    elif len(known) == 4 and 2 in given:
        given = {2 * half - 1: start for half, start in given.items()}
    starts = sorted(({number: period.start for number, period in known.items()} | given).items())
    # What was taken for the first half may have been the warm-up.
    first = starts[0][1]
    later = [start for _, start in starts[1:] if start > first]
    return [
        replace(known.get(number, Period(start, end, number)), start=start, end=end)
        for (number, _), start, end in zip(
            starts, [first, *later], [*later, match.footage.seconds], strict=False
        )
    ]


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
        offset = time - wall_time(wall, starts[half])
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
