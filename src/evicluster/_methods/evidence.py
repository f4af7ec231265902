"""The default method: average linkage on centred cosines, and a size-aware cut."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .._arguments import one_of
from .._clustering.branches import Branches
from .._clustering.centroids import centroids_of, reassign
from .._clustering.tree import LINKAGES, Labels, build_tree, by_size, graft, plain_cut
from .._distances import vectors
from .._distances.measure import VECTOR_COSINE
from .._distances.pairwise import compute
from .base import Documents, Skeleton

ROUNDS = 3
RESOLUTION = 0.15
CANDIDATES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 32, 40, 50, 64, 80, 100)
PATIENCE = 6  # candidates to try beyond the best so far


@dataclass(frozen=True)
class Evidence:
    linkage: str = "average"

    def __post_init__(self) -> None:
        one_of("linkage", self.linkage, LINKAGES)

    def memory(self, n: int) -> int:
        return 4 * n * n

    def fit(self, documents: Documents, skeleton: Skeleton | None = None) -> EvidenceFit:
        if skeleton is None:
            leaves = np.unique(documents.originals)
            centred = vectors.centred(documents.rows[leaves])
            distances = compute(centred, None, VECTOR_COSINE, documents.threads, documents.progress)
            tree = build_tree(distances, len(leaves), self.linkage, documents.progress)
            skeleton = Skeleton(tree, leaves, documents.originals)
        return EvidenceFit(documents, skeleton)


class EvidenceFit:
    """Works on originals. Near-duplicates follow theirs, and so form no cluster of their own."""

    def __init__(self, documents: Documents, skeleton: Skeleton) -> None:
        self.skeleton, self.documents = skeleton, documents
        self.originals = np.unique(skeleton.anchors)
        every = len(self.originals) == len(documents)
        self.rows = documents.rows if every else documents.rows[self.originals]
        self.branches = Branches(skeleton.tree)

    def cut(self, k: int) -> Labels:
        if k > len(self.originals):
            return plain_cut(graft(*self.skeleton), k)
        return by_size(self._cut(k)[np.searchsorted(self.originals, self.skeleton.anchors)])

    def _cut(self, k: int) -> Labels:
        labels = np.full(len(self.originals), -1)
        labels[np.searchsorted(self.originals, self.skeleton.leaves)] = self.branches.cut(k)
        return reassign(self.rows, labels, k, ROUNDS)

    def rank_k(self) -> dict[int, float]:
        """By the similarity inside clusters, beyond what their members have to any document.

        Alone, that sum favours a few large clusters, as modularity does. It is therefore divided by
        a small power of the share of pairs that are together.
        """
        n, scores = len(self.originals), dict[int, float]()
        usual = vectors.mean_similarity(self.rows)
        selves = vectors.squared_lengths(self.rows).sum()
        candidates = [k for k in CANDIDATES if k < len(self.skeleton.leaves)]
        for tried, k in enumerate(candidates):
            self.documents.progress("Choosing k", tried, len(candidates))
            labels = self._cut(k)
            sizes = np.bincount(labels)
            pairs = (sizes * (sizes - 1)).sum()
            inside = vectors.squared_lengths(centroids_of(self.rows, labels, k)) @ sizes**2 - selves
            expected = 2 * (sizes[labels] - 1) @ usual - pairs * usual.mean()
            scores[k] = float((inside - expected) / (pairs / n / (n - 1)) ** RESOLUTION)
            if tried - candidates.index(max(scores, key=scores.__getitem__)) >= PATIENCE:
                break
        self.documents.progress("Choosing k", 1, 1)
        best = max(scores.values(), default=0)
        if best < 1e-9:  # no split gathers more similarity than chance
            return {1: 1.0}
        return {k: scores[k] / best for k in sorted(scores, key=scores.__getitem__, reverse=True)}
