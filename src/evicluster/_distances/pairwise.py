"""`pdist`, `cdist`, `pairwise_metrics` and `neighbors`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._arguments import Progress, integer, one_of
from .._corpus import Corpus, share_ids
from .._work import Client, working
from .measure import (
    DEFAULT_ALIGNMENT,
    VECTOR_COSINE,
    Weights,
    each_metric,
    weighted_mean,
)
from .neighbors import Neighbors, nearest
from .pairs import Pairs, compute
from .vectors import TermSpace, centred


def pdist(
    corpus: Corpus,
    *,
    method: str = "paper",
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
    client: Client = None,
    cache: bool = False,
) -> NDArray[np.float64]:
    """Distances in SciPy's condensed order: 1 - the mean of the fifteen metrics.

    With `weights`, the mean is weighted, and metrics left out cost nothing. `alignment` is the
    (match, mismatch, gap) scores of `pos_alignment`. Distances lie in [0, 1], and are never NaN.
    `method="evidence"` gives that method's centred distances instead, which can exceed 1.
    `client` runs the work on Dask. With `cache`, a long job resumes after a kill.
    """
    with working(threads, progress, cache, client) as work:
        return compute(prepare(corpus, method, weights, alignment), work)


def cdist(
    corpus_a: Corpus,
    corpus_b: Corpus,
    *,
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
    client: Client = None,
    cache: bool = False,
) -> NDArray[np.float64]:
    """The distance from each document of one corpus to each of another, as in `pdist`."""
    a, b = share_ids(check_corpus(corpus_a), check_corpus(corpus_b))
    with working(threads, progress, cache, client) as work:
        return compute(Pairs(a._arrays, b._arrays, weighted_mean(weights, alignment)), work)


def pairwise_metrics(
    corpus: Corpus,
    *,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
    client: Client = None,
    cache: bool = False,
) -> NDArray[np.float64]:
    """Similarities: a row per pair in condensed order, a column per name in PAPER_METRICS."""
    with working(threads, progress, cache, client) as work:
        return compute(Pairs(check_corpus(corpus)._arrays, None, each_metric(alignment)), work)


def neighbors(
    corpus: Corpus,
    k: int,
    *,
    method: str = "paper",
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
    client: Client = None,
    cache: bool = True,
) -> Neighbors:
    """(distances, indices) of each document's k nearest others under `pdist`, nearest first.

    They are exact, and take memory in proportion to n * k. Of equally near ones, the earlier wins.
    """
    if integer("k", k) >= len(check_corpus(corpus)):
        raise ValueError(f"k must be less than the {len(corpus)} documents, not {k}")
    with working(threads, progress, cache, client) as work:
        return nearest(prepare(corpus, method, weights, alignment), int(k), work)


def prepare(corpus: Corpus, method: str, weights: Weights, alignment: Sequence[int]) -> Pairs:
    check_corpus(corpus)
    if one_of("method", method, ("paper", "evidence")) == "paper":
        return Pairs(corpus._arrays, None, weighted_mean(weights, alignment))
    if weights is not None or tuple(alignment) != DEFAULT_ALIGNMENT:
        raise ValueError("weights and alignment belong to the method 'paper'")
    return Pairs(centred(TermSpace.fit(corpus)[1]), None, VECTOR_COSINE)


def check_corpus(corpus: object) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise TypeError(f"expected a Corpus, not a {type(corpus).__name__}; see `encode`")
    return corpus
