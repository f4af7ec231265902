"""`pdist`, `cdist` and `pairwise_metrics`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._arguments import Progress, silent
from .._corpus import Corpus, share_ids
from .._errors import MemoryLimitError
from .._machine import available_memory, thread_count
from .measure import (
    DEFAULT_ALIGNMENT,
    PAPER_METRICS,
    Measure,
    Weights,
    each_metric,
    weighted_mean,
)
from .tiles import run_tile, tiles

WORKING_MEMORY = 400_000_000  # two sides of a tile, indexed; measured on abstracts


def pdist(
    corpus: Corpus,
    *,
    weights: Weights = None,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Distances in SciPy's condensed order: 1 - the mean of the fifteen metrics.

    With `weights`, the mean is weighted, and metrics left out cost nothing. `alignment` is the
    (match, mismatch, gap) scores of `pos_alignment`. Distances lie in [0, 1], and are never NaN.
    """
    return compute(corpus, None, weighted_mean(weights, alignment), threads, progress)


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
    return compute(a, b, weighted_mean(weights, alignment), threads, progress)


def pairwise_metrics(
    corpus: Corpus,
    *,
    alignment: Sequence[int] = DEFAULT_ALIGNMENT,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Similarities: a row per pair in condensed order, a column per name in PAPER_METRICS."""
    return compute(corpus, None, each_metric(alignment), threads, progress)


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
    a: Corpus, b: Corpus | None, measure: Measure, threads: int | None, progress: Progress | None
) -> NDArray[np.float64]:
    n, threads, report = len(check_corpus(a)), thread_count(threads), progress or silent
    shape: tuple[int, ...] = (n * (n - 1) // 2,) if b is None else (n, len(b))
    total, done = math.prod(shape), 0
    shape += (len(PAPER_METRICS),) * measure.apart
    check_memory(f"comparing {total:,} pairs", 8 * math.prod(shape))
    out = np.empty(shape)
    row = np.arange(n, dtype=np.int64)
    offsets = row * (2 * n - row - 3) // 2 - 1 if b is None else row * len(b)
    for tile in tiles(n, None if b is None else len(b)):
        run_tile(
            tile,
            a._arrays,
            (a if b is None else b)._arrays,
            measure,
            out,
            offsets[tile.rows.start : tile.rows.stop] + tile.columns.start,
            threads,
            lambda pairs, before=done: report("Comparing", before + pairs, total),  # type: ignore[misc]
        )
        done += tile.pairs
    return out
