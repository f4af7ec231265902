"""pytest-benchmark cases, one per family of metrics: `make bench`."""

import os
from pathlib import Path

import pytest
from common import FAMILIES

import evicluster as ec


@pytest.fixture(scope="module")
def corpus():
    if data := os.environ.get("EVICLUSTER_DATA"):
        return ec.encode(ec.read(Path(data, "ace-inhibitors.jsonl.gz")))
    return ec.encode(ec.read(Path(ec.__file__).with_name("example.jsonl")) * 25)


@pytest.mark.parametrize("family", FAMILIES)
def test_family(benchmark, corpus, family):
    distances = benchmark(ec.pdist, corpus, threads=1, **FAMILIES[family])
    assert len(distances) == len(corpus) * (len(corpus) - 1) // 2
