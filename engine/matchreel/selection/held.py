"""The clips of a reel that has been edited by hand. Each stays as it was until it is edited."""

from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.cut_list import CutList, Draft, HeldClip, Scoreline
from matchreel.domain.match import Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.selection.extras import REPLAYS_SHARE, Extras, choices, deserves_replay
from matchreel.selection.lengths import tenths

Replayed = dict[Play, bool | None]
"""Plays that are cut to their clips, each with its `HeldClip.replayed`."""
MARGIN_SECONDS = 2.0
"""A clip that takes in an added moment shows this much on either side of it."""


def holding(draft: Draft, cut_list: CutList, match: Match) -> Draft:
    """The draft, knowing this cut list's clips."""
    replayed = {replay.play for replay in cut_list.replays}
    held = tuple(
        HeldClip(
            *(match.footage.spot(play.moment), clip.start, clip.end),
            *(play.kind.name, play.team, play.description),
            play in replayed or (False if deserves_replay(play, match, draft.request) else None),
        )
        for clip in cut_list.clips
        for play in [clip.play]
    )
    clips = tuple(clip.spot for clip in held)
    return replace(draft, clips=clips, held=held, seconds=cut_list.seconds)


def held_plays(match: Match, draft: Draft, sport: Sport) -> Replayed:
    """A play that has just been kept or added comes in whole, as far as its neighbours let it."""
    held, footage = {clip.spot: clip for clip in draft.held}, match.footage
    times = {spot: time for spot in draft.clips if (time := footage.time_of(spot)) is not None}
    taken = {time for spot, time in times.items() if spot in held}
    trimmed = {trim.spot for trim in draft.trims}
    plays: Replayed = {}
    for spot, time in times.items():
        if clip := held.get(spot):
            play = _as_cut(clip, time, taken, match, sport)
            plays[replace(play, trimmed=spot in trimmed)] = clip.replayed
            taken.add(play.moment)
    for time in (time for spot, time in times.items() if spot not in held):
        plays = _with_new(plays, time, match)
    return plays


def held_extras(
    match: Match,
    request: Request,
    plays: Replayed,
    slowed: Sequence[Play],
    scoreline: Scoreline | None,
) -> Extras:
    """Replays stay where they were. A new goal gets one, and other plays share any room left."""
    lengths = {play: tenths(play.seconds) for play in plays}
    seconds = max(request.seconds, sum(lengths.values()) / 10 / (1 - REPLAYS_SHARE))
    most = next(choices(match, request, seconds, lengths, slowed, scoreline))
    worthy = [play for play in plays if deserves_replay(play, match, request)]
    due = [p for p in worthy if plays[p] or (plays[p] is None and p.kind.scores)]
    more = [play for play in most.replayed if plays[play] is None and play not in due]
    replayed = *slowed, *due, *more[: max(0, len(most.replayed) - len(due))]
    return replace(most, replayed=tuple(dict.fromkeys(replayed)))


def _as_cut(clip: HeldClip, time: float, taken: set[float], match: Match, sport: Sport) -> Play:
    start, end = (time - clip.spot.second + second for second in (clip.start, clip.end))
    play = _play_near(time, match)
    its_own = play.moment == time or (start <= play.moment < end and play.moment not in taken)
    if not its_own and clip.kind and not (play.kind.scores and play.kind.name == clip.kind):
        said = {"kind": sport.kind(clip.kind), "team": clip.team, "description": clip.description}
        play = replace(play, **said, people=(), noted=False, origin=None)  # type: ignore[arg-type]
    moment = play.moment if its_own else time
    return replace(play, start=start, end=end, core=(start, end), moment=moment)


def _with_new(plays: Replayed, time: float, match: Match) -> Replayed:
    """A moment within a clip, or beside a clip's score, becomes part of that clip."""
    new = _play_near(time, match)
    host = next((play for play in plays if play.holds(time)), None)
    host = host or next((p for p in plays if p.kind.scores and new.holds(p.moment)), None)
    first, last = match.footage.span_at(time)
    within = host.start if host else time
    low = max([first, *(p.end for p in plays if p != host and p.start <= within)])
    high = min([last, *(p.start for p in plays if p != host and p.start > within)])
    if not host:
        return plays | {new.cut_to(max(low, new.start), min(high, new.end)): None}
    start = min(host.start, max(low, time - MARGIN_SECONDS))
    end = max(host.end, min(high, time + MARGIN_SECONDS))
    grown = replace(host, start=start, end=end, core=(start, end))
    return {grown if play == host else play: replayed for play, replayed in plays.items()}


def _play_near(time: float, match: Match) -> Play:
    return min(match.plays, key=lambda p: (not p.holds(time), abs(p.moment - time)))
