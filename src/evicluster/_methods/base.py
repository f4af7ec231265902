"""What a method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from .._arguments import Progress, silent
from .._clustering.tree import Labels, Tree, plain_cut, rule_of_thumb
from .._corpus import Corpus
from .._records import Record
from .._text.representations import Release, represent


@dataclass
class Documents:
    """Records with words, in content order, and how to work on them."""

    records: Sequence[Record]
    corpus: Corpus
    threads: int | None = None
    progress: Progress = silent
    known_bags: dict[str, list[list[str]]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.records)

    def bags(self, representation: str, umls: Release = None) -> list[list[str]]:
        if representation not in self.known_bags:
            self.known_bags[representation] = represent(self.records, representation, umls)
        return self.known_bags[representation]


class Fit(Protocol):
    """A method's work on some documents, ready to be cut at any k."""

    @property
    def tree(self) -> Tree | None: ...

    def cut(self, k: int) -> Labels: ...

    def choose_k(self) -> int: ...


class Method(Protocol):
    """A frozen dataclass whose fields are the method's options."""

    def memory(self, n: int) -> int:
        """The bytes that its largest array takes for n documents."""

    def fit(self, documents: Documents) -> Fit: ...


@dataclass
class PlainTree:
    tree: Tree

    def cut(self, k: int) -> Labels:
        return plain_cut(self.tree, k)

    def choose_k(self) -> int:
        return rule_of_thumb(len(self.tree) + 1)
