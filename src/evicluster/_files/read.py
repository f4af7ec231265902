"""`read`: opens files and folders, and recognises each format by its content."""

import gzip
import os
from pathlib import Path
from typing import Any

from .._errors import InputError
from .._records import Record
from .json_lines import read_json_lines
from .pubmed_xml import read_pubmed_xml


def read(*paths: str | os.PathLike[str], keep_xml: bool = False) -> list[Record]:
    """The records of JSON Lines and PubMed XML files, gzipped or not, and of folders of them."""
    records = []
    for path in map(Path, paths):
        try:
            if path.is_dir():
                records += read(
                    *sorted(p for p in path.iterdir() if not p.name.startswith(".")),
                    keep_xml=keep_xml,
                )
                continue
            with path.open("rb") as raw:
                stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
                is_xml = stream.peek(100).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<")
                source: Any = stream
                records += (
                    read_pubmed_xml(source, str(path), keep_xml)
                    if is_xml
                    else read_json_lines(source, str(path))
                )
        except (OSError, EOFError) as error:
            raise InputError(f"cannot read {path}: {error}") from error
    return records
