"""A method's finished work on some records: all that is needed to cut, describe and explain."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._clustering import tree as trees
from ._descriptions.phrases import Phrases
from ._methods import K_RULES
from ._methods.base import Documents, Fit, Method


@dataclass
class Model:
    method: Method
    documents: Documents
    positions: NDArray[np.intp]  # each document's place among the records
    fit: Fit
    overlap: bool
    set_aside: bool

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.documents.records, self.documents.corpus)

    @cached_property
    def ranking(self) -> dict[int, float]:
        return self.fit.rank_k()

    @cached_property
    def tree(self) -> tuple[Any, NDArray[np.intp]]:
        """SciPy's linkage matrix, if there is one, and its leaves' places among the records."""
        if self.fit.skeleton is None:
            return None, np.zeros(0, np.intp)
        tree, leaves = trees.graft(*self.fit.skeleton), self.positions
        return trees.rename_leaves(tree, np.argsort(np.argsort(leaves))), np.sort(leaves)

    def resolve_k(self, k: int | str | None, distance: float | None) -> int:
        if distance is not None:
            if self.fit.skeleton is None:
                raise ValueError("this method builds no tree to cut at a distance")
            return trees.clusters_below(self.fit.skeleton.tree, distance)
        if isinstance(k, str):
            return K_RULES[k](self.method, self.documents)
        return k or next(iter(self.ranking))
