"""Precision and recall of each kind that has labels, beside chance. The footage is rendered.

    python -m benchmarks.kinds

Chance is the precision of the same plays, shifted along the match by a random time.
"""

import numpy as np

from benchmarks.replay import FIXED, MAST, PHONE, script
from matchreel.domain.request import Request
from matchreel.sports.soccer import SPORT
from simulation.shared import print_table

RESTARTS = ("free_kick", "throw_in", "goal_kick")
BREAK_SECONDS = 15
SHIFTS = 200


def counter_attacks(events, tracks):
    """Labelled by rule: a team wins the ball in its own half and has it in the last third within
    15 s, with no restart between. The label is the moment that it gets there."""
    attacks = script("score").attack_times(tracks, events)
    touches = events[~events.kind.isin(["foul", "out"])]
    home_first = np.nanmean(tracks.filter(regex="home.*_x")) < np.nanmean(
        tracks.filter(regex="away.*_x")
    )
    moments = []
    for won in touches[
        (touches.team != touches.team.shift()) & (touches.kind == "pass")
    ].itertuples():
        x = np.interp(won.time_s, tracks.time_s, tracks.ball_x)
        later = touches[
            (touches.time_s > won.time_s) & ((touches.team != won.team) | (touches.kind != "pass"))
        ]
        until = min(won.time_s + BREAK_SECONDS, later.time_s.min())
        arrivals = attacks[(attacks > won.time_s) & (attacks < until)]
        if (x < 52.5) == ((won.team == "home") == home_first) and len(arrivals):
            moments.append(arrivals[0])
    return np.array(moments)


def of_moments(spans, times):
    """The share of the spans that hold a moment, and of the moments that are in a span."""
    holds = (spans[:, :1] <= times) & (times <= spans[:, 1:])
    return holds.any(axis=1).mean(), holds.any(axis=0).mean()


def of_time(spans, flags):
    """The share of the spans' seconds that are flagged, and of the flagged that are in a span."""
    seconds = np.arange(len(flags)) + 0.5
    inside = ((spans[:, :1] <= seconds) & (seconds < spans[:, 1:])).any(axis=0)
    return flags[inside].mean(), inside[flags].mean()


def rows(view):
    plays = SPORT.read_match(view.footage("yolo"), Request()).plays
    events, tracks, score = view.events(), view.tracks(), script("score")
    total = int(tracks.time_s.iloc[-1])
    seconds, waits = np.arange(total), score.idle_spans(events)
    idle = ((waits[:, :1] <= seconds) & (seconds < waits[:, 1:])).any(axis=0)
    attacking = np.isin(seconds, score.attack_times(tracks, events).astype(int))

    def times(*kinds):
        return events.time_s[events.kind.isin(kinds) & (events.time_s > 0)].to_numpy()

    for kind, judge, labels in (
        ("goal", of_moments, times("goal")),
        ("chance", of_moments, times("shot", "goal")),
        ("corner", of_moments, times("corner")),
        ("counter_attack", of_moments, counter_attacks(events, tracks)),
        ("kickoff", of_moments, times("kickoff")),
        ("restart", of_moments, times(*RESTARTS)),
        ("throw_in", of_moments, times("throw_in")),
        ("goal_kick", of_moments, times("goal_kick")),
        ("attack", of_time, attacking),
        ("build_up", of_time, ~idle & ~attacking),
        ("stoppage", of_time, idle),
    ):
        spans = np.array([(play.start, play.end) for play in plays if play.counts_as(kind)])
        count = len(labels) if judge is of_moments else f"{labels.sum()} s"
        if not len(spans):
            yield view.camera, kind, count, 0, "", "0%", ""
            continue
        shifts = np.random.default_rng(0).uniform(0, total, SHIFTS)
        moved = [spans + shift - total * (spans[:, :1] + shift > total) for shift in shifts]
        chance = np.mean([judge(shifted, labels)[0] for shifted in moved])
        yield (
            view.camera,
            kind,
            count,
            len(spans),
            *(f"{v:.0%}" for v in (*judge(spans, labels), chance)),
        )


def main():
    header = ("Camera", "Kind", "Labels", "Plays", "Precision", "Recall", "Precision by chance")
    print_table(header, [row for view in (PHONE, MAST, FIXED) for row in rows(view)])


if __name__ == "__main__":
    main()
