"""Describes points with the best sentences, of those that claim nothing but what was observed.

They are ranked by TF-IDF and latent semantic indexing, after Sukhwani, "Understanding and
Describing Tennis Videos".
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
import snowballstemmer
from scipy import sparse
from scipy.sparse.linalg import svds

from matchreel.domain.arrays import Floats
from matchreel.sports.tennis.commentary import (
    BLANK,
    DEFAULT,
    OPPONENT,
    PLAYER,
    Claim,
    Commentary,
    read_commentary,
)
from matchreel.sports.tennis.phrases import BACKHAND, COUNTED, FOREHAND, LONG, NET, SERVE, Phrase
from matchreel.sports.tennis.players import FAR, NEAR

UNNAMED = ("the near player", "the far player")
CLAIM_WEIGHT = 6
"""A sentence's claims count as this many of its words each."""
STRESS = {NET: 3, SERVE: 2, COUNTED: 2, LONG: 2, FOREHAND: 2, BACKHAND: 2}
"""How often a query repeats the phrases that matter most."""
OWN_BONUS = 2.0
"""More than any difference in similarity, so that the club's sentences come first."""
REMEMBERED, REPEAT_COST = 6, 0.05
"""A sentence that was used for one of the last few points gives way to one nearly as good."""
CONCEPTS = 16
"""About as many as there are things that can be said of a point."""
LATENT_SHARE = 0.5
"""Terms find what says the same. Concepts prefer the wording that usually goes with it."""


class Commentator:
    def __init__(self, own: Commentary) -> None:
        self._sentences = (*own.sentences, *read_commentary(DEFAULT).sentences)
        self._bonus = OWN_BONUS * (np.arange(len(self._sentences)) < len(own.sentences))
        stemmer = snowballstemmer.stemmer("english")
        self._index = SearchIndex(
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
        """A sentence for a point. `names` are the near and the far player's, where known."""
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


class SearchIndex:
    """Ranks documents, which are lists of terms. It needs more of both than `CONCEPTS`."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        terms = sorted({term for document in documents for term in document})
        self._columns = {term: column for column, term in enumerate(terms)}
        counts = self._counts(documents)
        self._idf = 1 + np.log(len(documents) / (counts > 0).sum(axis=0))
        weights = counts * self._idf
        self._terms = sparse.csr_array(weights / np.sqrt((weights**2).sum(axis=1))[:, None])
        self._to_concepts = svds(self._terms, CONCEPTS, v0=np.ones(min(counts.shape)))[2].T
        self._concepts = _unit(self._terms @ self._to_concepts)

    def similarities(self, query: Sequence[str]) -> Floats:
        """To each document: a mean of the cosines among terms and among concepts."""
        weights = _unit(self._counts([query]).toarray()[0] * self._idf)
        latent = self._concepts @ _unit(weights @ self._to_concepts)
        return np.asarray((1 - LATENT_SHARE) * (self._terms @ weights) + LATENT_SHARE * latent)

    def _counts(self, documents: Sequence[Sequence[str]]) -> sparse.csr_array:
        cells = [
            (row, self._columns[term])
            for row, document in enumerate(documents)
            for term in document
            if term in self._columns
        ]
        rows, columns = np.array(cells, int).reshape(-1, 2).T
        shape = len(documents), len(self._columns)
        return sparse.csr_array((np.ones(len(cells)), (rows, columns)), shape)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
