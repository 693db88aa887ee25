"""The plays of one shirt number, and the path of a player whom someone has pointed at."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from matchreel.domain.arrays import Flags
from matchreel.domain.cut_list import Aim, CutList
from matchreel.domain.footage import Spot
from matchreel.domain.match import Match, Sport
from matchreel.domain.play import Play, outside_of
from matchreel.domain.progress import Progress
from matchreel.editing.marks import added_play
from matchreel.signals.series import flags_for
from matchreel.signals.shirt_numbers import LEGIBLE_PIXELS
from matchreel.signals.shirts import Shirts, shirts_of
from matchreel.signals.wearers import Paths, number_of

ON_THE_BALL, NEAR_THE_BALL = 0.25, 0.7
"""Body heights."""
BALL_SHARE = 0.03
"""Of the seconds: with the ball at someone's feet in fewer, it is not being seen."""
SHOT, PASSED, UNSEEN, LOST = 1.0, 0.7, 0.25, 0.1
"""What a touch is worth, by what comes of it."""
FEWEST_TOUCHES = 3
"""Those that come to nothing are shown only to make up this many."""
OUTCOME_SECONDS = 6
AIM_UNITS = 0.15
"""With no ball seen, a player this near the middle of the picture is where the filmer looks."""
SAME_TOUCH_SECONDS, SAME_PLAY_SECONDS = 4, 4
CORE, SPAN = (-3.0, 3.5), (-4.0, 4.5)
LEGIBLE_SHARE = 0.1
TOO_FAR = "This video is too far away for me to read the shirts, so tag the clips instead."
NOT_READ = "I have not read this match's shirts yet, so ask for that number in a reel of its own."
FOUND = "I found number {} by the shirt, and may be wrong. A marker shows whom I mean."
UNSURE = "I am not sure of number {} anywhere in this video."
POINTED_SECONDS = 12
_latest: dict[object, Paths] = {}


def with_wearer(
    match: Match,
    wearer: tuple[str, int],
    worn: Collection[int],
    sport: Sport,
    home: Path,
    progress: Progress | None,
) -> Match:
    """The match with a play wherever the player with this team's colour and number has the ball.
    Without a `progress`, it uses only what has been read before."""
    (colour, number), players = wearer, match.players
    pixels = max(max(part.size_wh) for part in match.footage.parts) * players.height
    if (pixels >= LEGIBLE_PIXELS).sum() < LEGIBLE_SHARE * len(players):
        return _warned(match, TOO_FAR)
    if (shirts := shirts_of(match, home, progress)) is None:
        return _warned(match, NOT_READ)
    paths, side = _paths(match), [team.name for team in match.teams].index(colour)
    read = np.isin(paths.ids, paths.ids[shirts.number == number]) & (match.player_team == side)

    # Where the ball cannot be made out, the filmer's aim has to do.
    sees_ball = np.count_nonzero(shirts.ball < NEAR_THE_BALL) > BALL_SHARE * match.footage.seconds
    on_ball = shirts.ball < ON_THE_BALL if sees_ball else np.abs(players.x) < AIM_UNITS
    rows = np.flatnonzero(read & on_ball & _in_play(match)[players.second])
    rows = np.array([r for r in rows.tolist() if number_of(r, paths, shirts, worn) == number], int)
    breaks = np.flatnonzero(np.diff(players.second[rows]) > SAME_TOUCH_SECONDS) + 1
    ends = [_last_with_ball(int(t[-1]), paths, shirts) for t in np.split(rows, breaks) if len(t)]
    worths = {row: _outcome(row, match, paths, shirts) for row in ends}
    ranked, plays = sorted(worths, key=lambda row: -worths[row]), list(match.plays)
    for row in ranked[: max(FEWEST_TOUCHES, sum(worth >= PASSED for worth in worths.values()))]:
        plays = _with_touch(plays, match, paths, row, wearer, worths[row], sport)
    return _warned(replace(match, plays=tuple(plays)), (FOUND if ends else UNSURE).format(number))


