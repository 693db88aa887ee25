"""Where the halves begin: as detected, or as the notes say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matchreel.domain import timecode
from matchreel.domain.match import Match, Period, Sport
from matchreel.domain.note import KICKOFF, VIDEO_START, Note, When
from matchreel.notes.alignment.timing import DAY, FAR_FETCHED, HOUR, UNLIKELY, as_time_of_day

Guess = tuple[list[Period], float, bool]
"""Periods, their log odds, and whether the user gave them."""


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
