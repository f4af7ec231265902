"""Rows of a CSV file."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from .._errors import InputError


def read_table(path: Path, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line, and its cells in the named columns."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        if not set(columns) <= set(rows.fieldnames or ()):
            raise InputError(f"{path} needs the columns {', '.join(columns)}")
        for row in rows:
            yield rows.line_num, row