def pointed_at(cut_list: CutList, match: Match, spot: Spot, aim: Aim) -> CutList:
    """With a marker on the player who is nearest to a point of the picture at that moment."""
    if (time := match.footage.time_of(spot)) is None:
        return cut_list
    part, second = match.footage.locate(time)
    edges = np.searchsorted(match.players.second, (time - POINTED_SECONDS, time + POINTED_SECONDS))
    paths = Paths.of(match, slice(*edges))
    if not len(rows := np.flatnonzero(paths.second == int(time))):
        return cut_list
    point = (np.array(aim) - 0.5) * part.size_wh / max(part.size_wh)
    x, feet, height = paths.trail[rows, int(time % 1 * (paths.trail.shape[1] - 1))].T
    apart = np.nan_to_num(np.hypot(x - point[0], feet - height / 2 - point[1]), nan=np.inf)
    trail = paths.trail_through(int(rows[apart.argmin()]), round(time - second))
    moments = {
        c.play.moment for c in cut_list.clips if c.source == part and c.start <= second <= c.end
    }
    clips, replays = (
        tuple(
            replace(c, play=replace(c.play, trail=trail)) if c.play.moment in moments else c
            for c in shown
        )
        for shown in (cut_list.clips, cut_list.replays)
    )
    return replace(cut_list, clips=clips, replays=replays)


def _in_play(match: Match) -> Flags:
    return flags_for(
        ((p.start, p.end) for p in match.plays if p.kind.worth > 0.1), match.footage.seconds
    )


def _last_with_ball(row: int, paths: Paths, shirts: Shirts) -> int:
    rows = paths.around(row, OUTCOME_SECONDS)
    return int(rows[shirts.ball[rows] < NEAR_THE_BALL].max(initial=row))


def _outcome(row: int, match: Match, paths: Paths, shirts: Shirts) -> float:
    """Who has the ball next says whether it was played, or merely came by."""
    second, side = paths.second[row], match.player_team[row]
    for play in match.plays:
        soon = 0 <= play.moment - second <= SAME_PLAY_SECONDS
        if soon and play.kind.scores and play.team == match.teams[side].name:
            return SHOT
    later = np.arange(*np.searchsorted(paths.second, (second + 1, second + OUTCOME_SECONDS + 1)))
    others = later[(shirts.ball[later] < NEAR_THE_BALL / 2) & (paths.ids[later] != paths.ids[row])]
    if not len(others):
        return UNSEEN
    return PASSED if match.player_team[others[0]] == side else LOST


def _with_touch(
    plays: list[Play],
    match: Match,
    paths: Paths,
    row: int,
    wearer: tuple[str, int],
    interest: float,
    sport: Sport,
) -> list[Play]:
    time = float(paths.second[row])
    first, last = match.footage.span_at(time)
    trail, there = paths.trail_through(row, first), next((p for p in plays if p.holds(time)), None)
    if there and (there.kind.scores or there.is_spoken_for or there.wearers):
        if not -SAME_PLAY_SECONDS < there.moment - time < 2 * SAME_PLAY_SECONDS:
            return plays
        core = max(there.start, min(there.core[0], time + CORE[0])), there.core[1]
        joined = replace(
            there, core=core, wearers=(*there.wearers, wearer), trail=there.trail or trail
        )
        return [joined if play == there else play for play in plays]
    (start, end), (begin, finish) = (
        np.clip(np.add(time, s), first, last).tolist() for s in (SPAN, CORE)
    )
    new = replace(
        added_play(match, time, None, there, sport),
        start=start,
        end=end,
        core=(begin, finish),
        description=f"Number {wearer[1]} on the ball",
        confidence=0.8,
        interest=interest,
        team=wearer[0],
        origin=there.kind.name
        if there and there.team == wearer[0] and there.kind.worth > 1
        else None,
        wearers=(wearer,),
        trail=trail,
    )
    others = [p for p in plays if p.kind.scores or p.is_spoken_for or p.wearers]
    for other in others:
        if other.end <= time:
            new = new.cut_to(max(new.start, other.end), new.end)
        elif other.start > time:
            new = new.cut_to(new.start, min(new.end, other.start))
    return sorted([new, *outside_of(plays, new)], key=lambda play: play.start)


def _paths(match: Match) -> Paths:
    """The last match's are kept, since each tap in the editor needs them."""
    key = tuple(part.fingerprint for part in match.footage.parts), match.player_team.tobytes()
    if (paths := _latest.get(key)) is None:
        _latest.clear()
        paths = _latest[key] = Paths.of(match)
    return paths


def _warned(match: Match, warning: str) -> Match:
    return replace(match, warnings=tuple(dict.fromkeys((*match.warnings, warning))))
