"""The outcome of clustering."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import integer, non_negative, one_of
from ._clustering.membership import Centres
from ._descriptions.clusters import Cluster, describe
from ._descriptions.explanation import Explanation, explain
from ._errors import InputError
from ._methods import K_RULES
from ._model import Model
from ._records import Record

SET_ASIDE = "set aside as a weak member"
RUNNERS_UP = 4


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Clustering:
    """Made by `cluster`. Arrays are in input order, and mappings are keyed by input position."""

    records: list[Record]
    method: str
    question: str
    labels: NDArray[np.intp]
    """Each record's cluster, numbered from 0 by falling size; -1 for a record in `skipped`."""
    skipped: dict[int, str]
    """Why each record without a cluster has none."""
    clusters: list[Cluster] = field(default_factory=list)
    similarity: NDArray[np.float64]
    """Each record's mean similarity to the other members of its cluster."""
    weak: NDArray[np.bool_]
    memberships: dict[int, dict[int, float]] = field(default_factory=dict)
    """With `overlap`: a record's further clusters, and their strengths from 0 to 1."""
    duplicates: dict[int, int] = field(default_factory=dict)
    """For each near-duplicate, the position of the fullest record of that study."""
    k_candidates: dict[int, float] = field(default_factory=dict)
    """If the method chose k: its choice, which scores 1, and the runners-up."""
    provenance: dict[str, Any] = field(default_factory=dict)
    """Where the records came from."""
    _model: Model

    @property
    def k(self) -> int:
        return len(self.clusters)

    @property
    def linkage(self) -> NDArray[np.float64]:
        """SciPy's linkage matrix over `leaves`. K-means has none."""
        tree: NDArray[np.float64] | None = self._model.tree[0]
        if tree is None:
            raise AttributeError(f"method {self.method!r} builds no tree")
        return tree

    @property
    def leaves(self) -> NDArray[np.intp]:
        """The positions of the records in the tree, in rising order."""
        return self._model.tree[1]

    def cut(self, k: int | str | None = None, *, distance: float | None = None) -> Clustering:
        """The same tree, cut at another k or at a distance."""
        model, documents, n = self._model, self._model.documents, len(self.records)
        check_cut(k, distance, len(documents))
        found = model.fit.cut(model.resolve_k(k, distance))
        own, at = Centres(documents.rows, found).members(model.overlap), model.positions
        aside = own.weak & model.set_aside
        aside &= np.bincount(found, ~aside)[found] > 0  # no cluster is emptied
        order = np.lexsort((-own.similarity, found))
        order = order[~aside[order]]
        members = np.split(order, np.cumsum(np.bincount(found[order]))[:-1])

        labels, similarity, weak = np.full(n, -1), np.zeros(n), np.zeros(n, bool)
        labels[at], similarity[at], weak[at] = np.where(aside, -1, found), own.similarity, own.weak
        skipped = {i: reason for i, reason in self.skipped.items() if reason != SET_ASIDE}
        skipped |= dict.fromkeys(at[aside].tolist(), SET_ASIDE)
        copies = zip(at.tolist(), at[documents.originals].tolist(), strict=True)
        ranking = model.ranking if k is None and distance is None else {}
        return replace(
            self,
            labels=labels,
            skipped=dict(sorted(skipped.items())),
            clusters=describe(model.phrases, members, documents.originals, self.question),
            similarity=similarity,
            weak=weak,
            memberships={int(at[d]): more for d, more in own.further.items() if not aside[d]},
            duplicates={copy: original for copy, original in sorted(copies) if copy != original},
            k_candidates=dict(list(ranking.items())[: 1 + RUNNERS_UP]),
        )

    def explain(self, a: str | int, b: str | int) -> Explanation:
        """The similarity of two records, given by id or by position, taken apart."""
        model = self._model
        return explain(model.method, model.documents, self._document(a), self._document(b))

    def _with_left_out(self, left_out: Sequence[tuple[Record, str]]) -> Clustering:
        """Adds records that never reached the clustering, so that outputs account for them."""
        more, reasons = len(left_out), enumerate((why for _, why in left_out), len(self.records))
        return replace(
            self,
            records=[*self.records, *(record for record, _ in left_out)],
            labels=np.pad(self.labels, (0, more), constant_values=-1),
            skipped=self.skipped | dict(reasons),
            similarity=np.pad(self.similarity, (0, more)),
            weak=np.pad(self.weak, (0, more)),
        )

    def _document(self, record: str | int) -> int:
        for document, position in enumerate(self._model.positions.tolist()):
            if record in (position, self.records[position].id):
                return document
        raise ValueError(f"{record!r} is not the id or position of a record that was compared")

    def __repr__(self) -> str:
        return f"<Clustering of {len(self.records):,} records into {self.k} by {self.method!r}>"


def check_cut(k: int | str | None, distance: float | None, documents: int) -> None:
    if isinstance(k, str):
        one_of("rule for k", k, K_RULES)
    elif k is not None and integer("k", k) > documents:
        raise InputError(f"cannot make {k} clusters of {documents} records with words")
    if distance is not None:
        non_negative("distance", distance)
        if k is not None:
            raise ValueError("give k or distance, not both")
    if not documents:
        raise InputError("there are 0 records with words, and so nothing to cluster")
