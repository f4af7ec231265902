"""`evicluster info`."""

import platform
from importlib.metadata import version

from .. import _engine, _machine
from .._errors import ModelError
from .._text.model import RELEASE, find_model
from .terminal import printable


def info() -> None:
    """Show versions, the instruction set, threads, the model and the cache."""
    try:
        model = str(find_model() or f"{RELEASE}, to be downloaded on first use")
    except ModelError as error:
        model = str(error)
    serial = "" if _engine.openmp_threads() else " (a serial build, without OpenMP)"
    facts = {
        "evicluster": version("evicluster"),
        "python": platform.python_version(),
        **{name: version(name) for name in ("numpy", "scipy", "fastcluster", "spacy")},
        "instruction set": _machine.INSTRUCTION_SETS[_machine.simd_level()],
        "threads": f"{_machine.thread_count(None)}{serial}",
        "memory": f"{_machine.available_memory() / 1e9:.1f} GB available",
        "model": model,
        "cache": str(_machine.cache_folder()),
    }
    for name, value in facts.items():
        print(printable(f"{name:16} {value}"))
