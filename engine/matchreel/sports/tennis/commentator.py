"""Describes points with the best sentences, of those that claim nothing but what was observed."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
import snowballstemmer

from matchreel.sports.tennis.claims import BLANK, OPPONENT, PLAYER, Claim
from matchreel.sports.tennis.collection import DEFAULT, Collection, read_collection
from matchreel.sports.tennis.phrases import BACKHAND, COUNTED, FOREHAND, LONG, NET, SERVE, Phrase
from matchreel.sports.tennis.players import FAR, NEAR
from matchreel.sports.tennis.retrieval import Index

UNNAMED = ("the near player", "the far player")
CLAIM_WEIGHT = 6
"""A sentence's claims count as this many of its words each."""
STRESS = {NET: 3, SERVE: 2, COUNTED: 2, LONG: 2, FOREHAND: 2, BACKHAND: 2}
"""How often a query repeats the phrases that matter most."""
OWN_BONUS = 2.0
"""More than any difference in similarity, so that the club's sentences come first."""
REMEMBERED, REPEAT_COST = 6, 0.05
"""A sentence that was used for one of the last few points gives way to one nearly as good."""


class Commentator:
    def __init__(self, own: Collection) -> None:
        self._sentences = (*own.sentences, *read_collection(DEFAULT).sentences)
        self._bonus = OWN_BONUS * (np.arange(len(self._sentences)) < len(own.sentences))
        stemmer = snowballstemmer.stemmer("english")
        self._index = Index(
            [
                stemmer.stemWords(re.findall(r"\w+", BLANK.sub("", sentence.text).casefold()))
                + CLAIM_WEIGHT * _terms(sentence.claims)
                for sentence in self._sentences
            ]
        )
        self._recent: deque[int] = deque(maxlen=REMEMBERED)

    def describe(
        self, seen: set[Phrase], names: Sequence[str | None], hits: int, seconds: float
    ) -> str:
        """`names` are the near and the far player's, where they are known."""
        _, row, end = max((*self._best(seen, end), end) for end in (NEAR, FAR))
        self._recent.append(row)
        blanks = {
            "player": names[end] or UNNAMED[end],
            "opponent": names[1 - end] or UNNAMED[1 - end],
            "shots": str(hits),
            "seconds": str(round(seconds)),
        }
        text = BLANK.sub(lambda blank: blanks[blank[1]], self._sentences[row].text)
        return re.sub(r"^\w|(?<=[.!?] )t(?=he )", lambda letter: letter[0].upper(), text)

    def _best(self, seen: set[Phrase], player: int) -> tuple[float, int]:
        """The score and the row of the best sentence whose "{player}" is at this end."""
        roles = {player: PLAYER, 1 - player: OPPONENT, None: None}
        observed = {Claim(phrase.name, roles[phrase.end]) for phrase in seen}
        query = _terms(claim for claim in observed for _ in range(STRESS.get(claim.phrase, 1)))
        scores = self._index.similarities(query) + self._bonus
        scores[list(self._recent)] -= REPEAT_COST
        scores[[not sentence.claims <= observed for sentence in self._sentences]] = -np.inf
        return float(scores.max()), int(scores.argmax())


def _terms(claims: Iterable[Claim]) -> list[str]:
    """Marked, to keep them apart from the words."""
    return [f"#{claim.phrase}" for claim in claims]
