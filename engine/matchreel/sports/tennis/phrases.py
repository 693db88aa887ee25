"""What can be said of a point: phrases for the near and the far player, and for the rally."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.signals.series import runs
from matchreel.signals.viterbi import best_labels
from matchreel.sports.tennis.players import FAR, NEAR, PlayerTracks, servers

Hand = Literal["left", "right"]

SERVE, NET, WIDE, FOREHAND, BACKHAND = "serve", "net", "wide", "forehand", "backhand"
SHORT, LONG, BASELINES, COUNTED, APPLAUSE = "short", "long", "baselines", "counted", "applause"
RALLY = "rally"
"""True of every point."""

SHORT_HITS, LONG_HITS = 4, 9
SHORT_SECONDS, LONG_SECONDS = 6.0, 11.0
"""A short rally is short by both measures, and a long one long by either."""
SECONDS_A_HIT = 3.0
"""If there were longer between them, some went unheard, and the count is not given."""
SERVE_SECONDS = 2
"""The server is seen at the centre mark so soon in a point."""

BACK, FORWARD, LEFT, RIGHT = range(4)
"""Where a player is in one second. Left and right are the picture's."""
FORWARD_METRES, WIDE_METRES = 9.0, 3.0
"""From the net, and from the centre line."""
DOUBT_METRES = (1.0, 0.5, 0.25, 0.25)
"""How far into each zone a player must be for a unit of evidence. Depth is the less sure."""
SWITCH_COST = 1.0
MOST_FORWARD, MOST_WIDE = 1.9, 3.0
"""One second's evidence. A lone box by the net is someone else, but a wide ball is soon over."""
LEAST_DEPTH_SCALE = 0.05
"""From a low camera the far half is too flat to tell how deep a player stands."""
ADVANCE_METRES, RUN_METRES, RUN_SECONDS = 3.0, 1.5, 2
"""A player has to come forward, or run wide in so long, not just stand there."""
SPRINT_METRES = 7.0
"""A second. A box that moves further has jumped to someone else."""
SEEN_SHARE, BACK_METRES, STAYING_SECONDS = 0.6, 10.0, 4.0
"""For a baseline rally: how often both are seen, how far from the net, and for how long."""


@dataclass(frozen=True)
class Phrase:
    name: str
    end: int | None = None
    """Whose it is; None if it is about the whole rally."""


def observed_phrases(
    players: PlayerTracks, hits: Floats, seconds: float, hands: Sequence[Hand | None]
) -> set[Phrase]:
    """What is true of one point. Its `hits` count from the first second of `players`."""
    phrases = {Phrase(RALLY), *map(Phrase, _length(len(hits), seconds))}
    if not players.row.size:
        return phrases
    if server := [end for end in servers(players)[:SERVE_SECONDS].tolist() if end >= 0]:
        phrases.add(Phrase(SERVE, server[0]))
    heard = hits if Phrase(COUNTED) in phrases else None
    depth = np.where(players.depth_scale > LEAST_DEPTH_SCALE, np.abs(players.place[..., 1]), np.nan)
    for end in (NEAR, FAR):
        moves = _moves(players.place[end, :, 0], depth[end], heard, end, hands[end])
        phrases |= {Phrase(name, end) for name in moves}
    if seconds > STAYING_SECONDS and _stay_back(depth):
        phrases.add(Phrase(BASELINES))
    return phrases


def _stay_back(depth: Floats) -> bool:
    """Both must be seen doing so, and at the end above all, which is when players come in."""
    seen = np.isfinite(depth)
    watched = seen.mean(axis=1).min() >= SEEN_SHARE and seen[:, -1].all()
    return bool(watched and np.nanmin(depth) > BACK_METRES)


def _length(hits: int, seconds: float) -> Iterator[str]:
    counted = hits >= 2 and seconds / hits < SECONDS_A_HIT
    if counted:
        yield COUNTED
    if hits <= SHORT_HITS and seconds <= SHORT_SECONDS:
        yield SHORT
    elif hits >= LONG_HITS or seconds >= LONG_SECONDS:
        yield LONG


def _moves(
    x: Floats, depth: Floats, hits: Floats | None, end: int, hand: Hand | None
) -> Iterator[str]:
    zones = smoothed_zones(x, depth)
    jumped = np.hypot(*np.nan_to_num(np.diff([x, depth], prepend=np.nan))) > SPRINT_METRES
    for first, last in runs(zones == FORWARD):
        advance = np.fmax.reduce(depth[:first], initial=0) - np.fmin.reduce(depth[first:last])
        # Whoever comes in stays there, while a box that has slid off a player is soon put right.
        stays = (depth[first:last] < FORWARD_METRES).sum() > 1 or np.isnan(depth[last:]).all()
        if advance >= ADVANCE_METRES and stays and not jumped[first]:
            yield NET
    for zone, outwards in ((LEFT, -x), (RIGHT, x)):
        for first, last in runs(zones == zone):
            turn = first + int(np.nan_to_num(outwards[first:last]).argmax())
            run = outwards[turn] - np.fmin.reduce(outwards[max(0, turn - RUN_SECONDS) : turn + 1])
            struck = hits is None or (np.abs(hits - turn) < 1).any()
            if run >= RUN_METRES and struck and not jumped[turn]:
                yield WIDE
                if hand:  # the far player faces the camera, so their right is its left
                    own_right = (zone == RIGHT) == (end == NEAR)
                    yield FOREHAND if own_right == (hand == "right") else BACKHAND


def smoothed_zones(x: Floats, depth: Floats) -> Ints:
    """Each second's zone, where changing from one to another has a cost."""
    metres = np.array([0 * x, FORWARD_METRES - depth, -x - WIDE_METRES, x - WIDE_METRES])
    most = np.array([0, MOST_FORWARD, MOST_WIDE, MOST_WIDE])[:, None]
    scores = np.nan_to_num((metres / np.array(DOUBT_METRES)[:, None]).clip(-most, most))
    scores[[LEFT, RIGHT]] *= scores[FORWARD] <= 0
    return best_labels(scores, SWITCH_COST * (np.eye(len(scores)) - 1))
