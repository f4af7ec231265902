"""The outcome of clustering."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._records import Record


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    records: list[Record]
    labels: NDArray[np.intp]
    """Each record's cluster, numbered from 0 by falling size; -1 for a skipped record."""
    linkage: NDArray[np.float64] | None
    """SciPy's linkage matrix. Its leaves are the records that were not skipped, in input order."""
    skipped: dict[int, str]
    """Why each skipped record was, by its position."""
    method: str

    @property
    def k(self) -> int:
        return int(self.labels.max(initial=-1)) + 1
