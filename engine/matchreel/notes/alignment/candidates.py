"""The ways in which the notes' times might map to the video. The signals choose among them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matchreel.domain.match import ClockRun, Match, Period, Sport
from matchreel.domain.note import Note, When
from matchreel.notes.alignment.anchors import kickoff_guesses, times_of_day
from matchreel.notes.alignment.timing import FAR_FETCHED, UNLIKELY, Timing, wall_clock, wall_time

MISSED_MINUTES = 1.5
OVERRUN_MINUTES = 4
"""Notes that go on for longer than this after the video's one period are about another too."""
OTHERWISE = 'if the match began elsewhere, add a note such as "{} at 2:15 in the video"'


def timings(
    match: Match, whens: Sequence[When], anchors: Sequence[Note], sport: Sport
) -> list[Timing]:
    """The candidates for notes whose times have one form; none if nothing sets their clock."""
    video = Timing((ClockRun(0, match.footage.seconds, 0),))
    form = whens[0].form
    if form == "video":
        return [video]
    if form == "day":
        return list(times_of_day(match, anchors, sport))
    if form == "tap":  # whose time zone is the club's own
        days = times_of_day(match, anchors, sport)
        return [replace(timing, warning="") for timing in days if timing.odds > UNLIKELY]
    found = list(_match_clocks(match, whens, anchors, sport))
    if form == "stopwatch":
        found.append(replace(video, warning="I took the notes' times as places in the video."))
        if all(when.seconds < 24 * 60 for when in whens):
            days = times_of_day(match, anchors, sport)
            found += [replace(timing, time_of_day=True) for timing in days]
    return found


def _match_clocks(
    match: Match, whens: Sequence[When], anchors: Sequence[Note], sport: Sport
) -> Iterator[Timing]:
    halves = [when.seconds - 60 * (when.added - 1) for when in whens if when.added]
    longest = 60 * max(sport.half_minutes, default=0)
    # A lone 90+2 gives twice the length of a half.
    written = min(halves) / (1 + (min(halves) > longest)) if halves and longest else None
    if match.clock:
        second = [run.start + run.offset for run in match.clock if run.half == 2]
        shown = 300 * (min([*second, longest]) // 300)
        yield Timing(match.clock, odds=-FAR_FETCHED, half_seconds=written or shown)
        return
    otherwise = OTHERWISE.format(sport.start_name)
    for periods, odds, given in kickoff_guesses(match, anchors):
        start = match.footage.position(max(0, periods[0].start))
        words = "" if given else f"I counted the notes' minutes from {start}; {otherwise}."
        for timing in _from_periods(match, periods, whens, written, sport):
            yield replace(timing, warning=timing.warning or words, odds=timing.odds + odds)


def _from_periods(
    match: Match,
    periods: Sequence[Period],
    whens: Sequence[When],
    half_seconds: float | None,
    sport: Sport,
) -> Iterator[Timing]:
    wall, lengths = wall_clock(match.footage), sport.half_minutes
    if not lengths:
        yield Timing(_running(wall, [(periods[0], 0, 1)]))
        return
    if len(periods) > 2:
        runs = [(p, 60.0 * p.first_minute, 1 + (p.number > len(periods) / 2)) for p in periods]
        yield Timing(_running(wall, runs), half_seconds=runs[len(periods) // 2][1])
        return

    longest = max(wall_time(wall, p.end - 1) - wall_time(wall, p.start) for p in periods)
    usual = max((m for m in lengths if m <= longest / 60 + MISSED_MINUTES), default=lengths[-1])
    guesses = {60.0 * m: FAR_FETCHED * (m != usual) for m in lengths if abs(m - usual) <= 5}
    beyond = any(w.half == 2 or w.seconds > longest + 60 * OVERRUN_MINUTES for w in whens)
    for length, odds in ({half_seconds: 0.0} if half_seconds else guesses).items():
        running = _running(wall, [(p, length * (p.number - 1), p.number) for p in periods])
        if periods[-1].number == 1:
            later = "I took this video to be the second half, as the notes fit that best."
            yield Timing(_running(wall, [(periods[0], length, 2)]), later, odds + UNLIKELY, length)
            running += (ClockRun(0, 0, length, 2),) * beyond  # not filmed, but it has its minutes
        yield Timing(running, "", odds, length)


def _running(
    wall: Sequence[ClockRun], periods: Sequence[tuple[Period, float, int]]
) -> tuple[ClockRun, ...]:
    """A match clock, from each period with what the clock reads at its start and its half."""
    return tuple(
        ClockRun(first, last, run.offset - wall_time(wall, period.start) + shown, half)
        for period, shown, half in periods
        for run in wall
        if (first := max(run.start, period.start)) < (last := min(run.end, period.end))
    )
