"""JSON Lines: one record to a line."""

import json
from typing import IO

from .._errors import InputError
from .._records import LIST_FIELDS, TEXT_FIELDS, Record


def read_json_lines(stream: IO[bytes], name: str) -> list[Record]:
    records = []
    for number, line in enumerate(stream, 1):
        if not line.strip():
            continue
        try:
            values = dict(json.loads(line))
            known = {k: values.pop(k) for k in (*TEXT_FIELDS, *LIST_FIELDS, "year") if k in values}
            records.append(Record(str(known.pop("id")), **known, extra=values))
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"{name}, line {number}: not a record ({error})") from error
    return records
