"""`cluster`: every stage in turn."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._arguments import Progress, non_negative, silent
from ._clustering.documents import NO_WORDS, content_order, find_repeats
from ._distances.pairwise import check_memory
from ._machine import thread_count
from ._methods import make_method
from ._methods.base import EMBEDDING_WEIGHT, Documents
from ._model import Model
from ._pubmed.search import SearchResult
from ._records import Record, as_records
from ._result import Clustering, check_cut
from ._text.embeddings import Embeddings, embeddings_of
from ._text.encode import encode
from ._text.model import ModelName


def cluster(
    records: Iterable[Record | str],
    k: int | str | None = None,
    *,
    method: str = "evidence",
    distance: float | None = None,
    question: str = "",
    overlap: bool = False,
    set_aside: bool = False,
    embeddings: Embeddings = None,
    embedding_weight: float = EMBEDDING_WEIGHT,
    threads: int | None = None,
    model: ModelName = None,
    cache: bool = True,
    progress: Progress | None = None,
    **options: Any,
) -> Clustering:
    """Cluster records or plain strings into exactly `k` clusters, and describe them.

    Without `k` or `distance`, the method chooses k. `options` go to the method: `linkage` for any
    tree; `weights` and `alignment` for "paper"; `representation` and `umls` for "tfidf" and
    "kmeans"; `measure`, `restarts` and `seed` for "kmeans". docs/clustering.md has the rest.
    """
    chosen, progress = make_method(method, options), progress or silent
    thread_count(threads)
    if non_negative("embedding_weight", embedding_weight) > 1:
        raise ValueError("embedding_weight must be from 0 to 1")
    if embeddings is not None and method != "evidence":
        raise ValueError("only the method 'evidence' uses embeddings")
    if not isinstance(question, str):
        raise TypeError(f"question must be a string, not {question!r}")
    items = as_records(records)
    skipped = find_repeats(items)
    order = np.array(content_order(items, [i for i in range(len(items)) if i not in skipped]), int)
    check_cut(k, distance, len(order))
    check_memory(f"clustering {len(order):,} documents", chosen.memory(len(order)))

    texts = [items[i] for i in order]
    corpus = encode(texts, model=model, cache=cache, workers=threads, progress=progress)
    has_words = np.diff(corpus._arrays.starts) > 0
    skipped |= dict.fromkeys(order[~has_words].tolist(), NO_WORDS)
    positions, corpus = order[has_words], corpus if has_words.all() else corpus[has_words]
    check_cut(k, distance, len(positions))
    vectors = embeddings_of(items, embeddings, threads, cache, progress)
    documents = Documents(
        [items[i] for i in positions],
        corpus,
        threads,
        progress,
        None if vectors is None else vectors[positions],
        embedding_weight,
    )
    fitted = Model(chosen, documents, positions, chosen.fit(documents), overlap, set_aside)
    uncut = Clustering(
        records=items,
        method=method,
        question=question,
        labels=np.full(len(items), -1),
        skipped=skipped,
        similarity=np.zeros(len(items)),
        weak=np.zeros(len(items), bool),
        provenance={"searches": [records.report]} if isinstance(records, SearchResult) else {},
        _model=fitted,
    )
    result = uncut.cut(k, distance=distance)
    documents.progress = silent
    return result
