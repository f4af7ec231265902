"""ARI on the large labelled collections in EVICLUSTER_DATA: the second table of docs/method.md."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import euclidean_distances

import evicluster as ec
from evicluster import evaluation as ev

DATA = Path(os.environ["EVICLUSTER_DATA"])
SHOWN = ("K-means, TF-IDF of text", "Ward", "paper", "evidence", "scikit")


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


def scikit_learn(records: list[ec.Record], k: int, ward: bool) -> list[int]:
    texts = [f"{record.title} {record.abstract}" for record in records]
    rows = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    if ward:
        tree = hierarchy.ward(squareform(euclidean_distances(rows), checks=False))
        return list(hierarchy.fcluster(tree, k, "maxclust"))
    return list(KMeans(k, n_init=3, random_state=0).fit_predict(rows))


PEERS = {
    "scikit-learn K-means, sublinear TF-IDF": partial(scikit_learn, ward=False),
    "scikit-learn and SciPy Ward, sublinear TF-IDF": partial(scikit_learn, ward=True),
}


def main() -> None:
    cells: dict[str, list[str]] = {}
    named = collections()
    for records in named.values():
        bench = ev.Benchmark(ev.tasks_from_records(records, "group"))
        for name, _, ari, *_, k in ev.compare(
            bench, PEERS, embeddings="Xenova/all-MiniLM-L6-v2"
        ).rows:
            if name.startswith(SHOWN):
                cells.setdefault(name, []).append(
                    f"{ari:.3f}" + f" (k = {k:.0f})" * ("chosen" in name)
                )
    rows = [[name, *figures] for name, figures in cells.items()]
    print(ev.render([ev.Table("ARI", ["method", *named], rows)], "markdown"))


if __name__ == "__main__":
    main()
