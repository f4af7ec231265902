"""`pdist`, `cdist` and `pairwise_metrics`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._arguments import Progress, one_of, silent
from .._corpus import Corpus, share_ids
from .._errors import MemoryLimitError
from .._machine import available_memory, thread_count
from .measure import (
    DEFAULT_ALIGNMENT,
    PAPER_METRICS,
    VECTOR_COSINE,
    Measure,
    Weights,
    each_metric,
    weighted_mean,
)
from .tiles import Side, run_tile, tiles
from .vectors import TermSpace, centred

WORKING_MEMORY = 400_000_000  # two sides of a tile, indexed; measured on abstracts


def pdist(
    corpus: Corpus,
    *,
    method: str = "paper",
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Distances in SciPy's condensed order: 1 - the mean of the fifteen metrics.

    With `weights`, the mean is weighted, and metrics left out cost nothing. `alignment` is the
    (match, mismatch, gap) scores of `pos_alignment`. Distances lie in [0, 1], and are never NaN.
    `method="evidence"` gives that method's centred distances instead, which can exceed 1.
    """
    side, measure = prepare(corpus, method, weights, alignment)
    return compute(side, None, measure, threads, progress)


def cdist(
    corpus_a: Corpus,
    corpus_b: Corpus,
    *,
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """The distance from each document of one corpus to each of another, as in `pdist`."""
    a, b = share_ids(check_corpus(corpus_a), check_corpus(corpus_b))
    return compute(a._arrays, b._arrays, weighted_mean(weights, alignment), threads, progress)


def pairwise_metrics(
    corpus: Corpus,
    *,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Similarities: a row per pair in condensed order, a column per name in PAPER_METRICS."""
    return compute(check_corpus(corpus)._arrays, None, each_metric(alignment), threads, progress)


def prepare(
    corpus: Corpus, method: str, weights: Weights, alignment: Sequence[int]
) -> tuple[Side, Measure]:
    check_corpus(corpus)
    if one_of("method", method, ("paper", "evidence")) == "paper":
        return corpus._arrays, weighted_mean(weights, alignment)
    if weights is not None or tuple(alignment) != DEFAULT_ALIGNMENT:
        raise ValueError("weights and alignment belong to the method 'paper'")
    return centred(TermSpace.fit(corpus)[1]), VECTOR_COSINE


def check_corpus(corpus: object) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise TypeError(f"expected a Corpus, not a {type(corpus).__name__}; see `encode`")
    return corpus


def check_memory(job: str, size: int) -> None:
    """Refuse a job whose largest array takes `size` bytes, unless it fits."""
    if size > 10_000_000 and size + WORKING_MEMORY > (available := available_memory()):
        raise MemoryLimitError(
            f"{job} would take about {(size + WORKING_MEMORY) / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is available"
        )


def compute(
    a: Side, b: Side | None, measure: Measure, threads: int | None, progress: Progress | None
) -> NDArray[np.float64]:
    n, threads, report = len(a.starts) - 1, thread_count(threads), progress or silent
    m = None if b is None else len(b.starts) - 1
    shape: tuple[int, ...] = (n * (n - 1) // 2,) if m is None else (n, m)
    total, done = math.prod(shape), 0
    shape += (len(PAPER_METRICS),) * measure.apart
    check_memory(f"comparing {total:,} pairs", 8 * math.prod(shape))
    out = np.empty(shape)
    row = np.arange(n, dtype=np.int64)
    offsets = row * (2 * n - row - 3) // 2 - 1 if m is None else row * m
    for tile in tiles(n, m):
        run_tile(
            tile,
            a,
            a if b is None else b,
            measure,
            out,
            offsets[tile.rows.start : tile.rows.stop] + tile.columns.start,
            threads,
            lambda pairs, before=done: report("Comparing", before + pairs, total),  # type: ignore[misc]
        )
        done += tile.pairs
    return out
