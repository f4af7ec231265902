"""`cluster`: every stage in turn."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._arguments import Progress, integer, non_negative, one_of, silent
from ._clustering import tree as trees
from ._clustering.documents import NO_WORDS, content_order, find_repeats
from ._distances.pairwise import check_memory
from ._errors import InputError
from ._machine import thread_count
from ._methods import K_RULES, make_method
from ._methods.base import Documents
from ._records import Record, as_records
from ._result import Clustering
from ._text.encode import encode
from ._text.model import ModelName


def cluster(
    records: Iterable[Record | str],
    k: int | str | None = None,
    *,
    method: str = "paper",
    distance: float | None = None,
    threads: int | None = None,
    model: ModelName = None,
    cache: bool = True,
    progress: Progress | None = None,
    **options: Any,
) -> Clustering:
    """Cluster records or plain strings into exactly `k` clusters, or cut the tree at `distance`."""
    chosen = make_method(method, options)
    if k is not None:
        k = one_of("rule for k", k, K_RULES) if isinstance(k, str) else integer("k", k)
    if distance is not None and k is not None:
        raise ValueError("give k or distance, not both")
    distance = None if distance is None else non_negative("distance", distance)
    progress = progress or silent
    thread_count(threads)
    items = as_records(records)
    skipped = find_repeats(items)
    order = content_order(items, [i for i in range(len(items)) if i not in skipped])
    check_memory(f"clustering {len(order):,} documents", chosen.memory(len(order)))

    texts = [items[i] for i in order]
    corpus = encode(texts, model=model, cache=cache, workers=threads, progress=progress)
    has_words = np.diff(corpus._arrays.starts) > 0
    skipped |= {i: NO_WORDS for i, kept in zip(order, has_words, strict=True) if not kept}
    positions, n = np.array(order, np.intp)[has_words], int(has_words.sum())
    if (k if isinstance(k, int) else 1) > n:
        raise InputError(f"cannot make {k or 'any'} clusters of {n} records with words")
    documents = Documents([items[i] for i in positions], corpus[has_words], threads, progress)
    fit = chosen.fit(documents)
    if distance is not None:
        if fit.tree is None:
            raise ValueError(f"method {method!r} builds no tree to cut at a distance")
        k = trees.clusters_below(fit.tree, distance)
    k = K_RULES[k](chosen, documents) if isinstance(k, str) else k or fit.choose_k()
    labels = np.full(len(items), -1)
    labels[positions] = fit.cut(k)
    tree = (
        None
        if fit.tree is None
        else trees.rename_leaves(fit.tree, np.argsort(np.argsort(positions)))
    )
    return Clustering(items, labels, tree, dict(sorted(skipped.items())), method)
