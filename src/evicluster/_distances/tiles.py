"""Cuts a job into tiles and runs them, so that the engine's indexes stay small at any size."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._corpus import Arrays
from .._engine import Job
from .._machine import simd_level
from .measure import Measure
from .vectors import Vectors

SIDE = 4096

Side = Arrays | Vectors


class Tile(NamedTuple):
    rows: range
    columns: range
    triangle: bool  # the rows among themselves

    @property
    def pairs(self) -> int:
        rows = len(self.rows)
        return rows * (rows - 1) // 2 if self.triangle else rows * len(self.columns)


def tiles(rows: int, columns: int | None = None) -> Iterator[Tile]:
    """Tiles of a rectangle or, without `columns`, of the pairs row < column."""
    row_parts = _parts(rows)
    for r, row_part in enumerate(row_parts):
        for column_part in row_parts[r:] if columns is None else _parts(columns):
            yield Tile(row_part, column_part, columns is None and column_part == row_part)


def _parts(size: int) -> list[range]:
    count = -(-size // SIDE)
    return [range(size * p // count, size * (p + 1) // count) for p in range(count)]


def run_tile(
    tile: Tile,
    a: Side,
    b: Side,
    measure: Measure,
    out: NDArray[np.float64],
    offsets: NDArray[np.int64],
    threads: int,
    report: Callable[[int], None],
) -> None:
    """Write the tile's pair (r, c) to out[offsets[r] + c], and report the pairs done so far."""
    job = Job(
        a.part(tile.rows.start, tile.rows.stop),
        None if tile.triangle else b.part(tile.columns.start, tile.columns.stop),
        *measure,
        out.reshape(-1),
        offsets,
        simd_level(),
        threads,
    )
    run_aside(job.run, lambda: report(job.pairs_done), job.cancel)


def run_aside(
    work: Callable[[], None], tick: Callable[[], None], cancel: Callable[[], None] | None = None
) -> None:
    """Run compiled code on a thread of its own, while this one ticks and answers Ctrl-C.

    libgomp keeps a pool per starting thread and ends it with that thread. So no pool outlives
    the call to hang a forked child, and a child never inherits the pool that it uses.
    """
    failures: list[Exception] = []
    finished = threading.Event()

    def target() -> None:
        try:
            work()
        except Exception as error:
            failures.append(error)
        finally:
            finished.set()

    thread = threading.Thread(target=target, name="evicluster", daemon=True)
    try:
        thread.start()
        while not finished.wait(0.1):
            tick()
    except BaseException:
        if cancel:
            cancel()
            finished.wait(0.5)
        raise
    thread.join()
    if failures:
        raise failures[0]
    tick()
