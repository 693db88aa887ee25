"""Matches given as a bare list of plays."""

from dataclasses import replace

import numpy as np

from matchreel.domain.footage import Footage
from matchreel.domain.kit import Team
from matchreel.domain.match import Match, Period
from matchreel.domain.play import Play
from matchreel.sports.soccer import SPORT
from simulation.measured import source

TEAMS = Team("red", (43, 60, 40)), Team("blue", (35, 25, -60))


def play(kind, seconds=16.0, core=9.0, **details):
    core = min(core, seconds)
    lead = (seconds - core) * 0.6
    fields = {"description": kind, "confidence": 0.8, "interest": 0.8} | details
    return Play(0, seconds, lead + 0.6 * core, (lead, lead + core), SPORT.kind(kind), **fields)


def match_of(plays):
    """The plays end to end in one file."""
    placed, at = [], 0
    for p in plays:
        core = at + p.core[0], at + p.core[1]
        placed.append(replace(p, start=at, end=at + p.end, moment=at + p.moment, core=core))
        at += p.end
    footage = Footage((source(at),), None)
    periods = tuple(Period(0, at, number) for number in sorted({p.period for p in plays}))
    return Match(footage, tuple(placed), periods, TEAMS, None, None, np.zeros((1, 4)), {})
