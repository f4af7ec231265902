"""Fast clustering of PubMed abstracts for evidence-based medicine."""

from ._corpus import Corpus
from ._descriptions.clusters import Cluster
from ._descriptions.explanation import Explanation
from ._distances.measure import PAPER_METRICS
from ._distances.neighbors import Neighbors
from ._distances.pairwise import cdist, neighbors, pairwise_metrics, pdist
from ._errors import (
    EviclusterError,
    EviclusterWarning,
    InputError,
    MemoryLimitError,
    ModelError,
    ServiceError,
)
from ._files.read import read
from ._pipeline import cluster
from ._pubmed.fetch import fetch, fill_abstracts
from ._pubmed.search import SearchResult, search
from ._records import Record
from ._result import Clustering
from ._selection import filter_types
from ._text.encode import encode

__version__ = "0.1.0"

__all__ = [
    "PAPER_METRICS",
    "Cluster",
    "Clustering",
    "Corpus",
    "EviclusterError",
    "EviclusterWarning",
    "Explanation",
    "InputError",
    "MemoryLimitError",
    "ModelError",
    "Neighbors",
    "Record",
    "SearchResult",
    "ServiceError",
    "cdist",
    "cluster",
    "encode",
    "fetch",
    "fill_abstracts",
    "filter_types",
    "neighbors",
    "pairwise_metrics",
    "pdist",
    "read",
    "search",
]
