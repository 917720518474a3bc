PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --disable-pip-version-check
# Each process has a Neo4j of its own.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: install demo test test-long test-oldest check-oldest lint

install: .venv/installed

demo: .venv/installed
	@$(BIN)/evigraph demo

test: .venv/installed-dev
	$(PYTEST) -m 'not long'

test-long: .venv/installed-dev
	$(PYTEST) -m long

# On Neo4j 5.26: all the tests, or only that every query compiles.
test-oldest:
	EVIGRAPH_TEST_NEO4J=oldest $(MAKE) test

check-oldest: .venv/installed-dev
	EVIGRAPH_TEST_NEO4J=oldest $(BIN)/pytest tests/graph/test_queries_compile.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "evigraph needs Python 3.11 or later. Try: make PYTHON=python3.12" or 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(PIP) --editable '.[ocr]'
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(PIP) --editable '.[ocr,dev]'
	@touch $@ .venv/installed
