"""A clustering as JSON or CSV."""

import json
from dataclasses import asdict
from typing import IO, Any

from .._descriptions.clusters import Cluster
from .._descriptions.study_types import is_retracted, study_type
from .._result import Clustering
from .spreadsheet import write_rows

FORMAT = 1


def cluster_entry(cluster: Cluster) -> dict[str, Any]:
    return asdict(cluster) | {"quotes": [quote._asdict() for quote in cluster.quotes]}


def document_entry(result: Clustering, position: int) -> dict[str, Any]:
    record, original = result.records[position], result.duplicates.get(position)
    further = result.memberships.get(position, {})
    return {
        "id": record.id,
        "cluster": int(result.labels[position]),
        "title": record.title,
        "year": record.year,
        "study_type": study_type(record),
        "similarity": round(float(result.similarity[position]), 4),
        "weak": bool(result.weak[position]),
        "retracted": is_retracted(record),
        "duplicate_of": None if original is None else result.records[original].id,
        "also_in": [{"cluster": c, "strength": round(s, 4)} for c, s in further.items()],
    }


def write_json(result: Clustering, file: IO[str]) -> None:
    clustered = (i for i in range(len(result.records)) if i not in result.skipped)
    content = {
        "format": FORMAT,
        "method": result.method,
        "question": result.question,
        "provenance": result.provenance,
        "k_candidates": [{"k": k, "score": round(s, 4)} for k, s in result.k_candidates.items()],
        "clusters": list(map(cluster_entry, result.clusters)),
        "documents": [document_entry(result, position) for position in clustered],
        "skipped": [{"id": result.records[i].id, "reason": r} for i, r in result.skipped.items()],
    }
    json.dump(content, file, ensure_ascii=False, indent=1)


def flat_rows(result: Clustering) -> list[dict[str, Any]]:
    """One row per input record."""
    rows = []
    for position, record in enumerate(result.records):
        entry = document_entry(result, position)
        label = result.clusters[entry["cluster"]].label if entry["cluster"] >= 0 else ""
        rows.append(
            {"id": record.id, "cluster": entry["cluster"], "label": label}
            | entry
            | {
                "also_in": "; ".join(str(more["cluster"]) for more in entry["also_in"]),
                "skipped": result.skipped.get(position, ""),
                "pmid": record.pmid,
                "doi": record.doi,
                "journal": record.journal,
                "authors": "; ".join(record.authors),
                "abstract": record.abstract,
            }
        )
    return rows


def write_csv(result: Clustering, file: IO[str]) -> None:
    rows = flat_rows(result)
    write_rows(file, [list(rows[0]), *(list(row.values()) for row in rows)])


RESULT_WRITERS = {".json": write_json, ".csv": write_csv}
