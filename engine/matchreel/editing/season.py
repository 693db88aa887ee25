"""Several matches as one, so that a reel can span a season."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from matchreel.domain.errors import WhichTeamError
from matchreel.domain.footage import Footage
from matchreel.domain.heading import Heading
from matchreel.domain.kit import Team, team_in
from matchreel.domain.match import Match
from matchreel.domain.play import Play
from matchreel.domain.request import THEM, US, Request, team_meant
from matchreel.domain.signals import Signals

OPPONENTS = "the opponents"


@dataclass(frozen=True)
class Fixture:
    """One of a season's matches."""

    title: str
    match: Match
    known: Request
    """Holds the colours that were given for this match before."""


def joined(fixtures: Sequence[Fixture], request: Request) -> Match:
    """The matches end to end. If the request names a team, its rivals all become `OPPONENTS`."""
    colour = _colour(fixtures[-1].match, request)
    included: list[tuple[Fixture, Team | None]] = []
    warnings, seen = [], set[str]()
    # A match may have been sent twice, once without its second half.
    for fixture in sorted(fixtures, key=lambda fixture: -fixture.match.footage.seconds):
        fingerprints = {part.fingerprint for part in fixture.match.footage.parts}
        team = _team(fixture, colour) if colour else None
        if colour and team is None:
            warnings.append(f"I left out {fixture.title}, where I see no team in {colour}.")
        elif not fingerprints & seen:
            included.append((fixture, team))
            seen |= fingerprints
        elif fingerprints - seen:
            warnings.append(f"I left out {fixture.title}, which shares a video with another match.")
    included.sort(key=lambda pair: next(n for n, f in enumerate(fixtures) if f is pair[0]))
    if not included:
        raise WhichTeamError(f"I see no team in {colour}; which is yours?")

    matches = [fixture.match for fixture, _ in included]
    starts = np.cumsum([0] + [match.footage.seconds for match in matches]).tolist()
    plays = [
        _placed(play, start, fixture.title, team, colour)
        for (fixture, team), start in zip(included, starts, strict=False)
        for play in fixture.match.plays
    ]
    placed = list(zip(matches, starts, strict=False))
    periods = (replace(p, start=p.start + t, end=p.end + t) for m, t in placed for p in m.periods)
    parts = [part for match in matches for part in match.footage.parts]
    last, ours = matches[-1], included[-1][1]
    shirts = sorted(last.teams, key=lambda team: team != ours)
    return replace(
        last,
        footage=Footage(tuple(parts), lambda: Signals.joined([m.footage.signals for m in matches])),
        plays=tuple(plays),
        periods=tuple(periods),
        teams=(Team(colour, shirts[0].shirt), Team(OPPONENTS, shirts[1].shirt)) if colour else (),
        focus=np.concatenate([match.focus for match in matches]),
        curves={},
        cues={},
        clock=(),
        likelier_sport=None,
        filming=tuple(match.filming_of(p) for match in matches for p in match.footage.parts),
        heading=Heading(),
        replays=tuple((a + at, b + at) for match, at in placed for a, b in match.replays),
        warnings=tuple(warnings),
    )


def _colour(latest: Match, request: Request) -> str | None:
    named = next((wish.team for wish in (*request.wishes, *request.without) if wish.team), None)
    if named not in (US, THEM):
        return named
    if request.our_colour or not latest.teams:
        return request.our_colour
    return team_meant(US, request, latest.teams).name


def _team(fixture: Fixture, colour: str) -> Team | None:
    """Our team in one match. In a change kit, we are whoever this person said we were."""
    teams = fixture.match.teams
    colours = (fixture.known.our_colour, colour)
    return next(filter(None, (team_in(name, teams) for name in colours if teams and name)), None)


def _placed(play: Play, start: int, title: str, ours: Team | None, colour: str | None) -> Play:
    return replace(
        play,
        start=play.start + start,
        end=play.end + start,
        moment=play.moment + start,
        core=(play.core[0] + start, play.core[1] + start),
        team=(colour if play.team == ours.name else OPPONENTS) if ours and play.team else play.team,
        description=f"{play.description}, {title}",
        fixture=title,
        wearers=tuple(
            (colour if ours and colour and t == ours.name else t, n) for t, n in play.wearers
        ),
    )
