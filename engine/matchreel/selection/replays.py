"""Offers a broadcast's replays, each as a companion of the play that it shows again."""

from collections.abc import Collection
from dataclasses import replace

from matchreel.domain.match import Match
from matchreel.domain.play import Play

REPLAY = "replay"
WITHIN_SECONDS = 75
"""A replay starts no later than this after its play."""
WORTH_SHARE = 0.4
CORE_SECONDS = 8.0


def with_replays(match: Match) -> Match:
    replays = []
    for start, end in match.replays:
        if shown := _shown_at(start, match.plays):
            within = (shown.kind.name, *shown.kind.within)
            kind = replace(
                shown.kind,
                name=REPLAY,
                label=REPLAY,
                plural="replays",
                worth=WORTH_SHARE * shown.kind.worth,
                within=within,
                scores=False,
            )
            core = start, min(end, start + CORE_SECONDS)
            times = replace(shown, start=start, end=end, moment=sum(core) / 2, core=core)
            replays.append(replace(times, kind=kind, description=f"Replay of the {shown.label}"))
    plays = sorted([*match.plays, *replays], key=lambda play: play.start)
    return replace(match, plays=tuple(plays))


def orphans(chosen: Collection[Play], match: Match) -> set[Play]:
    """The replays whose own play is not among the chosen."""
    live = [play for play in match.plays if play.kind.name != REPLAY]
    moments = {play.moment for play in chosen}
    return {
        play
        for play in match.plays
        if play.kind.name == REPLAY
        and not ((shown := _shown_at(play.start, live)) and shown.moment in moments)
    }


def _shown_at(start: float, plays: Collection[Play]) -> Play | None:
    recent = [play for play in plays if 0 < start - play.moment < WITHIN_SECONDS]
    return max(recent, key=lambda play: (play.kind.worth, play.moment), default=None)
