"""Each family's time per pair, beside the least that its inner loops could take on an AVX2 core.

The bound counts those loops' work on the given documents. It assumes that a cycle does four 32-byte
operations, one scattered update or one division. Index building and cache misses are free in it.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
from common import FAMILIES, best_times, records_from_arguments
from scipy import sparse

import evicluster as ec

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from reference import LEMMA, TAG, WORD, stream, windows

VECTORS_A_CYCLE = 4
DENSE_SHARE, DENSE_WINDOWS = 24, range(2, 7)  # as in ext/index.h and ext/metrics/sequences.h
CHAIN = 'void chain(long n) { for (long x = 1; n--;) __asm__ volatile("imul %0, %0" : "+r"(x)); }'

Sentences = list[list[list[str]]]  # [document][sentence]


def clock_rate() -> float:
    """Cycles a second, from a chain of multiplications that take three each."""
    with tempfile.NamedTemporaryFile(suffix=".so") as library:
        command = ["cc", "-O2", "-shared", "-xc", "-", "-o", library.name]
        subprocess.run(command, input=CHAIN, text=True, check=True)
        chain = partial(ctypes.CDLL(library.name).chain, ctypes.c_long(10**8))
        return 3e8 / best_times({"chain": chain}, 5)["chain"]


def index_cycles(docs: Sentences, sizes: Iterable[int], operations: int | None) -> float:
    """An update for each rare feature shared, and `operations` on a byte for each frequent one."""
    n, cycles = len(docs), 0.0
    for size in sizes:
        having = np.array([*Counter(w for doc in docs for w in set(windows(doc, size))).values()])
        dense = (having * DENSE_SHARE >= n) & bool(operations)
        cycles += (having * (having - 1))[~dense].sum() / n / (n - 1)
        cycles += having[dense].sum() / n * (operations or 0) / 32 / VECTORS_A_CYCLE
    return cycles


def skip_bigram_cycles(docs: Sentences) -> float:
    """An update for each shared word, and four operations on 32 bits for each pair of them."""
    ids: dict[str, int] = {}
    places = {
        (d, ids.setdefault(w, len(ids))) for d, doc in enumerate(docs) for s in doc for w in s
    }
    has = sparse.csr_array((np.ones(len(places)), tuple(zip(*places, strict=True))))
    shared = sparse.triu(has @ has.T, 1).data
    return (shared + shared**2 * 4 / 8 / VECTORS_A_CYCLE).sum() * 2 / len(docs) / (len(docs) - 1)


def bounds(corpus: ec.Corpus) -> dict[str, float]:
    """Cycles a pair."""
    docs = [corpus.tokens(d) for d in range(len(corpus))]
    words, lemmas, tags = ([stream(doc, field) for doc in docs] for field in (WORD, LEMMA, TAG))
    effective = [stream(doc, WORD, True) for doc in docs]
    lengths = np.sort([sum(map(len, doc)) for doc in words])
    shorter, longer = (lengths[side] for side in np.triu_indices(len(lengths), 1))
    loops = {
        "words": index_cycles(words, [1], 6),
        "lemmas": index_cycles(lemmas, [1], 4),
        "effective lemmas": index_cycles([stream(doc, LEMMA, True) for doc in docs], [1], None),
        "word sequences": index_cycles(words, DENSE_WINDOWS, 4),
        "effective sequences": index_cycles(effective, DENSE_WINDOWS, 4),
        "tag sequences": index_cycles(tags, DENSE_WINDOWS, 4),
        "alignment": (shorter * np.ceil(longer / 63)).mean() * 6 / 4 / VECTORS_A_CYCLE,
        "skip bigrams": skip_bigram_cycles(effective),
        "length ratio": 0,
    }
    cycles = {name: loop + len(FAMILIES[name]["weights"]) for name, loop in loops.items()}
    return cycles | {"all fifteen": sum(cycles.values())}


def main() -> None:
    os.environ["EVICLUSTER_SIMD"] = "avx2"
    corpus = ec.encode(records_from_arguments(__doc__, 4000))
    cycles, rate, pairs = bounds(corpus), clock_rate(), len(corpus) * (len(corpus) - 1) / 2
    jobs = {name: partial(ec.pdist, corpus, threads=1, **FAMILIES[name]) for name in cycles}
    print(f"{corpus}, {rate / 1e9:.2f} GHz\n\n| family | ns a pair | bound |\n|---|--:|--:|")
    for name, seconds in best_times(jobs, 5).items():
        print(f"| {name} | {seconds / pairs * 1e9:.0f} | {cycles[name] / rate * 1e9:.1f} |")


if __name__ == "__main__":
    main()
