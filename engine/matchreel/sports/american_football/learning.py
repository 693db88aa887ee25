"""Names plays by their traits: after the prototypes that ship, and then the club's lessons.

This is incremental learning with forgetting, after Lazarescu, Venkatesh and West. A correction
reinforces a taught concept that is like it, or else becomes a new one. Concepts fade as lessons go
by, faster when they are contradicted, and are forgotten once they are faint. The prototypes lie
under them and are never lost.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.match import Lesson, Match
from matchreel.domain.play import Play
from matchreel.sports.american_football.kinds import (
    END_RUN,
    KIND_NAMED,
    KINDS,
    MIDDLE_RUN,
    PLAIN,
    RUN,
)
from matchreel.sports.american_football.prototypes import (
    Classifiers,
    Prototypes,
    default_classifiers,
    normalised,
)

REACH = 3.0
"""How far a concept's pull extends, in the prototypes' space. Much less and a lesson teaches
nothing about the next play; much more and it spoils the other kinds."""
SAME_CONCEPT = 0.8
"""A lesson that is this like a concept of its own kind reinforces it."""
MARGIN = 1.0
"""A lesson makes its answer at least e times as likely as any other, for the play that it is of."""
FADING = 0.99
"""What each lesson leaves of the older concepts' strength: half after some 70 lessons."""
FAINT = 0.2
"""The pull, in log odds, at which a concept is forgotten."""
SUREST = 0.95
"""Only a person is certain."""
NAMED = 0.55
"""Less sure than this, a play is ranked as its likeliest kind but is called just a play."""
LANES = {MIDDLE_RUN.name: " through the middle", END_RUN.name: " around the end"}


@dataclass(frozen=True)
class Concept:
    answer: int
    centre: Floats
    strength: float
    """The log odds that it adds to its answer at its centre."""

    def likeness(self, places: Floats) -> Floats:
        return np.asarray(np.exp(-((places - self.centre) ** 2).sum(axis=-1) / (2 * REACH**2)))


@dataclass(frozen=True)
class Learner:
    prototypes: Prototypes
    concepts: tuple[Concept, ...] = ()

    def scores(self, traits: Floats) -> Floats:
        """As `Prototypes.scores`."""
        scores, places = self.prototypes.scores(traits), self.prototypes.placed(traits)
        for concept in self.concepts:
            scores[:, concept.answer] += concept.strength * concept.likeness(places)
        return normalised(scores)

    def taught(self, traits: Floats, right: Collection[str]) -> "Learner":
        """After being told that the play with these traits is one of the `right` answers."""
        allowed = np.array([name in right for name in self.prototypes.names])
        if not allowed.any():
            return self
        answer = int(np.where(allowed, self.scores(traits[None])[0], -np.inf).argmax())
        place = self.prototypes.placed(traits)
        kept, alike = [], []
        for concept in self.concepts:
            likeness = float(concept.likeness(place))
            contradiction = 0 if concept.answer == answer else likeness
            aged = replace(concept, strength=concept.strength * FADING * (1 - contradiction))
            if concept.answer == answer and likeness > SAME_CONCEPT:
                alike.append(aged)
            elif aged.strength > FAINT:
                kept.append(aged)

        strengths = [MARGIN, *(concept.strength for concept in alike)]
        centre = np.average([place, *(c.centre for c in alike)], axis=0, weights=strengths)
        new = Concept(answer, centre, sum(strengths))
        scores = replace(self, concepts=tuple(kept)).scores(traits[None])[0]
        needed = (np.delete(scores, answer).max() + MARGIN - scores[answer]) / new.likeness(place)
        return replace(self, concepts=(*kept, replace(new, strength=max(new.strength, needed))))


def learn(match: Match, lessons: Sequence[Lesson]) -> Match:
    """As `Sport.learn`."""
    return replace(match, plays=classified(match.plays, default_classifiers(), lessons))


def classified(
    plays: Sequence[Play], classifiers: Classifiers, lessons: Sequence[Lesson] = ()
) -> tuple[Play, ...]:
    """The plays with their kinds. One that is labelled, or has outdated traits, is left alone."""

    def usable(traits: tuple[float, ...]) -> bool:
        return len(traits) == len(classifiers.kind.usual) and bool(np.isfinite(traits).all())

    kinds, lanes = Learner(classifiers.kind), Learner(classifiers.lane)
    for lesson in lessons:
        if usable(lesson.traits):
            kinds = kinds.taught(np.array(lesson.traits), _meant_by(lesson.kind))
            lanes = lanes.taught(np.array(lesson.traits), [lesson.kind])

    open_to_doubt = [play for play in plays if play.confidence < 1 and usable(play.traits)]
    traits = np.array([play.traits for play in open_to_doubt]).reshape(
        -1, len(classifiers.kind.usual)
    )
    renamed = {}
    for play, scores, lane_scores in zip(
        open_to_doubt, kinds.scores(traits), lanes.scores(traits), strict=True
    ):
        kind = KIND_NAMED[classifiers.kind.names[scores.argmax()]]
        lane = classifiers.lane.names[lane_scores.argmax()] if RUN.name in kind.within else None
        sure, what = float(np.exp(scores.max())), kind.label + (LANES[lane] if lane else "")
        renamed[play] = replace(
            play,
            kind=kind if sure >= NAMED else replace(kind, label=PLAIN.label),
            origin=lane,
            confidence=round(min(sure, SUREST), 2),
            description=what.capitalize() if sure >= NAMED else f"A play, perhaps a {what}",
        )
    return tuple(renamed.get(play, play) for play in plays)


def _meant_by(name: str) -> list[str]:
    """A pass is a short or a long one, and a run in either lane is a short or a long run."""
    name = RUN.name if name in LANES else name
    return [kind.name for kind in KINDS if name in (kind.name, *kind.within)]
