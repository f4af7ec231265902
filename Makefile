PYTHON ?= python3
BIN = .venv/bin
BUILT_FROM = pyproject.toml setup.py $(wildcard ext/*.* ext/*/*.*)

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/evicluster cluster src/evicluster/example.jsonl

test: .venv/installed-test
	$(BIN)/pytest

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint ext
	$(BIN)/mypy

bench: .venv/installed-test
	$(BIN)/pytest bench

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: $(BUILT_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-test: $(BUILT_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[embeddings,test,bench,lint]'
	touch $@ .venv/installed
