"""Fits a clustering into the memory that it may use."""

import math
import numbers
import re
from collections.abc import Sequence

from ._errors import MemoryLimitError, warn
from ._machine import WORKING_MEMORY, available_memory
from ._methods.base import Method
from ._records import Record

BYTES_PER_CHARACTER = 9  # for the records, the corpus and the terms; measured on abstracts
SMALLEST_SAMPLE, LARGEST_SAMPLE = 4_000, 20_000
SIZE = re.compile(r"(\d+\.?\d*(?:e\d\d?)?|\.\d+) *(?:([kmgt])(i?)b?|(b))?")


def parse_memory(memory: int | str | None) -> int | None:
    """Bytes, from a number or from text such as "6GB" or "512 MiB"."""
    if memory is None:
        return None
    if isinstance(memory, bool) or not isinstance(memory, str | numbers.Real):
        raise TypeError(f"memory must be a number of bytes, or text such as '6GB', not {memory!r}")
    size = 0.0
    if not isinstance(memory, str):
        size = float(memory)
    elif found := SIZE.fullmatch(memory.strip().lower()):
        number, prefix, binary, unit = found.groups()
        size = float(number) * (1024 if binary else 1000) ** " kmgt".index(prefix or " ")
        size *= bool(prefix or unit or size >= 10**6)  # a bare 6 hardly means 6 bytes
    if not 1 <= size < math.inf:
        raise ValueError(f"memory must be a positive size with its unit, as in 6GB, not {memory!r}")
    return int(size)


def plan(method: Method, records: Sequence[Record], memory: int | None) -> int | None:
    """The number of records that the tree may have, or None if all fit."""
    n, available = len(records), available_memory()
    budget = available if memory is None else min(memory, available)
    characters = sum(len(record.title) + len(record.abstract) for record in records)
    fixed = WORKING_MEMORY + BYTES_PER_CHARACTER * characters
    exact = fixed + method.memory(n)
    if exact <= budget:
        return None

    def fitting(room: int) -> int:
        return math.isqrt(max(room, 0) // 4)

    # A small tree is nothing beside the fixed cost, so it does not shrink to make room for that.
    smallest = max(min(SMALLEST_SAMPLE, fitting(budget)), 2)
    leaves = min(max(fitting(budget - fixed), smallest), LARGEST_SAMPLE, n) if method.samples else n
    needed = fixed + method.memory(leaves)
    if needed > (available if method.samples else budget) and needed > WORKING_MEMORY + 10**7:
        raise MemoryLimitError(
            f"clustering {n:,} records would take about {_size(needed)} of memory, "
            f"and {_size(available if method.samples else budget)} is available"
        )
    if memory is not None and needed > memory:
        warn(f"these records need about {_size(needed)}, more than the {_size(memory)} asked for")
    if leaves == n:
        return None
    warn(
        f"an exact tree would take about {_size(exact)} of the {_size(budget)} allowed, so the "
        f"result is approximate: a tree of {leaves:,} of the {n:,} records, with the rest assigned"
    )
    return leaves


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 10**9 else f"{size / 1e6:.3g} MB"
