"""From signals to a tennis match: the stages in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import expit

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.match import Match, Period
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND, TICKS_A_SECOND, People
from matchreel.signals.series import ramp, smoothed
from matchreel.sports.tennis.commentary import Commentary, read_commentary
from matchreel.sports.tennis.commentator import Commentator
from matchreel.sports.tennis.evidence import find_evidence
from matchreel.sports.tennis.kinds import MISSED_SERVE, NET_PLAY, RALLY, REPLAY
from matchreel.sports.tennis.kits import Kits, find_kits
from matchreel.sports.tennis.phases import find_phases
from matchreel.sports.tennis.phrases import APPLAUSE, NET, Phrase, observed_phrases
from matchreel.sports.tennis.players import NEAR, PlayerTracks, find_players
from matchreel.sports.tennis.points import Point, points_of
from matchreel.sports.tennis.sound import find_hits_and_applause
from matchreel.sports.tennis.views import find_views

GRIPPING_SECONDS = (3.0, 16.0)
"""From a point with nothing to it, to one that is as good as length can make it."""
LENGTH_INTEREST, NET_INTEREST, APPLAUSE_INTEREST = 0.75, 0.15, 0.1
SURE_EVIDENCE, MOST_CONFIDENCE = 4.0, 0.95
FOCUS_SECONDS, FOCUS_MARGIN, LEAST_FOCUS = 20, 0.06, (0.36, 0.22, 0.36, 0.22)
"""The framing holds where the players are within so long, with a margin in picture units."""


def read_match(footage: Footage, request: Request, commentary: Path | None = None) -> Match:
    own = read_commentary(commentary) if commentary else Commentary()
    signals, views = footage.signals, find_views(footage)
    players, heard = find_players(signals, views), find_hits_and_applause(signals.sound)
    evidence = find_evidence(signals, views, players, heard)
    files = {span: find_phases(evidence.during(*span), span[0]) for span in footage.spans}
    points = [
        p for span, phases in files.items() for p in points_of(phases, span, evidence.cut, heard)
    ]
    if not points:
        raise NoPlayError("I found no rally in this video, so check that it shows the whole court.")

    kits = find_kits([players.during(point.looks) for point in points], signals.people)
    rows, teams = _identified(points, players, kits)
    curves = {
        "how hard the players work": smoothed(evidence.rally, 2)[::STEPS_A_SECOND].clip(-1, 1),
        "hits": np.where(evidence.hit.reshape(-1, TICKS_A_SECOND).any(axis=1), 0.0, -1.0),
    }
    return Match(
        footage,
        tuple(_plays(points, players, kits, own, request)),
        (Period(0, signals.seconds, 1),),
        kits.teams,
        signals.people[rows],
        teams,
        _focus(players, signals.people),
        curves,
        tuple(_warnings(footage, points, players, kits, request)),
        replays=tuple((s.start, s.end) for f in files.values() for s in f if s.kind == REPLAY),
    )


def _plays(
    points: Sequence[Point], players: PlayerTracks, kits: Kits, own: Commentary, request: Request
) -> Iterator[Play]:
    commentator, number = Commentator(own), 1
    for index, point in enumerate(points):
        core = max(point.start, point.phase.start), min(point.end, point.phase.end)
        play = Play(
            point.start,
            point.end,
            moment=max(sum(core) / 2, core[1] - 1),
            core=core,
            kind=point.phase.kind,
            description="A serve that is taken again.",
            confidence=min(MOST_CONFIDENCE, float(expit(point.phase.evidence / SURE_EVIDENCE))),
            interest=0.0,
            minute=f"Point {number}",
        )
        if play.kind == MISSED_SERVE:
            yield play
            continue
        names, seconds = kits.names(index, request.wearing), core[1] - core[0]
        hits, hands = point.hits - point.looks.start, list(map(own.hand_of, names))
        seen = observed_phrases(players.during(point.looks), hits, seconds, hands)
        seen |= {Phrase(APPLAUSE)} if point.applauded else set()
        at_the_net = any(phrase.name == NET for phrase in seen)
        interest = LENGTH_INTEREST * float(ramp(seconds, *GRIPPING_SECONDS))
        yield replace(
            play,
            description=commentator.describe(seen, names, len(hits), seconds),
            interest=interest + NET_INTEREST * at_the_net + APPLAUSE_INTEREST * point.applauded,
            origin=NET_PLAY.name if at_the_net else None,
        )
        number += 1


def _identified(points: Sequence[Point], players: PlayerTracks, kits: Kits) -> tuple[Ints, Ints]:
    """The players' rows among the people in view, in order, and who each of them is."""
    teams = np.full(players.row.shape, -1)
    for point, near in zip(points, kits.near.tolist(), strict=True):
        if near >= 0:
            teams[:, point.looks] = [[near], [1 - near]]
    seen = players.row.T >= 0
    return players.row.T[seen], teams.T[seen]


def _focus(players: PlayerTracks, people: People) -> Floats:
    """As `Match.focus`: wherever the two players go, which is the court and its run-off."""
    boxes = np.vstack([people.xyxy, [np.nan] * 4])[players.row] * (-1, -1, 1, 1)
    furthest = np.nan_to_num(np.fmax(*boxes), nan=-1)
    around = maximum_filter1d(furthest, 2 * FOCUS_SECONDS + 1, axis=0) + FOCUS_MARGIN
    return np.asarray(np.maximum(around, LEAST_FOCUS) * (-1, -1, 1, 1))


def _warnings(
    footage: Footage, points: Sequence[Point], players: PlayerTracks, kits: Kits, request: Request
) -> Iterator[str]:
    yield from footage.left_out((point.start for point in points), "rally")
    if np.isnan(players.place[NEAR]).all():
        yield "I could not make out the court's lines, so I cannot tell serves or net play."
    rallies = [index for index, point in enumerate(points) if point.phase.kind == RALLY]
    named = {name for index in rallies for name in kits.names(index, request.wearing)}
    for name, colour in request.wearing:
        if name not in named:
            yield f"I could not pick out one player in {colour}, so I left out {name}'s name."
