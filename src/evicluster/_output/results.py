"""A clustering as JSON or CSV."""

import json
from collections.abc import Callable
from typing import IO

import numpy as np

from .._result import Clustering
from .spreadsheet import write_rows

FORMAT = 1


def write_json(result: Clustering, file: IO[str]) -> None:
    sizes = np.bincount(result.labels[result.labels >= 0]).tolist()
    content = {
        "format": FORMAT,
        "method": result.method,
        "clusters": [{"id": number, "size": size} for number, size in enumerate(sizes)],
        "documents": [
            {"id": record.id, "cluster": label, "title": record.title}
            for record, label in zip(result.records, result.labels.tolist(), strict=True)
            if label >= 0
        ],
        "skipped": [{"id": result.records[i].id, "reason": r} for i, r in result.skipped.items()],
    }
    json.dump(content, file, ensure_ascii=False, indent=1)


def write_csv(result: Clustering, file: IO[str]) -> None:
    rows = [
        (record.id, result.labels[i], record.title, result.skipped.get(i, ""))
        for i, record in enumerate(result.records)
    ]
    write_rows(file, [("id", "cluster", "title", "skipped"), *rows])


RESULT_WRITERS: dict[str, Callable[[Clustering, IO[str]], None]] = {
    ".json": write_json,
    ".csv": write_csv,
}
