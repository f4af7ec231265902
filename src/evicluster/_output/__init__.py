"""Clusterings and records to files. A new format for clusterings is registered here."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from .._arguments import one_of
from .._atomic import replacing
from .._result import Clustering
from .report.page import write_html
from .results import write_csv, write_json, write_ris
from .saved import write_saved

SAVED = ".evicluster"
RESULT_WRITERS: dict[str, Callable[[Clustering, IO[Any]], None]] = {
    ".json": write_json,
    ".csv": write_csv,
    ".ris": write_ris,
    ".html": write_html,
    SAVED: write_saved,
}


def write_result(result: Clustering, path: Path, extension: str) -> None:
    writer = RESULT_WRITERS[one_of("extension", extension, RESULT_WRITERS)]
    with replacing(path, binary=extension == SAVED) as file:
        writer(result, file)
