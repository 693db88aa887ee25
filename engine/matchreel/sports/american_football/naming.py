"""Names plays by their traits: after the prototypes that ship, and then the club's lessons."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.match import Lesson, Match
from matchreel.domain.play import Play
from matchreel.sports.american_football.kinds import END_RUN, KIND_NAMED, KINDS, MIDDLE_RUN, RUN
from matchreel.sports.american_football.lessons import Learner
from matchreel.sports.american_football.prototypes import Playbook, default_playbook

SUREST = 0.95
"""Only a person is certain."""
LANES = {MIDDLE_RUN.name: " through the middle", END_RUN.name: " around the end"}


def learn(match: Match, lessons: Sequence[Lesson]) -> Match:
    """As `Sport.learn`."""
    return replace(match, plays=named(match.plays, default_playbook(), lessons))


def named(
    plays: Sequence[Play], playbook: Playbook, lessons: Sequence[Lesson] = ()
) -> tuple[Play, ...]:
    """A play that someone has labelled keeps its name. Traits of another version are no use."""

    def usable(traits: tuple[float, ...]) -> bool:
        return len(traits) == len(playbook.kind.usual) and bool(np.isfinite(traits).all())

    kinds, lanes = Learner(playbook.kind), Learner(playbook.lane)
    for lesson in lessons:
        if usable(lesson.traits):
            kinds = kinds.taught(np.array(lesson.traits), _meant_by(lesson.kind))
            lanes = lanes.taught(np.array(lesson.traits), [lesson.kind])

    open_to_doubt = [play for play in plays if play.confidence < 1 and usable(play.traits)]
    traits = np.array([play.traits for play in open_to_doubt]).reshape(-1, len(playbook.kind.usual))
    renamed = {}
    for play, scores, lane_scores in zip(
        open_to_doubt, kinds.scores(traits), lanes.scores(traits), strict=True
    ):
        kind = KIND_NAMED[playbook.kind.names[scores.argmax()]]
        lane = playbook.lane.names[lane_scores.argmax()] if RUN.name in kind.within else None
        renamed[play] = replace(
            play,
            kind=kind,
            origin=lane,
            confidence=round(min(float(np.exp(scores.max())), SUREST), 2),
            description=kind.label.capitalize() + (LANES[lane] if lane else ""),
        )
    return tuple(renamed.get(play, play) for play in plays)


def _meant_by(name: str) -> list[str]:
    """A pass is a short or a long one, and a run in either lane is a short or a long run."""
    name = RUN.name if name in LANES else name
    return [kind.name for kind in KINDS if name in (kind.name, *kind.within)]
