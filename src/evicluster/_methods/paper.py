"""Hassanzadeh et al. (2015): the plain mean of the fifteen metrics, with complete linkage."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._arguments import one_of
from .._clustering.tree import LINKAGES, build_tree
from .._distances.measure import DEFAULT_ALIGNMENT, Weights, weighted_mean
from .._distances.pairwise import compute
from .base import Documents, PlainTree, Skeleton


@dataclass(frozen=True)
class Paper:
    linkage: str = "complete"
    weights: Weights = None
    alignment: Sequence[int] = DEFAULT_ALIGNMENT

    def __post_init__(self) -> None:
        one_of("linkage", self.linkage, LINKAGES)
        weighted_mean(self.weights, self.alignment)

    def memory(self, n: int) -> int:
        return 4 * n * n

    def fit(self, documents: Documents, skeleton: Skeleton | None = None) -> PlainTree:
        if skeleton:
            return PlainTree(skeleton)
        measure = weighted_mean(self.weights, self.alignment)
        distances = compute(
            documents.corpus._arrays, None, measure, documents.threads, documents.progress
        )
        tree = build_tree(distances, len(documents), self.linkage, documents.progress)
        return PlainTree(Skeleton.whole(tree))
