"""From signals to a tennis match: the stages in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.heading import one_line
from matchreel.domain.match import Match, Period
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND, TICKS_A_SECOND, People
from matchreel.signals.series import ramp, smoothed
from matchreel.sports.tennis.collection import Collection, read_collection
from matchreel.sports.tennis.commentator import Commentator
from matchreel.sports.tennis.ears import listen
from matchreel.sports.tennis.evidence import weigh
from matchreel.sports.tennis.kinds import MISSED_SERVE, NET_PLAY, RALLY, REPLAY
from matchreel.sports.tennis.kits import Kits, find_kits
from matchreel.sports.tennis.phrases import APPLAUSE, NET, Phrase, recognise
from matchreel.sports.tennis.players import NEAR, Players, find_players
from matchreel.sports.tennis.points import Point, points_of
from matchreel.sports.tennis.scenes import Scene, parse
from matchreel.sports.tennis.views import find_views

GRIPPING_SECONDS = (3.0, 16.0)
"""From a point with nothing to it, to one that is as good as length can make it."""
LENGTH_INTEREST, NET_INTEREST, APPLAUSE_INTEREST = 0.75, 0.15, 0.1
SURE_EVIDENCE, MOST_CONFIDENCE = 4.0, 0.95
NEAR_FOCUS = 0.7
"""A narrow reel follows the near player more than the far one, who moves less in the picture."""


def read_match(footage: Footage, request: Request, commentary: Path | None = None) -> Match:
    own = read_collection(commentary) if commentary else Collection()
    signals, views = footage.signals, find_views(footage)
    players, heard = find_players(signals, views), listen(signals.sound)
    evidence = weigh(signals, views, players, heard)
    files = {span: _placed(parse(evidence.during(*span)), span[0]) for span in footage.spans}
    points = [
        p for span, scenes in files.items() for p in points_of(scenes, span, evidence.cut, heard)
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
        tuple(_notes(footage, points, players, kits, request)),
        replays=tuple((s.start, s.end) for f in files.values() for s in f if s.kind == REPLAY),
    )


def _placed(scenes: Sequence[Scene], at: int) -> list[Scene]:
    return [replace(scene, start=scene.start + at, end=scene.end + at) for scene in scenes]


def _plays(
    points: Sequence[Point], players: Players, kits: Kits, own: Collection, request: Request
) -> Iterator[Play]:
    commentator, number = Commentator(own), 1
    for index, point in enumerate(points):
        core = max(point.start, point.scene.start), min(point.end, point.scene.end)
        play = Play(
            point.start,
            point.end,
            moment=max(sum(core) / 2, core[1] - 1),
            core=core,
            kind=point.scene.kind,
            description="A serve that is taken again.",
            confidence=min(MOST_CONFIDENCE, float(expit(point.scene.evidence / SURE_EVIDENCE))),
            interest=0.0,
            minute=f"Point {number}",
        )
        if play.kind == MISSED_SERVE:
            yield play
            continue
        names, seconds = kits.names(index, request.wearing), core[1] - core[0]
        hits, hands = point.hits - point.looks.start, list(map(own.hand_of, names))
        seen = recognise(players.during(point.looks), hits, seconds, hands)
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


def _identified(points: Sequence[Point], players: Players, kits: Kits) -> tuple[Ints, Ints]:
    """The players' rows among the people in view, in order, and who each of them is."""
    teams = np.full(players.row.shape, -1)
    for point, near in zip(points, kits.near.tolist(), strict=True):
        if near >= 0:
            teams[:, point.looks] = [[near], [1 - near]]
    seen = players.row.T >= 0
    return players.row.T[seen], teams.T[seen]


def _focus(players: Players, people: People) -> Floats:
    near, far = (smoothed(x, 1) for x in np.append(people.x, np.nan)[players.row])
    return np.column_stack([NEAR_FOCUS * near + (1 - NEAR_FOCUS) * far, np.zeros(len(near))])


def _notes(
    footage: Footage, points: Sequence[Point], players: Players, kits: Kits, request: Request
) -> Iterator[str]:
    for part, (start, end) in zip(footage.parts, footage.spans, strict=True):
        if not any(start <= point.start < end for point in points):
            yield f"I found no rally in {one_line(part.path.name)}, so I left it out."
    if np.isnan(players.place[NEAR]).all():
        yield "I could not make out the court's lines, so I cannot tell serves or net play."
    rallies = [index for index, point in enumerate(points) if point.scene.kind == RALLY]
    named = {name for index in rallies for name in kits.names(index, request.wearing)}
    for name, colour in request.wearing:
        if name not in named:
            yield f"I could not pick out one player in {colour}, so I left out {name}'s name."
