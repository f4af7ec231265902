"""ARI on the large labelled collections in EVICLUSTER_DATA: the second table of docs/method.md."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import evicluster as ec
from evicluster import evaluation as ev

DATA = Path(os.environ["EVICLUSTER_DATA"])
SHOWN = ("K-means, TF-IDF of text", "Ward", "paper", "evidence")


def collections() -> dict[str, list[ec.Record]]:
    drugs = ec.read(DATA / "drug-reviews.jsonl.gz")
    tasks = ev.load_ebmsum(DATA / "ebmsum")
    citations = Counter(record.id for task in tasks for record in task.records)
    return {
        "drug-reviews": drugs,
        "without MeSH": [replace(record, mesh=()) for record in drugs],
        "ebmsum pooled": [
            replace(record, extra={"group": task.id})
            for task in tasks
            for record in task.records
            if citations[record.id] == 1
        ],
    }


def main() -> None:
    cells: dict[str, list[str]] = {}
    named = collections()
    for records in named.values():
        bench = ev.Benchmark(ev.tasks_from_records(records, "group"))
        for name, _, ari, *_, k in ev.compare(bench, embeddings="Xenova/all-MiniLM-L6-v2").rows:
            if name.startswith(SHOWN):
                cells.setdefault(name, []).append(
                    f"{ari:.2f}" + f" (k = {k:.0f})" * ("chosen" in name)
                )
    rows = [[name, *figures] for name, figures in cells.items()]
    print(ev.render([ev.Table("ARI", ["method", *named], rows)], "markdown"))


if __name__ == "__main__":
    main()
