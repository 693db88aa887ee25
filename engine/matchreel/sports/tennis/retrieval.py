"""Ranks documents for a query by TF-IDF and by latent semantic indexing."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from matchreel.domain.arrays import Floats

CONCEPTS = 16
"""About as many as there are things that can be said of a point."""
LATENT_SHARE = 0.5
"""Terms find what says the same. Concepts prefer the wording that usually goes with it."""


class Index:
    """Takes documents as lists of terms, and more of both than `CONCEPTS`."""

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
