"""`encode`: annotations from the cache, or from spaCy on one or more processes."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from .._arguments import Progress, integer, silent
from .._corpus import Corpus, build_corpus, check_length
from .._errors import InputError
from .._machine import cache_folder, cores
from .._records import Record, as_records
from .._store import Store
from .annotation import FORMAT, split_key, unpack
from .clean import check_limits, clean_parts
from .model import ModelName, fingerprint, require_model

BATCH_CHARACTERS = 150_000
BATCHES_PER_WORKER = 10  # fewer do not repay starting a process and loading the model

Batch = dict[bytes, tuple[str, str]]


def encode(
    records: Iterable[Record | str],
    *,
    model: ModelName = None,
    cache: bool = True,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Annotate records or plain strings with spaCy.

    `model` is a spaCy package's name or a model's folder. `workers` is the most processes to use;
    small inputs use one. Annotations are cached on disk by text and model unless `cache` is false.
    """
    workers = cores() if workers is None else integer("workers", workers)
    progress = progress or silent
    documents = as_records(records)
    for record in documents:
        check_limits(record)
    keys = [_key(record) for record in documents]
    if not documents:
        return Corpus.from_tokens([])

    folder = require_model(model)
    state = fingerprint(folder)
    path = cache_folder() / "annotations" / f"{FORMAT}-{state[:16]}.sqlite"
    store = Store(path if cache else None)
    packed = store.get(keys)
    missing = {k: clean_parts(r) for k, r in zip(keys, documents, strict=True) if k not in packed}
    batches, done = list(_batches(missing)), 0
    if batches:
        progress("Annotating", 0, len(missing))
    for batch, results in zip(batches, _run(folder, state, batches, workers), strict=True):
        fresh = dict(zip(batch, results, strict=True))
        store.put(fresh)
        packed.update(fresh)
        done += len(batch)
        progress("Annotating", done, len(missing))

    def unpacked() -> Iterator[tuple[list[str], bytes, bytes]]:
        for record, key in zip(documents, keys, strict=True):
            annotation = unpack(packed[key])
            check_length(f"record {record.id!r}", len(annotation[0]))
            yield annotation

    corpus = build_corpus(unpacked(), split_key)
    corpus._headings = [(*record.mesh, *record.substances) for record in documents]
    return corpus


def _key(record: Record) -> bytes:
    try:
        text = f"{len(record.title)} {record.title}{record.abstract}".encode()
    except UnicodeEncodeError as error:
        raise InputError(f"record {record.id!r} holds half of a Unicode surrogate pair") from error
    return hashlib.sha256(text).digest()[:16]


def _batches(documents: Batch) -> Iterator[Batch]:
    batch: Batch = {}
    size = 0
    for key, (title, abstract) in documents.items():
        batch[key] = title, abstract
        size += len(title) + len(abstract) + 50
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _annotate(folder: Path, state: str, batch: Batch) -> list[bytes]:
    from .pipeline import annotate

    return annotate(folder, state, list(batch.values()))


def _run(folder: Path, state: str, batches: Sequence[Batch], workers: int) -> Iterator[list[bytes]]:
    work = partial(_annotate, folder, state)
    workers = min(workers, len(batches) // BATCHES_PER_WORKER)
    if workers <= 1 or _is_daemon():
        yield from map(work, batches)
        return
    # Unlike multiprocessing, loky neither forks our threads nor runs the user's script again.
    # The time-out ends idle workers whose parent was killed.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, timeout=10, initializer=_ignore_interrupts)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(kill_workers=True)


def _is_daemon() -> bool:
    """Workers of a multiprocessing pool may start no processes."""
    from multiprocessing import current_process

    return current_process().daemon


def _ignore_interrupts() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
