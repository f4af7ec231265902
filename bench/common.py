"""What the benchmarks share."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import evicluster as ec


def _only(*columns: int) -> dict[str, Any]:
    return {"weights": {ec.PAPER_METRICS[column]: 1 for column in columns}}


FAMILIES = {
    "words": _only(0, 10),
    "lemmas": _only(1),
    "effective lemmas": _only(2, 11, 13),
    "word sequences": _only(3, 4),
    "effective sequences": _only(5, 6),
    "tag sequences": _only(7, 8),
    "alignment": _only(9),
    "skip bigrams": _only(14),
    "length ratio": _only(12),
    "alignment (1, -1, -1)": {**_only(9), "alignment": (1, -1, -1)},
    "all fifteen": _only(*range(15)),
}


def records_from_arguments(description: str | None, limit: int) -> list[ec.Record]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", help="records in any format that evicluster reads")
    parser.add_argument("-n", type=int, default=limit, help="use the first N (%(default)s)")
    arguments = parser.parse_args()
    return ec.read(arguments.file)[: arguments.n]


def best_times(jobs: dict[str, Callable[[], object]], rounds: int = 3) -> dict[str, float]:
    """Each job's shortest time. Jobs take turns, so that a noisy spell hits them all."""
    times = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name] = min(times[name], time.perf_counter() - start)
    return times
