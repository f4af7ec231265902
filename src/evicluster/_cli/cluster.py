"""`evicluster cluster`."""

from pathlib import Path
from typing import Annotated

import numpy as np
from rich.table import Table
from typer import Argument, Option

from .. import _pipeline
from .._files.read import read
from .._output.atomic import replacing
from .._output.results import RESULT_WRITERS
from .options import Cache, Model, Threads, check_outputs
from .terminal import console, notice, printable, progress_display


def cluster(
    files: Annotated[list[Path], Argument(help="Files or folders of records.")],
    k: Annotated[int | None, Option("-k", min=1, help="The number of clusters.")] = None,
    method: str = "paper",
    linkage: str | None = None,
    measure: str | None = None,
    representation: str | None = None,
    umls: Path | None = None,
    distance: Annotated[float | None, Option(help="Cut the tree at this height.")] = None,
    threads: Threads = None,
    model: Model = None,
    cache: Cache = True,
    output: Annotated[list[Path] | None, Option("-o", "--output")] = None,
) -> None:
    """Cluster the records of files."""
    check_outputs(output or [], RESULT_WRITERS, files)
    with progress_display() as progress:
        result = _pipeline.cluster(
            read(*files, keep_xml=representation == "xml"),
            k,
            method=method,
            linkage=linkage,
            measure=measure,
            representation=representation,
            umls=umls,
            distance=distance,
            threads=threads,
            model=model,
            cache=cache,
            progress=progress,
        )
    for path in output or []:
        with replacing(path) as file:
            RESULT_WRITERS[path.suffix.lower()](result, file)
    table = Table("Cluster", "Records", "Some titles")
    for number in range(result.k):
        members = np.flatnonzero(result.labels == number)
        titles = "\n".join(result.records[i].title for i in members[:3])
        table.add_row(str(number), str(len(members)), printable(titles))
    console().print(table)
    for position, reason in result.skipped.items():
        notice(f"skipped {result.records[position].id}: {reason}")
