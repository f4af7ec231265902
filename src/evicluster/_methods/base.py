"""What a method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .._arguments import Progress, silent
from .._clustering.duplicates import find_originals
from .._clustering.tree import Labels, Tree, by_size, plain_cut, rule_of_thumb
from .._corpus import Corpus
from .._distances.vectors import TermSpace, with_embeddings
from .._records import Record
from .._text.representations import Release, represent

EMBEDDING_WEIGHT = 0.5


@dataclass
class Documents:
    """Records with words, in content order; views of them; and how to work on them."""

    records: Sequence[Record]
    corpus: Corpus
    threads: int | None = None
    progress: Progress = silent
    embeddings: NDArray[np.float64] | None = None
    embedding_weight: float = EMBEDDING_WEIGHT
    known_bags: dict[str, list[list[str]]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.records)

    def bags(self, representation: str, umls: Release = None) -> list[list[str]]:
        if representation not in self.known_bags:
            self.known_bags[representation] = represent(self.records, representation, umls)
        return self.known_bags[representation]

    @cached_property
    def terms(self) -> tuple[TermSpace, sparse.csr_array]:
        return TermSpace.fit(self.corpus)

    @cached_property
    def rows(self) -> sparse.csr_array:
        return with_embeddings(self.terms[1], self.embeddings, self.embedding_weight)

    @cached_property
    def originals(self) -> NDArray[np.intp]:
        return find_originals(self.records, self.corpus)


class Skeleton(NamedTuple):
    """The costly part of a method's work, which is kept and saved."""

    tree: Tree
    leaves: NDArray[np.intp]  # the documents in the tree, in rising order
    anchors: NDArray[np.intp]  # the document whose cluster each one takes; itself, for a leaf

    @classmethod
    def whole(cls, tree: Tree) -> "Skeleton":
        return cls(tree, np.arange(len(tree) + 1), np.arange(len(tree) + 1))


class Fit(Protocol):
    """A method's work on some documents, ready to be cut at any k."""

    @property
    def skeleton(self) -> Skeleton | None: ...

    def cut(self, k: int) -> Labels: ...

    def rank_k(self) -> dict[int, float]:
        """Choices of k with their scores, best first. The best scores 1."""


class Method(Protocol):
    """A frozen dataclass whose fields are the method's options."""

    def memory(self, n: int) -> int:
        """The bytes that its largest array takes for n documents."""

    def fit(self, documents: Documents, skeleton: Skeleton | None = None) -> Fit:
        """With a skeleton, nothing costly is done again."""


@dataclass
class PlainTree:
    skeleton: Skeleton

    def cut(self, k: int) -> Labels:
        tree, leaves, anchors = self.skeleton
        return by_size(plain_cut(tree, k)[np.searchsorted(leaves, anchors)])

    def rank_k(self) -> dict[int, float]:
        return {rule_of_thumb(len(self.skeleton.anchors)): 1.0}
