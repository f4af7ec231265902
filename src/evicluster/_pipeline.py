"""`cluster`: every stage in turn."""

from collections.abc import Iterable, Sequence

import numpy as np

from ._arguments import Progress, integer, non_negative, one_of, silent
from ._clustering import tree as trees
from ._clustering.documents import NO_WORDS, content_order, find_repeats
from ._distances.measure import DEFAULT_ALIGNMENT, Weights, weighted_mean
from ._distances.pairwise import check_memory, compute
from ._errors import InputError
from ._machine import thread_count
from ._records import Record, as_records
from ._result import Clustering
from ._text.encode import encode
from ._text.model import ModelName


def cluster(
    records: Iterable[Record | str],
    k: int | None = None,
    *,
    method: str = "paper",
    linkage: str = "complete",
    distance: float | None = None,
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    model: ModelName = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Clustering:
    """Cluster records or plain strings into exactly `k` clusters, or cut the tree at `distance`."""
    one_of("method", method, ["paper"])
    one_of("linkage", linkage, trees.LINKAGES)
    k = None if k is None else integer("k", k)
    if distance is not None and k is not None:
        raise ValueError("give k or distance, not both")
    distance = None if distance is None else non_negative("distance", distance)
    measure, progress = weighted_mean(weights, alignment), progress or silent
    thread_count(threads)
    items = as_records(records)
    skipped = find_repeats(items)
    order = content_order(items, [i for i in range(len(items)) if i not in skipped])
    check_memory(f"clustering {len(order):,} documents", 4 * len(order) ** 2)

    texts = [items[i] for i in order]
    corpus = encode(texts, model=model, cache=cache, workers=threads, progress=progress)
    has_words = np.diff(corpus._arrays.starts) > 0
    skipped |= {i: NO_WORDS for i, kept in zip(order, has_words, strict=True) if not kept}
    positions, n = np.array(order, np.intp)[has_words], int(has_words.sum())
    if max(k or 1, 1) > n:
        raise InputError(f"cannot make {k or 'any'} clusters of {n} records with words")
    distances = compute(corpus[has_words], None, measure, threads, progress)
    tree = trees.build_tree(distances, n, linkage, progress)
    if k is None:
        k = trees.rule_of_thumb(n) if distance is None else trees.clusters_below(tree, distance)
    labels = np.full(len(items), -1)
    labels[positions] = trees.plain_cut(tree, k)
    tree = trees.rename_leaves(tree, np.argsort(np.argsort(positions)))
    return Clustering(items, labels, tree, dict(sorted(skipped.items())), method)
